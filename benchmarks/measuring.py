"""Timing whole processes and calls in turns, and judging figures against targets."""

import json
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
DATA = HERE.parent.parent / "shared" / "data"

# A child's peak memory includes that of the process it forked from, so a bare one starts it.
_LAUNCHER = """
import json, os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([time.perf_counter() - began, peak / 1e6, os.waitstatus_to_exitcode(status)]),
      file=sys.stderr)
"""


class Row(NamedTuple):
    """One figure. `met` is None if it has no target."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None

    def markdown(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.work} | {self.measured} | {self.target} | {verdict} |"


class Timing(NamedTuple):
    """One run, or the median time and highest peak of several."""

    seconds: float
    megabytes: float = 0
    output: str = ""


def process(*command: object, stdin: Path | None = None, keep_output: bool = True) -> Timing:
    """Run a command once. It must succeed."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)],
        input=stdin.read_text() if stdin else "",
        stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds, megabytes, code = json.loads(done.stderr.splitlines()[-1])
    if code:
        raise RuntimeError(f"{command} exited with {code}:\n{done.stderr}")
    return Timing(seconds, megabytes, done.stdout or "")


def call(function: Callable[[], object]) -> Timing:
    """Time one call in this process."""
    began = perf_counter()
    value = function()
    return Timing(perf_counter() - began, output=str(value))


def in_turns(*contenders: Callable[[], Timing], rounds: int = 3) -> list[Timing]:
    """Run the contenders in turn, so that drift in the machine's speed touches all alike."""
    runs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [
        Timing(median(t.seconds for t in own), max(t.megabytes for t in own), own[0].output)
        for own in zip(*runs, strict=True)
    ]


@cache
def yardstick(name: str) -> Path:
    """Compile a yardstick as its own comment says, into the working folder."""
    program = Path(name).resolve()
    subprocess.run(["cc", "-O2", HERE / "yardsticks" / f"{name}.c", "-o", program], check=True)
    return program


def require_answers(timing: Timing, file: Path) -> None:
    """A fast wrong answer is no result."""
    if timing.output.split() != file.with_suffix(".answers").read_text().split():
        raise RuntimeError(f"wrong answers for {file.name}")


def at_most(work: str, ours: Timing, theirs: Timing, target: float) -> Row:
    """Return the row for a ratio of times that should be small."""
    ratio = ours.seconds / theirs.seconds
    measured = f"{ratio:.3g} × ({ours.seconds:.3g} s against {theirs.seconds:.3g} s)"
    return Row(work, measured, f"≤ {target:g} ×", ratio <= target)


def as_fast(work: str, ours: Timing, theirs: Timing, target: float | None = None) -> Row:
    """Return the row for a speed-up that should be large."""
    ratio = theirs.seconds / ours.seconds
    times = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    measured = f"{times} × as fast ({ours.seconds:.3g} s against {theirs.seconds:.3g} s)"
    if target is None:
        return Row(work, measured)
    return Row(work, measured, f"≥ {target:g} ×", ratio >= target)


def under(work: str, timing: Timing, megabytes: int) -> Row:
    """Return the row for a peak of memory."""
    measured = f"{timing.megabytes:.0f} MB"
    return Row(work, measured, f"< {megabytes} MB", timing.megabytes < megabytes)
