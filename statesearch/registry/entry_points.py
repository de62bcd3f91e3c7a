"""The entry points of installed plugins.

Importing `importlib.metadata` takes as long as solving a judge's file. So where packages lie in
plain folders, as pip, uv and conda leave them, their lists of entry points are read directly.
Nothing is remembered between runs, so a plugin is found the moment that it is installed.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder

GROUP = "statesearch"


def entry_points(group: str) -> list[tuple[str, str]]:
    """Return the name and address of each entry point in a group."""
    if not _are_in_plain_folders():
        from importlib import metadata

        return [(point.name, point.value) for point in metadata.entry_points(group=group)]
    records: dict[str, str] = {}  # as with imports, the first of a name hides the rest
    for folder in sys.path:
        with suppress(OSError):
            for entry in os.listdir(folder or "."):
                if entry.lower().endswith((".dist-info", ".egg-info")):
                    name = entry.rpartition(".")[0].partition("-")[0].replace(".", "_").lower()
                    records.setdefault(name, os.path.join(folder, entry))
    return [point for record in records.values() for point in _listed_in(record, group)]


def _are_in_plain_folders() -> bool:
    has_own_finder = any(
        hasattr(finder, "find_distributions") and finder is not PathFinder
        for finder in sys.meta_path
    )
    return not has_own_finder and not any(
        not isinstance(entry, str) or entry.endswith(".egg") or os.path.isfile(entry)
        for entry in sys.path
    )


def _listed_in(record: str, group: str) -> Iterator[tuple[str, str]]:
    section, file = "", os.path.join(record, "entry_points.txt")
    with suppress(OSError), open(file, encoding="utf-8", errors="replace") as lines:
        for line in map(str.strip, lines):
            if line.startswith("["):
                section = line.strip("[]")
            elif section == group and "=" in line and not line.startswith("#"):
                name, _, address = line.partition("=")
                yield name.strip(), address.strip()
