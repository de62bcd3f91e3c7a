"""Saving a page without losing a file of the user's.

A saved page ends with a comment that holds the checksum of all before it. So a page that is still
as statesearch wrote it can be told from any other file, and from one that has since been edited.
"""

import os
import re
from hashlib import sha256
from pathlib import Path

from statesearch.errors import InputError
from statesearch.registry.bundled import BUNDLED
from statesearch.support.storage import write_file

# Pages of release 0.1 have no checksum. Without what varies by case, each kind has one digest.
_DIGESTS_OF_RELEASE_0_1 = (
    "6cfde2a609d813f282a2e6f39c429535c78789d335eb92cd5516599d49ab7c80",
    "1c711810ba098973b376185889fc7748445fe03d88553ec4ce41110726f72684",
)
_PUZZLE = f"(?:{'|'.join(BUNDLED['puzzle'])})"
_VARYING = (
    rf"(?:<title>|<h1>|statesearch play )(?i:{_PUZZLE})(?:, case \d+)?"
    r'|"summary">[\d,]+ moves?(?:, cost [\d./]+)?'
    r"(?:, proved shortest|, proved cheapest|; a better solution may exist)"
    r'|"application/json">[^<]*'
)


class PageFile:
    """Where a page goes: to `out` if the user gave it, and else to `default`.

    Making one raises `InputError` if the page cannot go there, so make it before the search.
    """

    def __init__(self, out: str | None, default: str) -> None:
        self.name = default if out is None else out
        self._path, self._is_chosen = Path(self.name), out is not None
        if self._path.suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{out}: a page's name must end in .html")
        if not self._path.parent.is_dir():
            raise InputError(f"{out}: there is no folder {self._path.parent}")
        self._require_consent()

    def write(self, page: str) -> None:
        """Save the page, with its checksum."""
        self._require_consent()  # a file may have come during the search
        content = page.encode()
        write_file(self._path, content + _checksum_line(content))

    def _require_consent(self) -> None:
        if not self._is_chosen and os.path.lexists(self._path) and not _is_ours(self._path):
            raise InputError(
                f"{self.name} already exists, and is not a page as statesearch left it"
                f" (give another name with --out, or --out {self.name} to replace it)"
            )


def _is_ours(path: Path) -> bool:
    """A link is the user's own work, wherever it leads, and so is making a page read-only."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK | os.W_OK):
        return False
    content = path.read_bytes()
    page = content[: -len(_checksum_line(b""))]
    if content.endswith(_checksum_line(page)):
        return True
    return sha256(re.sub(_VARYING.encode(), b"", content)).hexdigest() in _DIGESTS_OF_RELEASE_0_1


def _checksum_line(page: bytes) -> bytes:
    return f"<!-- statesearch sha256 {sha256(page).hexdigest()} -->\n".encode()
