"""A puzzle as the user set it up: its name, and the options that were given as text."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

from statesearch.options import configure
from statesearch.plugin.registry import Registry
from statesearch.plugin.source import Source
from statesearch.problem import Problem

MAX_CASES = 100_000


class Setup:
    """Makes the puzzle, so a bad option is an error at once."""

    def __init__(self, registry: Registry, name: str, settings: Mapping[str, str]) -> None:
        self.registry = registry
        self.name = name
        self.settings = dict(settings)
        self.puzzle = configure(registry.puzzle(name), name, settings)

    def read(self, source: Source) -> list[Problem[Any]]:
        """Return every problem in `source`, so that bad input is found before any is solved."""
        problems = list(islice(self.puzzle.read(source), MAX_CASES + 1))
        if len(problems) > MAX_CASES:
            raise source.error(f"there are more than {MAX_CASES:,} cases (split the file)")
        return problems
