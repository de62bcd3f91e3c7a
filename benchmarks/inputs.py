"""How soon bad input is refused, and how time and memory grow with good input."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bad_inputs import (
    BOARD,
    LIMIT,
    MAP,
    PAST_A_LIMIT,
    SCENARIO,
    TOO_MANY_CASES,
    BadInput,
    bad_at_the_end,
)
from benchmarks.measuring import Row, Timing, in_turns, process

_USUAL_CASES = 100
_CASES = {
    "hanoi --format positions": "6 4\n1 2 3 4 1 2\n4 4 1 3 2 1\n",
    "tiles": "1 4 2 3 0 5 6 7 8\n",
    "pancake": "4 6 2 5 1 3\n",
    "rushhour": BOARD,
    "grid": SCENARIO,
}


def refusal(bad: BadInput) -> Timing:
    """Time a command that must exit with 2, and name the cause."""
    expect_two = '"$@" 2>&1; test $? = 2'
    command = "sh", "-c", expect_two, "sh", "statesearch", *bad.save(Path("bad"))
    [run] = in_turns(lambda: process(*command))
    if bad.cause not in run.output:
        raise RuntimeError(f"{bad.name} was refused for another cause: {run.output}")
    return run


def refusals(inputs: tuple[BadInput, ...]) -> dict[str, Timing]:
    return {bad.name: refusal(bad) for bad in inputs}


def worst(work: str, runs: dict[str, Timing], seconds: int) -> Row:
    """Return the row for the slowest and the largest of some refusals."""
    slowest = max(runs, key=lambda name: runs[name].seconds)
    time, peak = runs[slowest].seconds, max(run.megabytes for run in runs.values())
    measured = f"{time:.2g} s ({slowest}), {peak:.0f} MB"
    met = time < seconds and peak < 256
    return Row(f"{work}: the worst of {len(runs)}", measured, f"< {seconds} s, < 256 MB", met)


def late_faults() -> Iterator[Row]:
    """Give a row for each puzzle's files that are bad at the end, and one for how they grow."""
    pairs: list[tuple[Timing, Timing]] = []
    for puzzle, inputs in bad_at_the_end().items():
        small, large = refusals(bad_at_the_end(LIMIT // 8)[puzzle]), refusals(inputs)
        pairs += zip(small.values(), large.values(), strict=True)
        yield worst(f"Refusing 32 MiB of `{puzzle}` that is bad only at its end", large, 3)
    time = max(large.seconds / small.seconds for small, large in pairs)
    memory = max(large.megabytes / small.megabytes for small, large in pairs)
    measured = f"at most {time:.2g} × the time, {memory:.2g} × the memory"
    yield Row("Those files, against 4 MiB of each", measured, "≤ 10 ×", max(time, memory) <= 10)


def growth(puzzle: str, case: str) -> Row:
    """Return the row for ten times the cases. A first, small run pays for any table."""
    runs = []
    for count in (1, _USUAL_CASES, 10 * _USUAL_CASES):
        Path("cases.txt").write_text(case * count)
        runs.append(process("statesearch", "solve", *puzzle.split(), "cases.txt"))
    _, usual, large = runs
    time, memory = large.seconds / usual.seconds, large.megabytes / usual.megabytes
    work = f"Ten times {_USUAL_CASES} cases of `{puzzle.split()[0]}`"
    measured = f"{time:.2g} × the time, {memory:.2g} × the memory"
    return Row(work, measured, "≤ 10 ×", max(time, memory) <= 10)


def measure() -> Iterator[Row]:
    yield worst("Refusing a claim of a billion, or 32 MiB past a limit", refusals(PAST_A_LIMIT), 1)
    yield worst("Refusing 32 MiB of too many cases", refusals(TOO_MANY_CASES), 3)
    yield from late_faults()
    Path("pond.map").write_text(MAP)
    for puzzle, case in _CASES.items():
        yield growth(puzzle, case)
