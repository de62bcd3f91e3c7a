"""Sliding tiles, as a statesearch plugin. Nothing in this package is public."""
