"""The Towers of Hanoi, as a statesearch plugin. Nothing in this package is public."""
