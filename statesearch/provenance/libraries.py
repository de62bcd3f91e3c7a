"""Telling libraries, which count by their versions, from the user's own code."""

import sys
import sysconfig
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from statesearch.registry.bundled import PACKAGES

_distributions = cache(metadata.packages_distributions)


def is_ours(module: object) -> bool:
    """Say whether a module's name is of statesearch or of a bundled puzzle."""
    return str(module).partition(".")[0] in ("statesearch", *PACKAGES)


def library_version(module: object) -> str | None:
    """Return the version of the library that has a module of this name, or None if none has."""
    if is_ours(module):
        return str(sys.modules["statesearch"].__version__)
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
    """A package that was installed from a folder is the user's: it changes under one version."""
    file = Path(origin)
    if {"site-packages", "dist-packages"}.isdisjoint(file.parts):
        homes = (sysconfig.get_path("stdlib"), sys.base_exec_prefix)
        is_pythons = origin in ("built-in", "frozen") or any(map(file.is_relative_to, homes))
        is_standard = is_pythons and package in sys.stdlib_module_names
        return sys.implementation.cache_tag if is_standard else None
    try:
        found = [metadata.distribution(package)]
    except metadata.PackageNotFoundError:
        found = [metadata.distribution(name) for name in _distributions().get(package, ())]
    if any('"dir_info"' in (one.read_text("direct_url.json") or "") for one in found):
        return None
    return " ".join(sorted(one.version for one in found)) or None
