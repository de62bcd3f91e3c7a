"""Making the registry: what comes with statesearch, then the installed plugins, then files."""

from collections.abc import Iterable
from functools import cache
from os import PathLike

from statesearch.registry.bundled import BUNDLED, ENGINE_OF_REFERENCE
from statesearch.registry.catalog import Entry
from statesearch.registry.entry_points import GROUP, entry_points
from statesearch.registry.registry import Registry, catalog_of


def load_registry(plugin_files: Iterable[str | PathLike[str]] = ()) -> Registry:
    """Return a new registry with every installed plugin, and those in `plugin_files`.

    An installed plugin that fails is left out with a notice; a file that fails is an error.
    """
    registry = Registry()
    for kind, addresses in BUNDLED.items():
        entries = {
            name: Entry(address, ENGINE_OF_REFERENCE.get(name, "auto"))
            for name, address in addresses.items()
        }
        catalog_of(registry).update(kind, entries)
    installed, files = sorted(entry_points(GROUP)), list(map(str, plugin_files))
    if installed or files:
        from statesearch.registry import hooks  # only outside plugins need pluggy

        for name, address in installed:
            hooks.register_installed(name, address, registry)
        for file in files:
            hooks.register_file(file, registry)
    return registry


default_registry = cache(load_registry)
