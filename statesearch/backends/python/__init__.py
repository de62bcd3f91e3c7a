"""The primitives in plain Python, for any hashable state."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Generic

from statesearch.backends.python.agenda import PythonAgenda
from statesearch.backends.python.probe import PythonProbe
from statesearch.backends.python.sweep import PythonSweep
from statesearch.costs import Cost
from statesearch.problem import S
from statesearch.run import Run

if TYPE_CHECKING:
    from statesearch.storage import Bytes


class PythonBackend(Generic[S]):
    """Implements `primitives.Backend`."""

    def __init__(self, run: Run[S]) -> None:
        self._run = run

    def sweep(
        self, roots: Iterable[S], *, backward: bool = False, keep_paths: bool = False
    ) -> PythonSweep[S]:
        return PythonSweep(self._run, roots, backward, keep_paths)

    def resume(self, parts: Sequence[Bytes], depth: int) -> PythonSweep[S]:
        return PythonSweep.resume(self._run, parts, depth)

    def probe(self, root: S) -> PythonProbe[S]:
        return PythonProbe(self._run, root)

    def agenda(
        self, roots: Iterable[S], *, backward: bool = False, weights: tuple[int, Cost, int]
    ) -> PythonAgenda[S]:
        return PythonAgenda(self._run, roots, backward, weights)
