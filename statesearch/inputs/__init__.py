"""Reading the text of an input file."""
