"""Keeping compiled functions on disk. Numba's own cache would run a damaged file unchecked."""

import os
import pickle
import re
import stat
import sys
import warnings
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import config, serialize
from numba.core.caching import CompileResultCacheImpl
from numba.core.ccallback import CFunc
from numba.core.registry import cpu_target

from statesearch.heuristics.cache import RULE_KIND, cache_folder
from statesearch.support.storage import UnusableFileError, load, store

_VERSION = 1
_IDLE_SETTINGS = re.compile("CACHE|THREAD|CUDA|DUMP|COLOR")  # these change no code


def digest(source: object) -> str:
    """Return a hash of the source, and of all else that its machine code depends on."""
    settings = sorted(
        (name, repr(value))
        for name, value in vars(config).items()
        if name.isupper() and not _IDLE_SETTINGS.search(name)
    )
    own = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    versions = sys.version, numba.__version__, llvmlite.__version__
    processor = cpu_target.target_context.codegen().magic_tuple()
    return sha256(ascii((source, own, versions, settings, processor)).encode()).hexdigest()[:32]


class CachedCFunc(CFunc):
    """A compiled C function, kept under a name. Numba has no argument for choosing its cache."""

    def __init__(self, function: Any, signature: Any, name: str) -> None:
        super().__init__(function, (signature.args, signature.return_type), {}, {})
        self._cache: Any = StoredFunction(name)
        with warnings.catch_warnings(action="ignore"):
            self.compile()


class StoredFunction(CompileResultCacheImpl):
    """One function's file, with the methods that Numba calls on a cache.

    Loading it runs the code in it, so it must be one that no other user could have written.
    """

    def __init__(self, name: str) -> None:
        self.path, self.header = cache_folder() / "jit" / name, {"name": name}

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError, UnusableFileError):
            if not (_is_private(self.path.parent) and _is_private(self.path)):
                return None
            header, payload = load(self.path, RULE_KIND, _VERSION)
            if header == self.header:
                return self.rebuild(context, pickle.loads(payload))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses of this process
            return
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.parent.chmod(stat.S_IRWXU)  # which fails if it is another user's
            self.path.unlink(missing_ok=True)  # or a link would be followed
            store(
                self.path, RULE_KIND, _VERSION, self.header, [serialize.dumps(self.reduce(result))]
            )
            self.path.chmod(stat.S_IRUSR | stat.S_IWUSR)


def _is_private(path: Path) -> bool:
    """Say whether only this user may write there. Windows keeps that elsewhere."""
    if sys.platform == "win32":
        return True
    status = path.stat()
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
