"""Making the problems of a puzzle that the user named."""
