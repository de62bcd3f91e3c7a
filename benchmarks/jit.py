"""Hanoi written with `jit`, against the Python backend and the bundled kernel."""

from collections.abc import Iterator
from functools import partial

import statesearch
from benchmarks.jit_hanoi import hanoi
from benchmarks.measuring import Row, Timing, as_fast, in_turns

FRAME_STEWART = {11: 65, 14: 113}


def search(problem: statesearch.Problem, discs: int, backend: str = "native") -> Timing:
    """Return the time to search, compiling aside."""
    result = statesearch.solve(problem, "bidirectional", backend=backend, path=False)
    if result.cost != FRAME_STEWART[discs]:
        raise RuntimeError(f"wrong answer for {discs} discs")
    return Timing(result.stats.seconds)


def measure() -> Iterator[Row]:
    small = partial(search, hanoi(11), 11)
    ours, theirs = in_turns(small, partial(small, "python"))
    yield as_fast("11 discs with `jit`, against the Python backend", ours, theirs, 20)
    puzzle = statesearch.load_registry().puzzle("hanoi")(pegs=4, discs=14)
    [bundled] = puzzle.read(statesearch.Source())
    ours, theirs = in_turns(partial(search, hanoi(14), 14), partial(search, bundled, 14))
    yield as_fast("14 discs with `jit`, against the bundled kernel", ours, theirs, 0.5)
