"""Counting a whole state space, layer by layer."""
