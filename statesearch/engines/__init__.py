"""The built-in engines: one algorithm a file, each its policy and its stopping rule."""
