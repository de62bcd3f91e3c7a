"""All that another process needs to make the same problems: text, never objects."""

from __future__ import annotations

from contextlib import ExitStack
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from statesearch.options import changed_options
from statesearch.plugin.loading import load_registry
from statesearch.plugin.registry import Registry
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.problem import Problem


class Recipe:
    """The plugin files, puzzle, options and input files behind problems already read."""

    def __init__(self, setup: Setup, source: Source) -> None:
        self.plugins = {file: Path(file).read_bytes() for file in setup.registry._plugin_files}
        self.puzzle = setup.name
        self.settings = setup.settings
        self.source = source
        self._choices = sorted(changed_options(setup.puzzle).items())

    @cached_property
    def digest(self) -> str:
        """A hash of the contents, which neither moving the files nor stating a default changes."""
        parts = (
            list(self.plugins.values()),
            self.puzzle,
            self._choices,
            self.source._texts_read(),
        )
        return sha256(ascii(parts).encode()).hexdigest()

    def make(self) -> tuple[list[Problem[Any]], Registry]:
        """Return the problems, and the registry that they came from."""
        registry = load_registry(self._plugin_files())
        return Setup(registry, self.puzzle, self.settings).read(self.source), registry

    def _plugin_files(self) -> list[Path]:
        """Return the plugin files themselves, or on another machine copies of them."""
        files = []
        for name, code in self.plugins.items():
            file = Path(name)
            if not (file.is_file() and file.read_bytes() == code):
                file = Path(_copies.enter_context(TemporaryDirectory()), file.name)
                file.write_bytes(code)
            files.append(file)
        return files


_copies = ExitStack()  # their folders last as long as the process: a plugin may read its own source
