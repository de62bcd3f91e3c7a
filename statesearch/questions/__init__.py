"""The questions besides `solve` that can be asked of one problem."""
