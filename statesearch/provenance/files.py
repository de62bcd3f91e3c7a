"""The files that some code may read as it runs, going by the texts that it holds."""

import os
import re
from collections.abc import Iterable, Sequence
from hashlib import file_digest


def named_files(texts: Sequence[str], folders: Iterable[str]) -> dict[str, list[str]]:
    """Return the files that each text names, from one of `folders` or of those that they name."""
    bases = ["", *folders]
    named = (os.path.join(base, text) for text in texts for base in bases)
    bases += dict.fromkeys(filter(os.path.isdir, named))
    paths = {text: [os.path.join(base, text) for base in bases] for text in texts}
    return {text: [*map(os.path.abspath, filter(os.path.isfile, paths[text]))] for text in texts}


def is_like_file_name(text: str) -> bool:
    """Say whether a text is a file's name or the end of one, as `".txt"` is."""
    return bool(re.fullmatch(r"\S*\.[A-Za-z][A-Za-z0-9]{1,6}", text))


def digest_of(file: str) -> str | None:
    """Return a hash of a file's contents, or None if it cannot be read."""
    try:
        with open(file, "rb") as stream:
            return file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None
