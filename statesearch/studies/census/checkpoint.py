"""A census saved between two layers."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from statesearch.errors import InputError
from statesearch.support.notices import notice
from statesearch.support.storage import (
    Bytes,
    UnusableFileError,
    load,
    load_header,
    remove_drafts,
    store,
)

if TYPE_CHECKING:
    from statesearch.studies.census.origin import CensusOrigin

_KIND, _VERSION = "checkpoint", 1
_UNKNOWN = "unknown"  # the provenance of rules that have no fingerprint
_WORK_PER_SAVE = 4  # saving takes at most a fifth of the time


class Saved(NamedTuple):
    """The finished layers, and what a search needs to go on from the last of them.

    Unless it `is_tied` to today's code and world, nothing in it can be believed untested.
    """

    layers: list[int]
    parts: Sequence[Bytes]
    complete: bool
    is_tied: bool


class Checkpoint:
    """The file of one case. `ids` identify the problem; a file with another is refused.

    They are enough for a bundled puzzle, which has no `origin`. For any other, a file that came
    from another origin, or records none, is left as it is, and the census is saved beside it.
    """

    def __init__(
        self, folder: Path, case: int, ids: Sequence[str], origin: CensusOrigin | None
    ) -> None:
        self._ids, self._origin = ids, origin
        self.classes = origin.classes if origin else []
        self._provenance = origin and (origin.fingerprint or _UNKNOWN)
        self._beside = folder / f"case-{case}.{str(self._provenance)[:12]}.checkpoint"
        self._path = self._beside if self._beside.exists() else folder / f"case-{case}.checkpoint"
        self._target, self._layers_in_target = self._path, 0
        self._due = 0.0

    def backend(self) -> str | None:
        """Return the backend that the file names, if it is ours. `load` checks the rest."""
        if not self._path.exists():
            return None
        with self.reading():
            header = load_header(self._path, _KIND, _VERSION)
        name = header.get("backend")
        is_ours = header.get("key") in self._ids and not self._has_other_origin(header)
        return name if is_ours and name in ("native", "python") else None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Refuse the file if the block finds it unusable."""
        try:
            yield
        except UnusableFileError as error:
            raise self.refusal(str(error)) from None

    def refusal(self, fault: str) -> InputError:
        """Return the error for a file that cannot be resumed."""
        return InputError(f"{self._path} {fault} (give another folder, or delete it)")

    def load(self, backend: str, first_counts: list[int]) -> Saved | None:
        """Return what was saved, if anything was. Only a file that is refused raises."""
        self._first_counts = first_counts
        self._setting = {"backend": backend, "byteorder": sys.byteorder}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._origin and self._origin.gaps:
            notice(
                f"the rules cannot be tied to a checkpoint, as {self._origin.gaps[0]}: to resume,"
                " the saved layers must be counted again (read the data before the census)"
            )
        with self.reading():
            saved = self._read() if self._path.exists() else None
        remove_drafts(self._target)
        return saved

    def _read(self) -> Saved | None:
        header, payload = load(self._path, _KIND, _VERSION)
        if header.get("key") not in self._ids or header.get("fingerprint") != self._first_counts:
            raise UnusableFileError("is the checkpoint of another problem")
        is_same = self._origin is None or header.get("provenance") == self._provenance
        self._target = self._path if is_same else self._beside
        if self._has_other_origin(header):
            notice(
                f"{self._path} came from other code or data: it is kept, and the census begins"
                f" again in {self._target.name}"
            )
            return None
        if any(header.get(name) != value for name, value in self._setting.items()):
            raise UnusableFileError(
                f"was made on the {header.get('backend')} backend, on a"
                f" {header.get('byteorder')}-endian machine"
            )
        saved = _parse(header, payload, is_tied=is_same and self._provenance != _UNKNOWN)
        self._layers_in_target = len(saved.layers) if is_same else 0
        return saved

    def _has_other_origin(self, header: dict[str, Any]) -> bool:
        return bool(self._origin) and header.get("provenance") not in (None, self._provenance)

    @property
    def is_due(self) -> bool:
        """Whether enough work has been done since the last save to pay for another."""
        return perf_counter() >= self._due

    def save(
        self, layers: list[int], parts: Callable[[], Sequence[Bytes]], complete: bool = False
    ) -> None:
        """Replace the file. If that fails, the last good one stays and the census goes on."""
        if len(layers) <= self._layers_in_target and not complete:
            return
        began = perf_counter()
        try:
            data = parts()
            state = {"layers": layers, "complete": complete, "sizes": [len(part) for part in data]}
            problem = {"key": self._ids[0], "fingerprint": self._first_counts}
            header = {**problem, "provenance": self._provenance, **self._setting, **state}
            store(self._target, _KIND, _VERSION, header, data)
        except (OSError, pickle.PicklingError) as error:
            cause = getattr(error, "strerror", None) or error
            notice(f"cannot save {self._target}: {cause}; any earlier checkpoint is kept")
        self._due = perf_counter() + _WORK_PER_SAVE * (perf_counter() - began)


def _parse(header: dict[str, Any], payload: bytearray, is_tied: bool) -> Saved:
    """Check the header against itself and the payload. A checksum says only that it was written."""
    layers, sizes, complete = (header.get(name, ()) for name in ("layers", "sizes", "complete"))
    is_native = header["backend"] == "native"
    if not (
        _are_counts(layers)
        and _are_counts(sizes)
        and sum(sizes) == len(payload)
        and len(sizes) <= (2 if is_native else 1)
        and not (is_native and any(size % 8 for size in sizes))
        and isinstance(complete, bool)
    ):
        raise UnusableFileError("is damaged")
    offsets = pairwise(accumulate(sizes, initial=0))
    parts = [memoryview(payload)[start:end] for start, end in offsets]
    return Saved(layers, parts, complete, is_tied)


def _are_counts(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(n) is int and n > 0 for n in value)
