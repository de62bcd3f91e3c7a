"""The registry: puzzles, engines, reference problems and commands, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

from statesearch.errors import StateSearchError
from statesearch.problem import Cost, Problem
from statesearch.registry.bundled import BUILT_IN
from statesearch.registry.catalog import Catalog, Entry

if TYPE_CHECKING:
    import click

    from statesearch.registry.puzzle import Puzzle
    from statesearch.runs.engine import Engine

Reference: TypeAlias = "Callable[[], Iterable[tuple[Problem[Any], Cost | None]]]"


class Registry:
    """Everything that can be asked for by name. A new one holds the built-in engines.

    Each `add_` method takes the thing itself or, so that nothing is imported until it is
    used, its address as `"package.module:name"`. It replaces a built-in or bundled thing of the
    same name. Any other name taken twice is an error.
    """

    def __init__(self) -> None:
        self._catalog = Catalog()
        self._catalog.update("engine", {name: Entry(address) for name, address in BUILT_IN.items()})

    def add_puzzle(self, name: str, puzzle: type[Puzzle] | str) -> None:
        """Add a puzzle class, whose docstring and options become its help."""
        self._catalog.add("puzzle", name, puzzle)

    def add_engine(self, name: str, engine: type[Engine] | str) -> None:
        """Add a subclass of `Engine`."""
        if name == "auto":
            raise StateSearchError("the engine name 'auto' is already taken")
        self._catalog.add("engine", name, engine)

    def add_reference(self, name: str, cases: Reference | str, *, engine: str = "auto") -> None:
        """Add a function that gives problems, each with its known cost (None: unsolvable).

        `statesearch reference` solves them with `engine`; the docstring is the description.
        """
        self._catalog.add("reference", name, cases, engine)

    def add_command(self, name: str, command: click.Command | str) -> None:
        """Add a click command or group, to be run as `statesearch NAME`."""
        self._catalog.add("command", name, command)

    @property
    def puzzles(self) -> list[str]:
        """The names of the puzzles."""
        return self._catalog.names("puzzle")

    @property
    def engines(self) -> list[str]:
        """The names of the engines, without aliases such as `ucs`."""
        return self._catalog.names("engine")

    def puzzle(self, name: str) -> type[Puzzle]:
        """Return the puzzle class called `name`."""
        puzzle: type[Puzzle] = self._catalog.load("puzzle", name)
        return puzzle

    def engine(self, name: str) -> type[Engine]:
        """Return the engine class called `name`."""
        engine: type[Engine] = self._catalog.load("engine", name)
        return engine


def catalog_of(registry: Registry) -> Catalog:
    """Return what a registry holds. This is a function so that it stays out of the public class."""
    return registry._catalog
