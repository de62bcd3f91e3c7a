"""Finding plugins, by entry point or in a file, and letting each one register."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache, reduce
from importlib import import_module
from os import PathLike
from os.path import abspath, basename, isfile, splitext
from types import ModuleType

import pluggy

from statesearch.errors import InputError, StateSearchError
from statesearch.registry.entry_points import entry_points
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.notices import notice

_PROJECT = "statesearch"  # pluggy's project name, and the entry-point group
_BUNDLED = "bundled-"  # begins the names of our own entry points

hookimpl = pluggy.HookimplMarker(_PROJECT)


class _Hooks:
    @pluggy.HookspecMarker(_PROJECT)
    def statesearch_register(self, registry: Registry) -> None:
        """Add the plugin's puzzles, engines, references and commands. Import nothing heavy."""


def load_registry(plugin_files: Iterable[str | PathLike[str]] = ()) -> Registry:
    """Return a new registry with every installed plugin, and those in `plugin_files`.

    An installed plugin that fails is left out with a notice; a file that fails is an error.
    """
    registry = Registry()
    catalog = catalog_of(registry)
    manager = pluggy.PluginManager(_PROJECT)
    manager.add_hookspecs(_Hooks)
    points = entry_points(_PROJECT)
    for name, address in sorted(
        points, key=lambda point: (not point[0].startswith(_BUNDLED), point)
    ):
        if is_bundled := name.startswith(_BUNDLED):
            catalog.bundled_packages.add(address.partition(".")[0])
        try:
            _register(_load(address), manager, registry, ours=is_bundled)
        except (Exception, SystemExit) as error:
            notice(f"the plugin {name} failed to load and is left out: {_describe(error)}")
    for file in map(str, plugin_files):
        if not isfile(file):
            raise InputError(f"{file}: there is no such plugin file")
        if abspath(file) not in catalog.plugin_files:
            try:
                _register(_import_file(file), manager, registry, ours=False)
            except (Exception, SystemExit) as error:
                raise InputError(f"{_locate(error, file)}: {_describe(error)}") from error
            catalog.plugin_files.append(abspath(file))
    return registry


default_registry = cache(load_registry)


def _load(address: str) -> object:
    """Return what `module:name.name [extras]` names. All but the module may be left out."""
    module, _, names = address.partition("[")[0].partition(":")
    return reduce(getattr, names.replace(".", " ").split(), import_module(module.strip()))


def _register(
    plugin: object, manager: pluggy.PluginManager, registry: Registry, *, ours: bool
) -> None:
    """Call one plugin's hook. If it fails, the registry is as it was."""
    for earlier, _ in manager.list_name_plugin():
        manager.unregister(name=earlier)
    manager.register(plugin)
    manager.check_pending()
    if not manager.hook.statesearch_register.get_hookimpls():
        raise StateSearchError("it needs a function statesearch_register, marked @hookimpl")
    with catalog_of(registry).adding(ours=ours, module=getattr(plugin, "__name__", "")):
        manager.hook.statesearch_register(registry=registry)


def _import_file(file: str) -> ModuleType:
    from importlib.machinery import SourceFileLoader
    from importlib.util import module_from_spec, spec_from_loader
    from zlib import crc32

    path = abspath(file)
    stem = splitext(basename(path))[0].replace(".", "_")
    name = f"_statesearch_plugin_{stem}_{crc32(path.encode(errors='replace')):08x}"
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _locate(error: BaseException, file: str) -> str:
    """Return the file's name with the last of its lines that the error passed through."""
    from statesearch.support.tracebacks import users_frames

    lines = [frame.lineno for frame in users_frames(error) if frame.filename == abspath(file)]
    return f"{file}:{lines[-1]}" if lines else file


def _describe(error: BaseException) -> str:
    return str(error) if isinstance(error, StateSearchError) else f"{type(error).__name__}: {error}"
