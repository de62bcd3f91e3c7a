"""How puzzles, engines and commands join, and how puzzles read their input."""
