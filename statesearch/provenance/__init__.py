"""Finding the code and the data that a result came from."""
