"""Finding puzzles, engines, references and commands by name."""
