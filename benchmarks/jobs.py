"""Solving the cases of a file in two processes."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import Row, as_fast, in_turns, process


def measure() -> Iterator[Row]:
    made = process("statesearch", "generate", "hanoi", "--discs", 15, "--cases", 120, "--seed", 1)
    Path("many.txt").write_text(made.output)
    solve = partial(process, "statesearch", "solve", "hanoi", "many.txt", "--jobs")
    two, one = in_turns(partial(solve, 2), partial(solve, 1), rounds=1)
    assert two.output == one.output
    yield as_fast("`solve --jobs 2` on 120 random 15-disc pairs, against one job", two, one, 1.6)
