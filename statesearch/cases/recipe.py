"""All that another process needs to make the same problems: text, never objects."""

import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from statesearch.cases.setup import Setup, choose
from statesearch.errors import StateSearchError
from statesearch.inputs.source import Source, texts_read
from statesearch.problem import Problem
from statesearch.registry.plugins import heed_failures, load_despite_failures
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.options import changed_options
from statesearch.support.storage import write_file


class Recipe:
    """The plugin files, puzzle, options and input files behind problems already read."""

    def __init__(self, setup: Setup, source: Source, only: Sequence[int] | None = None) -> None:
        catalog = catalog_of(setup.registry)
        self.plugins = {file: Path(file).read_bytes() for file in catalog.plugin_files}
        self.puzzle = setup.name
        self.settings = setup.settings
        self.source = source
        self.only = only  # the cases to make, if not all
        self._stored_names = stored_names(setup.registry, "puzzle", setup.name)
        self._choices = sorted(changed_options(setup.puzzle).items())
        self._replacements = catalog.replacements()
        self._most_digits = sys.get_int_max_str_digits()

    @cached_property
    def digest(self) -> str:
        """A hash of the contents, which neither moving the files nor stating a default changes."""
        return self.digests_with(self.plugins.values())[0]

    def digests_with(self, plugins: Collection[bytes]) -> list[str]:
        """Return `digest` for plugin files with these contents, then its other stored forms."""
        rest = self._choices, texts_read(self.source)
        forms = ((list(plugins), name, *rest) for name in self._stored_names)
        return [sha256(ascii(form).encode()).hexdigest() for form in forms]

    def make(self) -> tuple[list[Problem[Any]], Registry]:
        """Return the problems, and the registry that they came from."""
        sys.set_int_max_str_digits(self._most_digits)
        registry = load_despite_failures(self._plugin_files())
        for kind, name in sorted(self._replacements ^ catalog_of(registry).replacements()):
            if kind == "engine" or (kind, name) == ("puzzle", self.puzzle):
                heed_failures(registry, by_name=True)
                raise StateSearchError(
                    f"a worker has another {kind} called {name} (install the same plugins there)"
                )
        cases = Setup(registry, self.puzzle, self.settings).cases(self.source)
        return list(choose(cases, self.only).values()), registry

    def _plugin_files(self) -> list[Path]:
        """Return the plugin files themselves, or on another machine copies of them."""
        files = []
        for name, code in self.plugins.items():
            file = Path(name)
            if not (file.is_file() and file.read_bytes() == code):
                file = Path(_copies.enter_context(TemporaryDirectory()), file.name)
                write_file(file, code)
            files.append(file)
        return files


def stored_names(registry: Registry, kind: str, name: str) -> list[str]:
    """Return the names that a puzzle or engine may have in a stored file, its own first.

    Release 0.1 wrote `core-NAME` for one of ours whose name a plugin had taken.
    """
    catalog, former = catalog_of(registry), f"core-{name}"
    is_ours = not (catalog.is_outside(kind, name) or catalog.is_outside(kind, former))
    return [name, former] if is_ours else [name]


_copies = ExitStack()  # their folders last as long as the process: a plugin may read its own source
