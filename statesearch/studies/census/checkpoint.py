"""A census saved between two layers."""

import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from statesearch.errors import InputError
from statesearch.support.notices import notice
from statesearch.support.storage import Bytes, UnusableFileError, load, load_header, store

_KIND, _VERSION = "checkpoint", 1
_WORK_PER_SAVE = 4  # saving takes at most a fifth of the time


class Saved(NamedTuple):
    """The finished layers, and what a search needs to go on from the last of them."""

    layers: list[int]
    parts: Sequence[Bytes]
    complete: bool


class Checkpoint:
    """The file of one case. `ids` identify the problem; a file with another is refused."""

    def __init__(self, folder: Path, case: int, ids: Sequence[str]) -> None:
        self._path = folder / f"case-{case}.checkpoint"
        self._ids = ids
        self._due = 0.0

    def backend(self) -> str | None:
        """Return the backend that the file names, if it is ours. `load` checks the rest."""
        if not self._path.exists():
            return None
        with self.reading():
            header = load_header(self._path, _KIND, _VERSION)
        name = header.get("backend")
        return name if header.get("key") in self._ids and name in ("native", "python") else None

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

    def load(self, backend: str, fingerprint: list[int]) -> Saved | None:
        """Return what was saved, if anything was. Only a file that is refused raises."""
        self._problem = {"key": self._ids[0], "fingerprint": fingerprint}
        self._setting = {"backend": backend, "byteorder": sys.byteorder}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        saved = None
        if self._path.exists():
            with self.reading():
                header, payload = load(self._path, _KIND, _VERSION)
                self._require_ours(header)
                saved = _parse(header, payload)
        for draft in self._path.parent.glob(f"{self._path.name}.*.part"):  # of a killed run
            draft.unlink(missing_ok=True)
        return saved

    @property
    def is_due(self) -> bool:
        """Whether enough work has been done since the last save to pay for another."""
        return perf_counter() >= self._due

    def save(
        self, layers: list[int], parts: Callable[[], Sequence[Bytes]], complete: bool = False
    ) -> None:
        """Replace the file. If that fails, the last good one stays and the census goes on."""
        began = perf_counter()
        try:
            data = parts()
            state = {"layers": layers, "complete": complete, "sizes": [len(part) for part in data]}
            header = {**self._problem, **self._setting, **state}
            store(self._path, _KIND, _VERSION, header, data)
        except (OSError, pickle.PicklingError) as error:
            cause = getattr(error, "strerror", None) or error
            notice(f"cannot save {self._path}: {cause}; any earlier checkpoint is kept")
        self._due = perf_counter() + _WORK_PER_SAVE * (perf_counter() - began)

    def _require_ours(self, header: dict[str, object]) -> None:
        fingerprint = self._problem["fingerprint"]
        if header.get("key") not in self._ids or header.get("fingerprint") != fingerprint:
            raise UnusableFileError("is the checkpoint of another problem")
        if any(header.get(name) != value for name, value in self._setting.items()):
            raise UnusableFileError(
                f"was made on the {header.get('backend')} backend, on a"
                f" {header.get('byteorder')}-endian machine"
            )


def _parse(header: dict[str, Any], payload: bytearray) -> Saved:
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
    return Saved(layers, [memoryview(payload)[start:end] for start, end in offsets], complete)


def _are_counts(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(type(n) is int and n > 0 for n in value)
