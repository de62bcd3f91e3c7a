"""Ways to show things: tables, plots and pictures."""
