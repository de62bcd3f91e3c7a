"""The interface between a problem's native rules and the native backend."""
