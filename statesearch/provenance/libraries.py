"""Telling libraries, which count by their versions, from the user's own code."""

import sys
import sysconfig
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from statesearch.provenance.files import digest_of
from statesearch.registry.bundled import PACKAGES
from statesearch.registry.entry_points import GROUP

if TYPE_CHECKING:
    from importlib.metadata import Distribution


def is_ours(module: object) -> bool:
    """Say whether a module's name is of statesearch or of a bundled puzzle."""
    return str(module).partition(".")[0] in ("statesearch", *PACKAGES)


def library_version(module: object) -> str | None:
    """Return the version of the library that has a module of this name, or None if none has.

    A compiled module of the user's cannot be looked into, so its hash serves as its version.
    """
    if is_ours(module):
        return str(sys.modules["statesearch"].__version__)
    file = getattr(sys.modules.get(str(module)), "__dict__", {}).get("__file__") or ""
    is_compiled = file.endswith(tuple(EXTENSION_SUFFIXES))
    return _installed_version(module) or (digest_of(file) if is_compiled else None)


def _installed_version(module: object) -> str | None:
    package = str(module).partition(".")[0]
    try:
        spec = None if package == "__main__" else find_spec(package)
    except (ImportError, ValueError):
        return None
    if spec is None:
        return None
    return _version(package, spec.origin or next(iter(spec.submodule_search_locations or ()), ""))


@cache
def _version(package: str, origin: str) -> str | None:
    file = Path(origin)
    if {"site-packages", "dist-packages"}.isdisjoint(file.parts):
        homes = (sysconfig.get_path("stdlib"), sys.base_exec_prefix)
        is_pythons = origin in ("built-in", "frozen") or any(map(file.is_relative_to, homes))
        is_standard = is_pythons and package in sys.stdlib_module_names
        return sys.implementation.cache_tag if is_standard else None
    from importlib import metadata  # it would add to the memory of every worker

    try:
        found = [metadata.distribution(package)]
    except metadata.PackageNotFoundError:
        found = [
            metadata.distribution(name)
            for name in metadata.packages_distributions().get(package, ())
        ]
    if any(map(_is_users, found)):
        return None
    return " ".join(sorted(one.version for one in found)) or None


def _is_users(package: "Distribution") -> bool:
    """Say whether it builds on statesearch, or came from a folder and so may change unannounced."""
    is_from_folder = '"dir_info"' in (package.read_text("direct_url.json") or "")
    return (
        (is_from_folder and "conda" not in (package.read_text("INSTALLER") or ""))
        or any(name.startswith("statesearch") for name in package.requires or ())
        or bool(package.entry_points.select(group=GROUP))
    )
