"""The board on which a page draws moving pieces."""
