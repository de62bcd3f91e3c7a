"""A description of everything that can be asked for by name."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from statesearch.backends import is_native_built
from statesearch.errors import StateSearchError
from statesearch.registry.catalog import Catalog
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.options import options_of


class Item(NamedTuple):
    """One puzzle, engine, reference, command or backend."""

    kind: str
    name: str
    description: str
    options: list[str]
    replaces: bool = False  # whether it is a plugin's, in place of a built-in or bundled one


def list_items(registry: Registry) -> Iterator[Item]:
    """Give the items, kind by kind. One that cannot be loaded says why in its description."""
    catalog = catalog_of(registry)
    yield from _registered(catalog, "puzzle")
    yield Item("engine", "auto", "The fastest engine that proves its answer.", [])
    yield from _registered(catalog, "engine")
    yield from _registered(catalog, "reference")
    yield from _registered(catalog, "command")
    if is_native_built():
        from statesearch.backends.native._primitives import runs_tuned_code

        code = "tuned code (AVX2 and BMI2)" if runs_tuned_code() else "plain code"
        description = f"Compiled, from a problem's Python rules or from its kernel. Runs {code}."
        yield Item("backend", "native", description, [])
    yield Item("backend", "python", "Plain Python, for any hashable state.", [])


def _registered(catalog: Catalog, kind: str) -> Iterator[Item]:
    for name, entry in catalog.entries(kind).items():
        if kind == "command" and not entry.is_outside:  # `--help` lists ours
            continue
        options: list[str] = []
        if kind in ("puzzle", "engine"):
            with suppress(StateSearchError):
                options += options_of(catalog.load(kind, name))
        yield Item(kind, name, catalog.summary(kind, name), options, entry.replaces_ours)
