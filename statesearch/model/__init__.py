"""The one model of a problem, however its author wrote it."""
