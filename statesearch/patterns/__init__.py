"""Pattern databases: heuristics that are the exact distances of a smaller problem."""
