"""Tables on disk. The cache is a convenience: whatever goes wrong with it is only a notice."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from statesearch.support.notices import notice
from statesearch.support.storage import UnusableFileError, load, load_header, store

RULE_KIND = "compiled rule"
_KIND, _VERSION = "table", 1
_TABLE_NAME = re.compile(r"[0-9a-f]{32}\.table(\.[0-9a-f]{8}\.part)?")
_RULE_NAME = re.compile(r"statesearch_rules_[0-9a-f]+\.[a-z_]+(\.[0-9a-f]{8}\.part)?")


def cache_folder() -> Path:
    """Return the folder of the cache, which need not exist."""
    if folder := os.environ.get("STATESEARCH_CACHE"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("statesearch", appauthor=False)


def cached_table(
    name: str, fingerprint: str, entries: int | None, build: Callable[[], bytearray]
) -> bytearray:
    """Return the stored table with this name and fingerprint, or else build and store it.

    Two processes may both build: each puts a whole file in place, and either will do.
    """
    identity = {"key": name, "fingerprint": fingerprint}
    digest = sha256(ascii((_VERSION, name, fingerprint)).encode()).hexdigest()[:32]
    path = cache_folder() / f"{digest}.table"
    try:
        header, table = load(path, _KIND, _VERSION)
        if header != identity or entries not in (None, len(table)):  # kernels trust its size
            raise UnusableFileError("holds another table")
        return table
    except UnusableFileError as error:
        notice(f"{path} {error}, so the table is being built again")
    except OSError:  # not there yet; any other trouble shows when it is stored
        pass
    table = build()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        store(path, _KIND, _VERSION, identity, [table])
    except OSError as error:
        notice(
            f"cannot cache tables in {path.parent}: {error.strerror}"
            " (set STATESEARCH_CACHE to another folder)"
        )
    return table


class CacheEntry(NamedTuple):
    """A table's file, or the folder of compiled rules. A damaged table has no `name`."""

    name: str | None
    size: int
    path: Path
    files: list[Path]
    is_table: bool = True


def list_cache() -> list[CacheEntry]:
    """Return one entry per table, and then one for all the compiled rules, if there are any."""
    folder = cache_folder()
    tables = _our_files(folder, _TABLE_NAME, _KIND)
    entries = [CacheEntry(_name_in(file), file.stat().st_size, file, [file]) for file in tables]
    if rules := _our_files(folder / "jit", _RULE_NAME, RULE_KIND):
        size = sum(file.stat().st_size for file in rules)
        entries.append(CacheEntry("compiled rules", size, folder / "jit", rules, is_table=False))
    return entries


def clear_cache() -> list[CacheEntry]:
    """Delete our files, though the folder may hold others too, and return what they were."""
    entries = list_cache()
    for entry in entries:
        for file in entry.files:
            file.unlink(missing_ok=True)
    return entries


def _our_files(folder: Path, name: re.Pattern[str], kind: str) -> list[Path]:
    """Return the files that have such a name, and that begin as we would have written them."""
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    return [file for file in present if name.fullmatch(file.name) and _begins_as(file, kind)]


def _begins_as(file: Path, kind: str) -> bool:
    """An unfinished file may end anywhere."""
    mark = f"statesearch {kind} ".encode()
    with suppress(OSError):
        if file.is_file():
            with open(file, "rb") as opened:
                return mark.startswith(opened.read(len(mark)))
    return False


def _name_in(file: Path) -> str | None:
    """Return the name of a cached table, or None if the file is unfinished or unreadable."""
    try:
        name = load_header(file, _KIND, _VERSION).get("key")
    except (UnusableFileError, OSError):
        return None
    return name if isinstance(name, str) and file.suffix == ".table" else None
