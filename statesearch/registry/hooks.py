"""Importing an outside plugin, and calling its hook."""

import sys
from functools import reduce
from importlib import import_module
from importlib.machinery import SourceFileLoader
from os.path import abspath, basename, isfile, splitext
from types import ModuleType

import pluggy

from statesearch.errors import InputError, StateSearchError
from statesearch.registry.entry_points import GROUP
from statesearch.registry.registry import Registry, catalog_of

hookimpl = pluggy.HookimplMarker(GROUP)


class _Hooks:
    @pluggy.HookspecMarker(GROUP)
    def statesearch_register(self, registry: Registry) -> None:
        """Add the plugin's puzzles, engines, references and commands. Import nothing heavy."""


def register_installed(name: str, address: str, registry: Registry) -> None:
    """Register the plugin at `module:name.name [extras]`, or record why it failed."""
    module, _, names = address.partition("[")[0].partition(":")
    try:
        plugin = reduce(getattr, names.replace(".", " ").split(), import_module(module.strip()))
        _register(plugin, registry)
    except (Exception, SystemExit) as error:
        catalog_of(registry).failures.append((name, _describe(error)))


def register_file(file: str, registry: Registry) -> None:
    """Register the plugin in a file, unless that has been done. Raise `InputError` if it fails."""
    if not isfile(file):
        raise InputError(f"{file}: there is no such plugin file")
    if abspath(file) not in (registered := catalog_of(registry).plugin_files):
        try:
            _register(_import_file(file), registry)
        except (Exception, SystemExit) as error:
            raise InputError(f"{_locate(error, file)}: {_describe(error)}") from error
        registered.append(abspath(file))


def _register(plugin: object, registry: Registry) -> None:
    """Call one plugin's hook. If it fails, the registry is as it was."""
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(_Hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.hook.statesearch_register.get_hookimpls():
        raise StateSearchError("it needs a function statesearch_register, marked @hookimpl")
    with catalog_of(registry).adding(getattr(plugin, "__name__", "")):
        manager.hook.statesearch_register(registry=registry)


def _import_file(file: str) -> ModuleType:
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
