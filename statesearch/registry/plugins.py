"""Making the registry: what comes with statesearch, then the installed plugins, then files.

Nothing shows which names a plugin that failed would have taken. It may have replaced any of ours,
so while one has failed, nothing that a user asks for by name may answer.
"""

from collections.abc import Iterable
from functools import cache
from os import PathLike, environ

from statesearch.errors import StateSearchError
from statesearch.registry.bundled import BUNDLED, ENGINE_OF_REFERENCE
from statesearch.registry.catalog import Entry
from statesearch.registry.entry_points import GROUP, entry_points
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.notices import notice

_SKIP = "STATESEARCH_SKIP_PLUGINS"


def load_registry(plugin_files: Iterable[str | PathLike[str]] = ()) -> Registry:
    """Return a new registry with every installed plugin, and those in `plugin_files`.

    A plugin that fails to load is an error, unless `STATESEARCH_SKIP_PLUGINS` names it.
    """
    registry = load_despite_failures(plugin_files)
    heed_failures(registry, by_name=True)
    return registry


def default_registry(*, by_name: bool = True) -> Registry:
    """Return the registry of callers who give none. For `by_name`, see `heed_failures`."""
    registry = _installed_without(environ.get(_SKIP))
    heed_failures(registry, by_name=by_name)
    return registry


@cache
def _installed_without(skipped: str | None) -> Registry:
    """The argument only keeps the cache from outlasting a change to the environment."""
    return load_despite_failures()


def heed_failures(registry: Registry, *, by_name: bool) -> None:
    """Raise if a plugin failed and something is to be run by its name. Else only give notice."""
    failures = catalog_of(registry).failures
    if not failures:
        return
    causes = "; ".join(f"the plugin {name} failed to load: {cause}" for name, cause in failures)
    names = ",".join([*_skipped(), *(name for name, _ in failures)])
    advice = f"mend or uninstall it, or go on without it by setting {_SKIP}={names}"
    if by_name:
        raise StateSearchError(f"{causes} (it may replace what you asked for, so {advice})")
    notice(f"{causes} ({advice})")


def load_despite_failures(plugin_files: Iterable[str | PathLike[str]] = ()) -> Registry:
    """Return a new registry, whose catalog lists the installed plugins that failed."""
    registry = Registry()
    for kind, addresses in BUNDLED.items():
        entries = {
            name: Entry(address, ENGINE_OF_REFERENCE.get(name, "auto"))
            for name, address in addresses.items()
        }
        catalog_of(registry).update(kind, entries)
    installed = sorted(point for point in entry_points(GROUP) if point[0] not in _skipped())
    files = list(map(str, plugin_files))
    if installed or files:
        from statesearch.registry import hooks  # only outside plugins need pluggy

        for name, address in installed:
            hooks.register_installed(name, address, registry)
        for file in files:
            hooks.register_file(file, registry)
    return registry


def _skipped() -> list[str]:
    return [name.strip() for name in environ.get(_SKIP, "").split(",") if name.strip()]
