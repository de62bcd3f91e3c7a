"""The web pages, each of which is one file that needs no network."""
