"""Holding a search to its limits on time and memory."""
