"""The plugin code that a contender's runs depend on, as a hash.

It is the modules that define and register the puzzle and the engine, and all that their
`import` statements reach. An installed library counts by its version, and is not searched.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import packages_distributions, version
from importlib.util import find_spec, resolve_name
from pathlib import Path

from statesearch.cases.setup import Setup
from statesearch.registry.bundled import PACKAGES
from statesearch.registry.registry import catalog_of
from statesearch.solving.engine_choice import Chooser, is_auto
from statesearch.studies.compare.contenders import Contender
from statesearch.support.sources import parse

_libraries = cache(packages_distributions)


def code_hash(setup: Setup, contender: Contender) -> str:
    """Return a hash that an edit to the code changes, and moving it does not."""
    catalog = catalog_of(setup.registry)
    modules = {type(setup.puzzle).__module__, catalog.entry("puzzle", setup.name).registrar}
    problems = contender.variant.problems
    for problem in problems if is_auto(contender.engine) else problems[:1]:
        spec, engine = Chooser(problem, contender.backend, setup.registry).choose(contender.engine)
        modules.add(type(engine).__module__)
        if catalog.is_outside("engine", name := spec.partition(":")[0]):
            modules.add(catalog.entry("engine", name).registrar)
    ours = {"", "statesearch", *PACKAGES, *sys.stdlib_module_names}
    return sha256(ascii(sorted(_contents(modules, ours))).encode()).hexdigest()


def _contents(roots: set[str], ignored: set[str]) -> Iterator[bytes]:
    """Give the code of each module that `roots` reach, leaving out the `ignored` packages."""
    own_packages = {name.partition(".")[0] for name in roots}
    waiting, seen = list(roots), set()
    while waiting:
        name = waiting.pop()
        package = name.partition(".")[0]
        if name in seen or package in ignored:
            continue
        seen.add(name)
        waiting.append(name.rpartition(".")[0])
        spec = _find(name)
        if spec is None or spec.origin is None or not (file := Path(spec.origin)).is_file():
            continue
        yield (code := file.read_bytes())
        if package not in own_packages and {"site-packages", "dist-packages"} & set(file.parts):
            yield from (version(library).encode() for library in _libraries().get(package, ()))
        else:
            is_package = spec.submodule_search_locations is not None
            waiting += _imports(code, name if is_package else name.rpartition(".")[0])


def _find(name: str) -> ModuleSpec | None:
    """Find a module without importing it, or the packages that it is in."""
    parent, _, last = name.rpartition(".")
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    if not parent:
        return find_spec(name)
    spec = _find(parent)
    folders = spec.submodule_search_locations if spec else None
    return PathFinder.find_spec(last, list(folders)) if folders else None


def _imports(code: bytes, package: str) -> Iterable[str]:
    """Give every name in the code's `import` statements that might be a module's."""
    try:
        tree = parse(code)
    except (SyntaxError, ValueError):  # it is compiled, or cannot be imported
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)
