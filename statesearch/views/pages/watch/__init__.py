"""The page that shows searches step by step."""
