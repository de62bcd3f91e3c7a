"""`statesearch list`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from textwrap import fill

import click

from statesearch.backends import is_native_built
from statesearch.cli.arguments import json_option
from statesearch.cli.output import write_json, write_lines
from statesearch.cli.puzzle_command import registry_of, summary_of
from statesearch.errors import StateSearchError
from statesearch.options import options_of
from statesearch.plugin.registry import Registry

_Row = tuple[str, str, str, list[str]]  # kind, name, description, options


@click.command()
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """List the puzzles, engines, reference problems and backends."""
    heading = None
    for kind, name, description, options in _rows(registry_of(context)):
        if as_json:
            write_json({"kind": kind, "name": name, "description": description, "options": options})
            continue
        if kind != heading:
            write_lines([*([""] if heading else []), f"{kind.capitalize()}s:"])
            heading = kind
        description += f" Options: {', '.join(options)}." if options else ""
        description = description.strip()
        lead = f"  {name:<14} "
        text = fill(description, 99, initial_indent=lead, subsequent_indent=" " * 17) or lead
        write_lines(text.split("\n"))


def _rows(registry: Registry) -> Iterator[_Row]:
    for kind in ("puzzle", "engine", "reference"):
        if kind == "engine":
            yield kind, "auto", "The fastest engine that proves its answer.", []
        for name in registry._names(kind):
            load = partial(registry._get, kind, name)
            try:
                options = [] if kind == "reference" else list(options_of(load()))
            except StateSearchError:
                options = []
            yield kind, name, summary_of(load), options
    if is_native_built():
        yield (
            "backend",
            "native",
            "Compiled, for problems whose kernel packs states in 64 bits.",
            [],
        )
    yield "backend", "python", "Plain Python, for any hashable state.", []
