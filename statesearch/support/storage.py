"""Files that are written atomically, carry a version, and are checked when they are read.

A stored file is a line `statesearch KIND VERSION`, a line of JSON, the payload, and the CRC-32
of all that as four bytes, least significant first.
"""

import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

_MOST_HEADER_BYTES = 64 << 20

Bytes = bytes | bytearray | memoryview


class UnusableFileError(Exception):
    """A stored file is damaged, or is not of the kind and version that was asked for."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Make any `OSError` of the block name `path`. That of a full disk names no file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Put what the block writes in place whole, or raise `OSError` and leave what was there.

    As with `open`, a link is followed, and a file keeps its permissions.
    """
    with naming(path):
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with open(path, "wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f"{target.name[:200]}.{os.urandom(4).hex()}.part")
        try:
            with open(draft, "xb") as file:
                with suppress(OSError):
                    draft.chmod(target.stat().st_mode)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def remove_drafts(path: Path) -> None:
    """Remove what `replacing` left of a file when its process was killed."""
    for draft in path.parent.glob(f"{path.name}.{'[0-9a-f]' * 8}.part"):
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: Bytes) -> None:
    """Write a plain file with `replacing`."""
    with replacing(path) as file:
        file.write(content)


def store(
    path: Path, kind: str, version: int, header: dict[str, Any], parts: Iterable[Bytes]
) -> None:
    """Write a file of some kind and version with `replacing`."""
    with replacing(path) as file:
        head = f"statesearch {kind} {version}\n{json.dumps(header)}\n".encode()
        file.write(head)
        checksum = zlib.crc32(head)
        for part in parts:
            file.write(part)
            checksum = zlib.crc32(part, checksum)
        file.write(checksum.to_bytes(4, "little"))


def load(path: Path, kind: str, version: int) -> tuple[dict[str, Any], bytearray]:
    """Return a file's header and payload, once its checksum has been found right."""
    with open(path, "rb") as file:
        header, checksum = _read_head(file, kind, version)
        payload = bytearray(max(0, os.fstat(file.fileno()).st_size - file.tell() - 4))
        file.readinto(payload)
        if zlib.crc32(payload, checksum).to_bytes(4, "little") != file.read():
            raise UnusableFileError("is damaged")
    return header, payload


def load_header(path: Path, kind: str, version: int) -> dict[str, Any]:
    """Return a file's header, without checking the rest."""
    with open(path, "rb") as file:
        return _read_head(file, kind, version)[0]


def _read_head(file: BinaryIO, kind: str, version: int) -> tuple[dict[str, Any], int]:
    first = file.readline(100)
    name, _, number = first.rstrip(b"\n").rpartition(b" ")
    if name != f"statesearch {kind}".encode() or not number.isdigit():
        raise UnusableFileError(f"is damaged, or is not a {kind}")
    if int(number) != version:
        raise UnusableFileError(f"has version {int(number)}, and this release reads {version}")
    second = file.readline(_MOST_HEADER_BYTES)
    with suppress(ValueError, RecursionError):
        if isinstance(header := json.loads(second), dict):
            return header, zlib.crc32(first + second)
    raise UnusableFileError("is damaged")
