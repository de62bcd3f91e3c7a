"""Finding plugins, by entry point or in a file, and letting each one register."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache
from os import PathLike
from os.path import abspath, basename, isfile, splitext
from types import ModuleType

import pluggy

from statesearch.errors import InputError, StateSearchError
from statesearch.notices import notice
from statesearch.plugin.registry import Registry

_PROJECT = "statesearch"  # pluggy's project name, and the entry-point group

hookimpl = pluggy.HookimplMarker(_PROJECT)


class _Hooks:
    @pluggy.HookspecMarker(_PROJECT)
    def statesearch_register(self, registry: Registry) -> None:
        """Add the plugin's puzzles, engines, references and commands. Import nothing heavy."""


def load_registry(plugin_files: Iterable[str | PathLike[str]] = ()) -> Registry:
    """Return a new registry with every installed plugin, and those in `plugin_files`.

    An installed plugin that fails is left out with a notice; a file that fails is an error.
    """
    from importlib.metadata import entry_points

    registry = Registry()
    # The bundled plugins go first, so that no other can take their names.
    points = entry_points(group=_PROJECT)
    for point in sorted(points, key=lambda p: (not p.name.startswith("bundled-"), p.name)):
        try:
            _register(point.load(), registry)
        except (Exception, SystemExit) as error:
            notice(f"the plugin {point.name} failed to load and is left out: {_describe(error)}")
    for file in map(str, plugin_files):
        if not isfile(file):
            raise InputError(f"{file}: there is no such plugin file")
        if abspath(file) not in registry._plugin_files:
            try:
                _register(_import_file(file), registry)
            except (Exception, SystemExit) as error:
                raise InputError(f"{_locate(error, file)}: {_describe(error)}") from error
            registry._plugin_files.append(abspath(file))
    return registry


default_registry = cache(load_registry)


def _register(plugin: object, registry: Registry) -> None:
    """Call one plugin's hook. If it fails, the registry is as it was."""
    manager = pluggy.PluginManager(_PROJECT)
    manager.add_hookspecs(_Hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.hook.statesearch_register.get_hookimpls():
        raise StateSearchError("it needs a function statesearch_register, marked @hookimpl")
    before = dict(registry._entries)
    try:
        manager.hook.statesearch_register(registry=registry)
    except BaseException:
        registry._entries = before
        raise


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
    from traceback import extract_tb

    lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == abspath(file)]
    if isinstance(error, SyntaxError) and error.filename == abspath(file):
        lines.append(error.lineno)
    return f"{file}:{lines[-1]}" if lines else file


def _describe(error: BaseException) -> str:
    return str(error) if isinstance(error, StateSearchError) else f"{type(error).__name__}: {error}"
