"""The file behind `compare --out`: one line of JSON per run, appended as each one finishes."""

import json
import os
import platform
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import Any

import attrs
import psutil

import statesearch
from statesearch.cases.recipe import Recipe, stored_names
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.registry.registry import Registry
from statesearch.studies.compare.origins import RowOrigin
from statesearch.studies.compare.trial import FIRST_FIELDS, Trial, from_row, to_row
from statesearch.support.notices import notice
from statesearch.support.storage import naming

_VERSION = 1
_MOST_PLUGINS_ADDED = 3  # how many an older row survives; each choice of them costs a hash
_LOST = ("crashed", "killed", "hung", "changed")
_OPENING = b'{"format_version": 1, "case": '


class Journal:
    """Holds the `trials` that earlier runs of the same comparison left in the file.

    A file of anything else is refused, and left as it is. `origins` has one for each
    contender's label. A row that came from elsewhere is passed over, and so is one whose
    process was lost, which may not happen again. Of two rows for one run, the later stands.
    """

    def __init__(
        self,
        path: Path,
        recipe: Recipe,
        limits: Limits,
        origins: Mapping[str, RowOrigin],
        registry: Registry,
    ) -> None:
        self._path, self._recipe, self._origins = path, recipe, origins
        self._cases_hashes = recipe.digests_with([])
        self._labels = dict(_stored_labels(origins, registry))
        self._context = {
            "input_hash": recipe.digest,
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
        with naming(path), open(path, "ab+") as file:
            file.seek(0)
            *lines, tail = file.read().split(b"\n")
            torn = _OPENING.startswith(tail) or (tail.startswith(_OPENING) and not _parse(tail))
            lines += [] if torn else [tail]
            trials = [self._read(n, line) for n, line in enumerate(lines, 1) if line.strip()]
            self.trials = [trial for trial in trials if trial is not None]
            if not torn:
                file.write(b"\n")
            elif tail:  # the process was killed as it wrote, so that run is made again
                file.truncate(file.tell() - len(tail))

    def append(self, trial: Trial) -> None:
        """Add a row, and see it onto the disk."""
        row = {"format_version": _VERSION, **to_row(trial), **self._context}
        code_hash = self._origins[trial.label].code_hash or "unknown"
        row |= {"cases_hash": self._cases_hashes[0], "code_hash": code_hash}
        with naming(self._path), open(self._path, "ab") as file:
            file.write(json.dumps(row, allow_nan=False).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _read(self, number: int, line: bytes) -> Trial | None:
        row = _parse(line)
        fault = "this is not a row that compare wrote"
        if row.get("format_version", _VERSION) != _VERSION:
            fault = f"this row has version {row['format_version']}; this release reads {_VERSION}"
        elif row.keys() >= {*FIRST_FIELDS, *self._context}:
            if "cases_hash" in row and row["cases_hash"] not in self._cases_hashes:
                fault = "this row was made from other input, or with other puzzle options"
            elif "cases_hash" not in row and row["input_hash"] not in self._older_hashes:
                fault = "this row was made from other input, puzzle options or plugin files"
            elif row["limits"] != self._context["limits"]:
                fault = "this row was made under other limits"
            else:
                if any(row[key] != self._context[key] for key in ("versions", "machine")):
                    notice(
                        f"{self._path} has rows from another machine or version: times may differ,"
                        " and so may counts and the costs that are not proved"
                    )
                with suppress(TypeError, ValueError, ArithmeticError):
                    trial = from_row(row | {"label": self._labels.get(row["label"], row["label"])})
                    return trial if self._stands(trial, row) else None
        raise InputError(f"{self._path}:{number}: {fault} (give --out another file)")

    def _stands(self, trial: Trial, row: Mapping[str, Any]) -> bool:
        origin = self._origins.get(trial.label)
        is_ours = origin is not None and origin.vouches_for(row.get("code_hash"))
        return is_ours and trial.reason not in _LOST

    @cached_property
    def _older_hashes(self) -> list[str]:
        """What `input_hash` may be in an older row, which has only that hash of all its files."""
        plugins = list(self._recipe.plugins.values())
        sizes = range(max(0, len(plugins) - _MOST_PLUGINS_ADDED), len(plugins) + 1)
        choices = (some for size in sizes for some in combinations(plugins, size))
        return [self._recipe.digests_with(some)[0] for some in choices]


def _stored_labels(labels: Iterable[str], registry: Registry) -> Iterator[tuple[str, str]]:
    """Give each form that a label may have in a row, with the label."""
    for label in labels:
        engine = label.replace(":", " ").split()[0]
        for name in stored_names(registry, "engine", engine):
            yield name + label.removeprefix(engine), label


def _parse(line: bytes) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return row if isinstance(row, dict) else {}
