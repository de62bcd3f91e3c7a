"""Judging answers that are already written down."""
