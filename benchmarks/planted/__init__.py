"""Faults to plant in the compiler, and the puzzles whose answers they change.

Each puzzle has a `START`, and `moves`, which yields successors with their costs. A comment names
each line that a fault spoils.
"""
