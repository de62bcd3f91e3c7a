"""Paths on Moving AI maps, as a statesearch plugin. Nothing in this package is public."""
