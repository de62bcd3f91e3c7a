"""The registry: puzzles, engines, reference problems and commands, by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias

from statesearch.costs import Cost
from statesearch.engines import BUILT_IN
from statesearch.errors import InputError, StateSearchError
from statesearch.problem import Problem
from statesearch.text import brief, choose_from

if TYPE_CHECKING:
    import click

    from statesearch.engines.engine import Engine
    from statesearch.plugin.puzzle import Puzzle

Reference: TypeAlias = "Callable[[], Iterable[tuple[Problem[Any], Cost | None]]]"

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")


class Registry:
    """Everything that can be asked for by name. A new one holds the built-in engines.

    Each `add_` method takes the thing itself or, so that nothing is imported until it is
    used, its address as `"package.module:name"`. A name taken twice is an error.
    """

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], Any] = {}
        self._reference_engines: dict[str, str] = {}
        self._plugin_files: list[str] = []
        for name, address in BUILT_IN.items():
            self.add_engine(name, address)

    def add_puzzle(self, name: str, puzzle: type[Puzzle] | str) -> None:
        """Add a puzzle class, whose docstring and options become its help."""
        self._add("puzzle", name, puzzle)

    def add_engine(self, name: str, engine: type[Engine] | str) -> None:
        """Add a subclass of `Engine`."""
        if name == "auto":
            raise StateSearchError("the engine name 'auto' is already taken")
        self._add("engine", name, engine)

    def add_reference(self, name: str, cases: Reference | str, *, engine: str = "auto") -> None:
        """Add a function that gives problems, each with its known cost (None: unsolvable).

        `statesearch reference` solves them with `engine`; the docstring is the description.
        """
        self._add("reference", name, cases)
        self._reference_engines[name] = engine

    def add_command(self, name: str, command: click.Command | str) -> None:
        """Add a click command or group, to be run as `statesearch NAME`."""
        self._add("command", name, command)

    @property
    def puzzles(self) -> list[str]:
        """The names of the puzzles."""
        return self._names("puzzle")

    @property
    def engines(self) -> list[str]:
        """The names of the engines."""
        return self._names("engine")

    def puzzle(self, name: str) -> type[Puzzle]:
        """Return the puzzle class called `name`."""
        puzzle: type[Puzzle] = self._get("puzzle", name)
        return puzzle

    def engine(self, name: str) -> type[Engine]:
        """Return the engine class called `name`."""
        engine: type[Engine] = self._get("engine", name)
        return engine

    def _add(self, kind: str, name: str, entry: object) -> None:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise StateSearchError(
                f"the {kind} name {brief(name)} must be lower-case letters, digits, - and _"
            )
        if (kind, name) in self._entries:
            raise StateSearchError(f"the {kind} name {name!r} is already taken")
        if kind in ("puzzle", "engine") and not isinstance(entry, type | str):
            raise StateSearchError(f"register the class of the {kind} {name!r}, not an instance")
        self._entries[kind, name] = entry

    def _names(self, wanted: str) -> list[str]:
        return [name for kind, name in self._entries if kind == wanted]

    def _get(self, kind: str, name: str) -> Any:
        entry = self._entries.get((kind, name.lower()))
        if entry is None:
            advice = choose_from(name, self._names(kind))
            raise InputError(f"there is no {kind} {brief(name)} ({advice})")
        if not isinstance(entry, str):
            return entry
        module, _, attribute = entry.partition(":")
        try:
            return getattr(import_module(module), attribute)
        except Exception as error:
            raise StateSearchError(
                f"the {kind} {name} failed to load: {type(error).__name__}: {error}"
            ) from error

    def _name_of_engine(self, engine: type) -> str:
        known = (engine, f"{engine.__module__}:{engine.__qualname__}")
        names = (name for name in self.engines if self._entries["engine", name] in known)
        return next(names, engine.__name__)
