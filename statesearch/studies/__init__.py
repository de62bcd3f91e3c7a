"""Work that takes more than one search: comparisons, censuses, counts, and their processes."""
