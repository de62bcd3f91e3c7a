"""What rules may read outside Python: the working folder, the environment and files."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress

from statesearch.errors import StateSearchError
from statesearch.provenance.files import digest_of


class WorldChangedError(StateSearchError):
    """A worker cannot be given a problem as it was when the work was asked for."""


class Surroundings:
    """Those of this process now. It keeps only the given variables, and the hashes of `files`."""

    def __init__(
        self, environment: Mapping[str, str | None], files: Mapping[str, str | None]
    ) -> None:
        self._environment, self._files = environment, files
        self._folder, self._path = os.getcwd(), list(map(os.path.abspath, sys.path))
        self._recursion_limit = sys.getrecursionlimit()

    def enter(self) -> None:
        """Make them those of a worker's process, as far as its machine allows."""
        with suppress(OSError):
            os.chdir(self._folder)
        sys.path += [folder for folder in self._path if folder not in sys.path]
        sys.setrecursionlimit(max(self._recursion_limit, sys.getrecursionlimit()))
        for name, value in self._environment.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    def require_same_files(self) -> None:
        """Raise if a file that the rules may read is not as it was."""
        for file, digest in self._files.items():
            if digest_of(file) != digest:
                raise WorldChangedError(
                    f"the rules read {file}, which has changed or is not on the worker's machine"
                    " (read it before making the problem)"
                )
