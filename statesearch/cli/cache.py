"""`statesearch cache`."""

import click

from statesearch.cli.arguments import json_option
from statesearch.cli.output import write_json, write_lines
from statesearch.heuristics.cache import cache_folder, clear_cache, list_cache
from statesearch.support.text import counted, format_bytes


@click.command()
@click.argument(
    "action", type=click.Choice(["list", "clear"], case_sensitive=False), default="list"
)
@click.option("--clear", is_flag=True, help="The same as the action clear.")
@json_option
def command(action: str, clear: bool, as_json: bool) -> None:
    """List the cached tables and compiled rules, or clear them.

    They lie in your cache folder, or in the one that STATESEARCH_CACHE names.

    \b
    Examples:
      statesearch cache
      statesearch cache clear
    """
    clear = clear or action == "clear"
    entries = clear_cache() if clear else list_cache()
    if as_json:
        for entry in entries:
            write_json({"key": entry.name, "bytes": entry.size, "file": str(entry.path)})
        return
    lines = [f"{format_bytes(e.size):>9}  {e.name or '(unfinished or damaged)'}" for e in entries]
    tables = sum(entry.is_table for entry in entries)
    contents = counted(tables, "table") + (" and compiled rules" if tables < len(entries) else "")
    total = f"{contents}, {format_bytes(sum(entry.size for entry in entries))}"
    where = cache_folder()
    write_lines([f"removed {total}, from {where}"] if clear else [*lines, f"{total}, in {where}"])
