"""Finding the map that a scenario names."""

import re
from collections.abc import Iterator
from os.path import abspath, basename, dirname, exists, isfile, join, normpath

import statesearch

_UPWARDS = ("", "..", "../..", "../../..")


def find_map(source: statesearch.Source, path: str, folder: str | None) -> statesearch.Source:
    """Return the map at `path`, which has / between its parts. Look in `folder`, if it is given."""
    name, home = basename(path), dirname(source.name) if source.path else ""
    if folder is None:
        places = _usual_places(home, path)
    else:
        parts = path.split("/")
        places = (join(folder, *parts[first:]) for first in range(len(parts)))
    found = next(filter(None, (_open(source, place) for place in places)), None)
    if found is None:
        where = folder or "the scenario's folder, or in a maps folder near it"
        raise statesearch.InputError(
            f"{path}: cannot read it: there is no such map in {where}"
            " (name the map, or its folder, with --map)"
        )
    beside = None if folder else _open(source, join(home, name))
    if beside and beside is not found and beside.text.split() != found.text.split():
        raise statesearch.InputError(
            f"the map could be {found.name}, where its path leads, or {beside.name}, which differs"
            f" (give --map {found.name} or --map {beside.name})"
        )
    return found


def _usual_places(home: str, path: str) -> Iterator[str]:
    """Give the path as it is written, then the scenario's folder, then those of collections."""
    name = basename(path)
    if path != name and not path.startswith("//"):  # which would be another computer
        yield from (join(home, up, path) for up in _UPWARDS)
    yield join(home, name)
    own = basename(abspath(home))
    twin = re.sub("scen(ario)?", "map", own)  # dao-scen lies beside dao-map
    tails = (f"maps/{path}", f"maps/{own}/{name}", f"maps/{name}", f"{twin}/{name}")
    for tail in (*tails, f"map/{name}", f"mapf-map/{name}"):
        yield from (join(home, up, tail) for up in _UPWARDS[:3])
    yield join(home, "..", name)
    if path != name and not path.startswith("/"):
        yield path


def _open(source: statesearch.Source, place: str) -> statesearch.Source | None:
    """Ask `source` rather than the disk, since a worker process is sent the files with it."""
    if exists(place) and not isfile(place):
        return None
    other = source.other(join(".", place) if normpath(place) == "-" else place)
    try:
        _ = other.text
    except statesearch.InputError:
        if exists(place):
            raise
        return None
    return other
