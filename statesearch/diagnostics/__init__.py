"""Explaining to the user why a search was slow."""
