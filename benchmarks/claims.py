"""What it costs to test a claim's promises, and how many false promises that catches."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from statistics import median
from unittest.mock import patch

from benchmarks.measuring import DATA, HERE, Row, process
from tests.claims.planting import FAULTS, World

# Each prints the share of its time that went to tests and replays, imports included.
_TIMED = """
import sys, time
began = time.perf_counter()
from statesearch.claims.allowance import Allowance
spent, spend = [], Allowance.spend
Allowance.spend = lambda a, seconds, states: spent.append(seconds) or spend(a, seconds, states)
try:
    {}
finally:
    print(sum(spent) / (time.perf_counter() - began))
"""
_COMMAND = _TIMED.format("from statesearch.cli.main import main; main()")
_PROGRAM = _TIMED.format(
    "import runpy, statesearch; problem = runpy.run_path(sys.argv[1])['problem']();"
    " began = time.perf_counter(); statesearch.solve(problem)"
)
_STATES, _SEEDS = 10_000, 10
_USED_UP = ("first call differs", "second call differs", "one-shot")  # by one question
_QUESTIONS = ("auto", "bae", "count", "backward", "census")


def _share(*arguments: object) -> float:
    runs = (process(sys.executable, "-c", *arguments) for _ in range(5))
    return median(float(run.output.split()[-1]) for run in runs)


def _row(work: str, share: float, most: float) -> Row:
    return Row(work, f"{share:.1%} of the time", f"≤ {most:.0%}", share <= most)


def _costs() -> Iterator[Row]:
    for name in "random", "far":
        file = DATA / "hanoi" / f"4-pegs-12-{name}.txt"
        share = _share(_COMMAND, "solve", "hanoi", "--pegs", 4, file)
        yield _row(f"Checks in the main job, {name} positions", share, 0.03)
    for puzzle, file in ("tiles", "tiles/korf100.txt"), ("rushhour", "rushhour/fogleman.txt"):
        yield _row(
            f"Checks in `solve {puzzle}`", _share(_COMMAND, "solve", puzzle, DATA / file), 0.1
        )
    programs = sorted((HERE / "programs").glob("*.py"))
    shares = {program.stem: _share(_PROGRAM, program) for program in programs}
    yield _row("Checks in the ordinary programs, at the median", median(shares.values()), 0.1)
    worst = max(shares, key=shares.__getitem__)
    yield _row(f"… and at most (`{worst}`)", shares[worst], 0.1)


def _catches(fault: str) -> tuple[int, int]:
    """Count the answers that a fault makes wrong if nothing is tested, and those that stay so."""
    counts = Counter[str]()
    for seed in range(_SEEDS):
        plant = partial(World, seed, _STATES, fault)
        world = plant if fault in _USED_UP else cache(plant)
        for question in _QUESTIONS[: 1 if fault in _USED_UP else None]:
            with patch("statesearch.claims.allowance.Allowance.is_due", return_value=False):
                if world().outcome(question, "auto") != "wrong":
                    continue
            counts[world().outcome(question, "auto")] += 1
    return counts.total(), counts.total() - counts["wrong"]


def measure() -> Iterator[Row]:
    yield from _costs()
    counts = {fault: _catches(fault) for fault in FAULTS}
    counts["all of these"] = tuple(map(sum, zip(*counts.values(), strict=True)))
    for fault, (harmful, caught) in counts.items():
        if harmful:
            yield Row(f"Caught: {fault}", f"{caught} of {harmful}")
