"""All that another process needs to make the same problems: text, never objects."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from statesearch.cases.setup import Setup
from statesearch.inputs.source import Source, texts_read
from statesearch.problem import Problem
from statesearch.registry.plugins import load_registry
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.options import changed_options
from statesearch.support.storage import write_file


class Recipe:
    """The plugin files, puzzle, options and input files behind problems already read."""

    def __init__(self, setup: Setup, source: Source) -> None:
        files = catalog_of(setup.registry).plugin_files
        self.plugins = {file: Path(file).read_bytes() for file in files}
        self.puzzle = setup.name
        self.settings = setup.settings
        self.source = source
        self._choices = sorted(changed_options(setup.puzzle).items())
        self._most_digits = sys.get_int_max_str_digits()

    @cached_property
    def digest(self) -> str:
        """A hash of the contents, which neither moving the files nor stating a default changes."""
        return self.digest_with(self.plugins.values())

    def digest_with(self, plugins: Iterable[bytes]) -> str:
        """Return what `digest` would be if the plugin files had these contents."""
        parts = (list(plugins), self.puzzle, self._choices, texts_read(self.source))
        return sha256(ascii(parts).encode()).hexdigest()

    def make(self) -> tuple[list[Problem[Any]], Registry]:
        """Return the problems, and the registry that they came from."""
        sys.set_int_max_str_digits(self._most_digits)
        registry = load_registry(self._plugin_files())
        return Setup(registry, self.puzzle, self.settings).read(self.source), registry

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


_copies = ExitStack()  # their folders last as long as the process: a plugin may read its own source
