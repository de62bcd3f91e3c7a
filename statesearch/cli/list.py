"""`statesearch list`."""

from textwrap import fill

import click

from statesearch.cli.arguments import json_option
from statesearch.cli.output import write_json, write_lines
from statesearch.registry.listing import list_items
from statesearch.registry.registry import Registry


@click.command()
@json_option
@click.pass_obj
def command(registry: Registry, as_json: bool) -> None:
    """List the puzzles, engines, reference problems and backends."""
    heading = None
    for item in list_items(registry):
        kind, name, description, options, replaces = item
        if as_json:
            write_json(item._asdict())
            continue
        if kind != heading:
            write_lines([*([""] if heading else []), f"{kind.capitalize()}s:"])
            heading = kind
        description += f" Options: {', '.join(options)}." if options else ""
        description += f" Replaces statesearch's own {name}." if replaces else ""
        description = description.strip()
        lead = f"  {name:<14} "
        text = fill(description, 99, initial_indent=lead, subsequent_indent=" " * 17) or lead
        write_lines(text.split("\n"))
