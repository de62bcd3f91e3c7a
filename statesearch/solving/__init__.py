"""`solve`: from a problem to a result, by one engine."""
