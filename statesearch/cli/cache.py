"""`statesearch cache`."""

from __future__ import annotations

from typing import Any

import click

from statesearch.cli.arguments import json_option
from statesearch.cli.output import write_json, write_lines
from statesearch.patterns.cache import cache_folder, cached_files, compiled_files, key_of
from statesearch.text import counted, format_bytes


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
    files, clear = cached_files(), clear or action == "clear"
    rows: list[dict[str, Any]] = [
        {"key": key_of(file), "bytes": file.stat().st_size, "file": str(file)} for file in files
    ]
    tables = counted(len(rows), "table")
    if compiled := compiled_files():
        size = sum(file.stat().st_size for file in compiled)
        rows.append({"key": "compiled rules", "bytes": size, "file": str(cache_folder() / "jit")})
        tables += " and compiled rules"
    for file in files + compiled if clear else ():
        file.unlink(missing_ok=True)
    if as_json:
        for row in rows:
            write_json(row)
        return
    lines = [
        f"{format_bytes(r['bytes']):>9}  {r['key'] or '(unfinished or damaged)'}" for r in rows
    ]
    total = f"{tables}, {format_bytes(sum(row['bytes'] for row in rows))}"
    where = cache_folder()
    write_lines([f"removed {total}, from {where}"] if clear else [*lines, f"{total}, in {where}"])
