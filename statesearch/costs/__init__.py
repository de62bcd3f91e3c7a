"""The numbers that moves cost."""
