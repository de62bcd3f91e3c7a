"""What a `Registry` holds, as the rest of statesearch sees it.

An entry is either ours (built in, or from a bundled plugin) or an outside plugin's. The two may
share a name, so that a new release takes none from a plugin: the plugin keeps it, and ours is
listed as `core-NAME`. That longer name finds ours even when nothing has displaced it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from inspect import cleandoc
from typing import Any, NamedTuple

from statesearch.engines import ALIASES
from statesearch.errors import InputError, StateSearchError
from statesearch.support.text import brief, choose_from

CORE = "core-"

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")


class Key(NamedTuple):
    """Which entry is meant. `name` is the one that it was registered with."""

    kind: str  # "puzzle", "engine", "reference" or "command"
    name: str
    is_ours: bool


class Entry(NamedTuple):
    """One registered thing."""

    target: Any  # the thing itself, or its address
    engine: str = "auto"  # what solves it, if it is a reference


class Catalog:
    """The entries, in the order of their arrival, and the plugins that they came from."""

    def __init__(self) -> None:
        self.plugin_files: list[str] = []
        self.bundled_packages: set[str] = set()
        self.parsed_engines: dict[str, tuple[str, Any]] = {}  # until the entries change
        self._entries: dict[Key, Entry] = {}
        self._is_adding_ours = False
        self._registrars: dict[Key, str] = {}

    @contextmanager
    def adding(self, *, ours: bool, module: str = "") -> Iterator[None]:
        """Take in one plugin's entries: all of them or, if it raises, none."""
        before, self._is_adding_ours = dict(self._entries), ours
        try:
            yield
            self._registrars |= dict.fromkeys(self._entries.keys() - before.keys(), module)
        except BaseException:
            self._entries = before
            self.parsed_engines.clear()
            raise
        finally:
            self._is_adding_ours = False

    def add(self, kind: str, name: str, entry: Entry) -> None:
        """Add an entry, which is an outside plugin's unless `adding` says otherwise."""
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise StateSearchError(
                f"the {kind} name {brief(name)} must be lower-case letters, digits, - and _"
            )
        key = Key(kind, name, self._is_adding_ours)
        if key in self._entries:
            raise StateSearchError(f"the {kind} name {name!r} is already taken")
        if kind in ("puzzle", "engine") and not isinstance(entry.target, type | str):
            raise StateSearchError(f"register the class of the {kind} {name!r}, not an instance")
        self._entries[key] = entry
        self.parsed_engines.clear()

    def entries(self, kind: str) -> dict[Key, Entry]:
        """Return the entries of one kind, in a form that another catalog can `update` from."""
        return {key: entry for key, entry in self._entries.items() if key.kind == kind}

    def update(self, entries: dict[Key, Entry]) -> None:
        """Take over another catalog's entries, each with its owner."""
        self._entries.update(entries)
        self.parsed_engines.clear()

    def names(self, kind: str) -> list[str]:
        """Return the names under which the entries of one kind are listed."""
        return [self._listed(key) for key in self.entries(kind)]

    def has(self, kind: str, name: str) -> bool:
        """Say whether `name` finds an entry."""
        return self._find(kind, name) is not None

    def is_taken(self, kind: str, name: str) -> bool:
        """Say whether an outside plugin has `name`."""
        return Key(kind, name, is_ours=False) in self._entries

    def listed_name(self, kind: str, name: str) -> str:
        """Return the name under which the entry that `name` finds is listed."""
        return self._listed(self._require(kind, name))

    def registrar(self, kind: str, name: str) -> str:
        """Return the name of the module whose hook added an entry, or "" if there is none."""
        return self._registrars.get(self._require(kind, name), "")

    def our_name(self, kind: str, name: str) -> str:
        """Return the name under which our own entry called `name` is listed."""
        while self.is_taken(kind, name):
            name = CORE + name
        return name

    def name_of_engine(self, engine: type) -> str:
        """Return the listed name of an engine class, or the class's own if it has none."""
        known = (engine, f"{engine.__module__}:{engine.__qualname__}")
        keys = (key for key, entry in self.entries("engine").items() if entry.target in known)
        return next(map(self._listed, keys), engine.__name__)

    def engine_of_reference(self, name: str) -> str:
        """Return the engine that solves a reference. One of our references means one of ours."""
        key = self._require("reference", name)
        spec = self._entries[key].engine
        engine, colon, options = spec.partition(":")
        return self.our_name("engine", engine) + colon + options if key.is_ours else spec

    def load(self, kind: str, name: str) -> Any:
        """Return the thing that `name` finds, importing it if it was given by its address."""
        target = self._entries[self._require(kind, name)].target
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
        """Return the first line of an entry's docstring, or why it cannot be loaded."""
        try:
            return cleandoc(self.load(kind, name).__doc__ or "").partition("\n")[0]
        except StateSearchError as error:
            return f"({error})"

    def _listed(self, key: Key) -> str:
        return self.our_name(key.kind, key.name) if key.is_ours else key.name

    def _find(self, kind: str, name: str) -> Key | None:
        name = name.lower()
        if self.is_taken(kind, name):
            return Key(kind, name, is_ours=False)
        while (key := Key(kind, name, is_ours=True)) not in self._entries:
            if kind == "engine" and name in ALIASES:
                return Key(kind, ALIASES[name], is_ours=True)
            if not name.startswith(CORE):
                return None
            name = name.removeprefix(CORE)
        return key

    def _require(self, kind: str, name: str) -> Key:
        if (key := self._find(kind, name)) is None:
            advice = choose_from(name, self.names(kind))
            raise InputError(f"there is no {kind} {brief(name)} ({advice})")
        return key
