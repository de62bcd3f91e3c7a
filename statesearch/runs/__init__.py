"""The bookkeeping of one search in progress."""
