"""What an engine is, and what it is given."""
