"""The file behind `compare --out`: a line of JSON a run, appended as each one finishes."""

from __future__ import annotations

import json
import os
import platform
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs
import psutil

import statesearch
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.studies.trial import Trial, from_row, to_row

_VERSION = 1
_OPENING = b'{"format_version": '


class Journal:
    """Holds the `trials` that earlier runs of the same comparison left in the file.

    A file of anything else is refused, and left as it is.
    """

    def __init__(self, path: Path, input_hash: str, limits: Limits) -> None:
        self._path = path
        self._context = {
            "input_hash": input_hash,
            "limits": attrs.asdict(limits),
            "versions": {
                "statesearch": statesearch.__version__,
                "python": platform.python_version(),
            },
            "machine": {
                "system": platform.platform(),
                "processor": platform.machine(),
                "cores": os.cpu_count(),
                "memory_bytes": psutil.virtual_memory().total,
            },
        }
        with open(path, "ab+") as file:
            file.seek(0)
            *lines, tail = file.read().split(b"\n")
            torn = _OPENING.startswith(tail) or (tail.startswith(_OPENING) and not _parse(tail))
            lines += [] if torn else [tail]
            self.trials = [self._read(n, line) for n, line in enumerate(lines, 1) if line.strip()]
            if not torn:
                file.write(b"\n")
            elif tail:  # the process was killed as it wrote, so that run is made again
                file.truncate(file.tell() - len(tail))

    def append(self, trial: Trial) -> None:
        """Add a row, and see it onto the disk."""
        row = {"format_version": _VERSION, **to_row(trial), **self._context}
        with open(self._path, "ab") as file:
            file.write(json.dumps(row, allow_nan=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _read(self, number: int, line: bytes) -> Trial:
        row = _parse(line)
        fault = "this is not a row that compare wrote"
        if row.get("format_version", _VERSION) != _VERSION:
            fault = f"this row has version {row['format_version']}; this release reads {_VERSION}"
        elif row.keys() >= {*attrs.fields_dict(Trial), *self._context}:
            if row["input_hash"] != self._context["input_hash"]:
                fault = "this row was made from other input, or with other puzzle options"
            elif row["limits"] != self._context["limits"]:
                fault = "this row was made under other limits"
            else:
                if any(row[key] != self._context[key] for key in ("versions", "machine")):
                    notice(
                        f"{self._path} has rows from another machine or version: times may differ"
                    )
                with suppress(TypeError, ValueError, ZeroDivisionError):
                    return from_row(row)
        raise InputError(f"{self._path}:{number}: {fault} (give --out another file)")


def _parse(line: bytes) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except ValueError:
        return {}
    return row if isinstance(row, dict) else {}
