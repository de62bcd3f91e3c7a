"""What a `Registry` holds, as the rest of statesearch sees it.

An entry is either ours, from the tables of `bundled.py`, or an outside plugin's. A plugin's entry
replaces ours of the same name.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from inspect import cleandoc
from typing import Any, NamedTuple

from statesearch.errors import InputError, StateSearchError
from statesearch.registry.bundled import ALIASES
from statesearch.support.text import brief, choose_from

_NAME = r"[a-z0-9][a-z0-9_-]*"


class Entry(NamedTuple):
    """One puzzle, engine, reference or command."""

    target: Any  # the thing itself, or its address
    engine: str = "auto"  # what solves it, if it is a reference
    is_outside: bool = False
    replaces_ours: bool = False
    registrar: str = ""  # the module whose hook added it, if one did


class Catalog:
    """The entries by kind and name, and the plugin files that they came from."""

    def __init__(self) -> None:
        self.plugin_files: list[str] = []
        self.failures: list[tuple[str, str]] = []  # each installed plugin that failed, and why
        self.parsed_engines: dict[str, tuple[str, Any]] = {}  # until the entries change
        self._entries: dict[tuple[str, str], Entry] = {}
        self._registrar = ""

    @contextmanager
    def adding(self, registrar: str) -> Iterator[None]:
        """Take in one plugin's entries: all of them or, if it raises, none."""
        before, self._registrar = dict(self._entries), registrar
        try:
            yield
        except BaseException:
            self._entries = before
            self.parsed_engines.clear()
            raise
        finally:
            self._registrar = ""

    def add(self, kind: str, name: str, target: object, engine: str = "auto") -> None:
        """Add an outside plugin's entry."""
        if not (isinstance(name, str) and re.fullmatch(_NAME, name)):
            raise StateSearchError(
                f"the {kind} name {brief(name)} must be lower-case letters, digits, - and _"
            )
        if self.is_outside(kind, name):
            raise StateSearchError(f"the {kind} name {name!r} is already taken")
        if kind in ("puzzle", "engine") and not isinstance(target, type | str):
            raise StateSearchError(f"register the class of the {kind} {name!r}, not an instance")
        replaces_ours = (kind, name) in self._entries
        self.update(kind, {name: Entry(target, engine, True, replaces_ours, self._registrar)})

    def update(self, kind: str, entries: Mapping[str, Entry]) -> None:
        """Take these entries as they are, in place of any with the same names."""
        self._entries |= {(kind, name): entry for name, entry in entries.items()}
        self.parsed_engines.clear()

    def entries(self, kind: str) -> dict[str, Entry]:
        """Return the entries of one kind, by name."""
        return {name: entry for (own, name), entry in self._entries.items() if own == kind}

    def names(self, kind: str) -> list[str]:
        """Return the names of the entries of one kind."""
        return list(self.entries(kind))

    def replacements(self) -> set[tuple[str, str]]:
        """Return the kind and name of each of our entries that a plugin has replaced."""
        return {place for place, entry in self._entries.items() if entry.replaces_ours}

    def has(self, kind: str, name: str) -> bool:
        """Say whether `name` finds an entry."""
        return (kind, self._resolved(kind, name)) in self._entries

    def is_outside(self, kind: str, name: str) -> bool:
        """Say whether an outside plugin has the listed name `name`."""
        return (kind, name) in self._entries and self._entries[kind, name].is_outside

    def listed_name(self, kind: str, name: str) -> str:
        """Return the name under which the entry that `name` finds is listed."""
        if not self.has(kind, name):
            advice = choose_from(name, self.names(kind))
            raise InputError(f"there is no {kind} {brief(name)} ({advice})")
        return self._resolved(kind, name)

    def entry(self, kind: str, name: str) -> Entry:
        """Return the entry that `name` finds."""
        return self._entries[kind, self.listed_name(kind, name)]

    def name_of_engine(self, engine: type) -> str:
        """Return the listed name of an engine class, or the class's own if it has none."""
        known = (engine, f"{engine.__module__}:{engine.__qualname__}")
        names = (name for name, entry in self.entries("engine").items() if entry.target in known)
        return next(names, engine.__name__)

    def load(self, kind: str, name: str) -> Any:
        """Return the thing that `name` finds, importing it if it was given by its address."""
        target = self.entry(kind, name).target
        if not isinstance(target, str):
            return target
        module, _, attribute = target.partition(":")
        try:
            return getattr(import_module(module), attribute)
        except Exception as error:
            raise StateSearchError(
                f"the {kind} {name} failed to load: {type(error).__name__}: {error}"
            ) from error

    def summary(self, kind: str, name: str) -> str:
        """Return the first line of an entry's help, or why it cannot be loaded."""
        try:
            thing = self.load(kind, name)
        except StateSearchError as error:
            return f"({error})"
        text = thing.get_short_help_str(100) if kind == "command" else thing.__doc__
        return cleandoc(text or "").partition("\n")[0]

    def _resolved(self, kind: str, name: str) -> str:
        name = name.lower()
        is_alias = kind == "engine" and name in ALIASES and (kind, name) not in self._entries
        return ALIASES[name] if is_alias else name
