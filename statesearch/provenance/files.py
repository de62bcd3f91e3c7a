"""The files that some code may read as it runs, going by the texts that it holds."""

import os
import re
from collections.abc import Iterable, Sequence
from hashlib import file_digest

_FILE_NAME = re.compile(r"\S*\.[A-Za-z][A-Za-z0-9]{1,6}")


def named_files(texts: Sequence[str], folders: Iterable[str]) -> list[str] | None:
    """Return the files that the texts name, from one of `folders` or of those that they name.

    The result is None if one is only part of a name, as `".txt"` is.
    """
    bases = ["", *folders]
    named = (os.path.join(base, text) for text in texts for base in bases)
    bases += dict.fromkeys(filter(os.path.isdir, named))
    files: list[str] = []
    for text in texts:
        found = list(filter(os.path.isfile, (os.path.join(base, text) for base in bases)))
        if not found and _FILE_NAME.fullmatch(text):
            return None
        files += map(os.path.abspath, found)
    return list(dict.fromkeys(files))


def digest_of(file: str) -> str | None:
    """Return a hash of a file's contents, or None if it cannot be read."""
    try:
        with open(file, "rb") as stream:
            return file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None
