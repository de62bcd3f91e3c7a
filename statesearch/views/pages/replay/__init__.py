"""The page that replays a solution."""
