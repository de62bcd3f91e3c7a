"""How the cost of each operation on containers grows, compiled and in CPython, and how soon a slow
compiled loop obeys a limit or a signal.

The rules are run on the machine directly, so a state that it hands over counts as not compiled.
The topic gives a summary. `python -m benchmarks.operations` prints the row of every operation.
"""

import math
import re
import runpy
import signal
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter, process_time
from types import SimpleNamespace
from typing import Any, NamedTuple

from benchmarks.measuring import Row
from benchmarks.operation_list import (
    CHANGING,
    CONTAINERS,
    COPYING,
    HANDED_OVER,
    OF_NO_CONTAINER,
    READING,
    SLOW,
    parts,
)
from statesearch import Limits, Reason, make_problem, solve
from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.front import library, methods
from statesearch.compiler.linking import Linked
from statesearch.compiler.machine import TOO_LARGE, Failure

SIZES = (5_000, 50_000)  # both too large for a set to be held as bits
TOLERANCE = 3  # caches and logarithms stay below this, and a factor of n does not
NEARLY_LINEAR = 60  # what a copy may reach once it leaves the caches; a square would be 100
LEAST_SECONDS, MOST_TURNS, LEAST_BYTES = 0.002, 1 << 16, 2048
SLOW_SIZE, WAIT_SECONDS, MOST_DELAY = 200_000, 0.3, 0.2

HEAD = """
from bisect import *
from collections import Counter, defaultdict, deque
from copy import copy, deepcopy
from functools import reduce
from heapq import *
from itertools import *
from math import factorial, prod

def walk(items):
    yield from items

def begin():
    pass
"""
REPEATED = """
def rule(state):
    n, turns = state
    {containers}
    result = None
    begin()
    for i in range(1, turns + 1):
        {statements}
    return [(0, int(result is None))]
"""
ENDLESS = """
def rule(state):
    i, result = 0, None
    while state == 100:
        i += 1
        result = {expression}
    return [state + 1 + (result is not None)]
"""

Rule = Callable[[Any], Any]


class Cost(NamedTuple):
    """What one turn takes."""

    seconds: float
    size: float


def _assignments(code: str) -> list[str]:
    used = set(re.findall(r"(?<![.\w'])\w+", code))
    return [f"{name} = {value}" for name, value in CONTAINERS.items() if name in used]


def _loaded(folder: str, source: str, world: list[str]) -> Rule:
    with tempfile.NamedTemporaryFile("w", suffix=".py", dir=folder, delete=False) as file:
        file.write("\n".join([HEAD, *world, source]))
    rule: Rule = runpy.run_path(file.name)["rule"]
    return rule


def _rule(folder: str, code: str, n: int, is_of_world: bool) -> Rule:
    made = _assignments(code)
    own = "" if is_of_world else "\n    ".join(made)
    source = REPEATED.format(containers=own, statements=code.replace(",, ", "\n        "))
    return _loaded(folder, source, [f"n = {n}", *made] if is_of_world else [])


def _seconds_per_turn(seconds_for: Callable[[int], float]) -> float:
    """Take ever more turns, until they outweigh making the containers or the arena is full."""
    fixed, turns, each = min(seconds_for(0), seconds_for(0)), 1, 0.0
    while turns <= MOST_TURNS:
        try:
            taken = min(seconds_for(turns), seconds_for(turns)) - fixed
        except Failure as failure:
            if failure.args[0] != TOO_LARGE or turns == 1:
                raise
            break
        each = taken / turns
        if taken > max(LEAST_SECONDS, fixed):
            break
        turns *= 4
    return max(each, 1e-9)


def _compiled_cost(rule: Rule, n: int) -> Cost:
    problem = SimpleNamespace(starts=((n, 0),), given={"successors": rule}, goal_states=None)
    linked = Linked(problem, ["successors"], False, lambda size: None)  # type: ignore[arg-type]
    machine = linked.machine
    machine.set_up(linked.numbers, has_key=False, has_unit_costs=False, dead_end=math.inf)

    def seconds_for(turns: int) -> float:
        number = machine.number((n, turns), None, True)
        assert number is not None
        began = process_time()
        machine.apply("successors", number)
        return process_time() - began

    def bytes_for(turns: int) -> int:
        seconds_for(turns)
        return machine.arena_bytes

    seconds = _seconds_per_turn(seconds_for)
    return Cost(seconds, max(bytes_for(2) - bytes_for(1), LEAST_BYTES))


def _python_cost(rule: Rule, n: int) -> Cost:
    def seconds_for(turns: int) -> float:
        began: list[float] = []
        rule.__globals__["begin"] = lambda: began.append(process_time())
        rule((n, turns))
        return process_time() - began[0]

    seconds = _seconds_per_turn(seconds_for)
    rule.__globals__["begin"] = tracemalloc.start
    rule((n, 1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(seconds, max(peak, LEAST_BYTES))


def _growth(small: Cost, large: Cost) -> Cost:
    return Cost(large.seconds / small.seconds, large.size / small.size)


def _keeps_pace(ours: float, theirs: float) -> bool:
    """A cost that grows at all is linear or worse, though a fixed cost may hide some of that."""
    least = NEARLY_LINEAR if theirs > TOLERANCE else 0
    return ours <= max(TOLERANCE * max(theirs, 1), least)


def _row(folder: str, code: str, is_of_world: bool, attempts: int = 3) -> Row:
    code_alone = code.removeprefix("result = ")
    work = code_alone.replace(",,", ";").replace("|", r"\|")
    work = f"`{work}`" + ", of the world" * is_of_world
    ours, theirs = [], []
    for n in SIZES:
        rule = _rule(folder, code, n, is_of_world)
        try:
            ours.append(_compiled_cost(rule, n))
        except (NotCompiledError, Failure):
            if code_alone in parts(HANDED_OVER):
                return Row(work, "left to Python")
            return Row(work, "left to Python", "compiled", False)
        theirs.append(_python_cost(rule, n))
    compiled, python = _growth(*ours), _growth(*theirs)
    is_copying = code_alone in parts(COPYING)
    met = _keeps_pace(compiled.seconds, python.seconds)
    met &= is_copying or _keeps_pace(compiled.size, python.size)
    if not met and attempts > 1:  # noise does not strike every time
        return _row(folder, code, is_of_world, attempts - 1)
    measured = (
        f"time {compiled.seconds:.1f} × against {python.seconds:.1f} ×,"
        f" memory {compiled.size:.1f} × against {python.size:.1f} ×"
    )
    return Row(work, measured, "time" if is_copying else "both", met)


def unmeasured() -> list[str]:
    """Return the functions and methods that the front end knows, and that no statement uses."""
    functions = [*library.LOWERINGS, *library._IN_PRELUDE]
    known = {getattr(function, "__name__", "_") for function in functions}
    known |= {*methods._READING, *methods._CHANGING, *methods._COMBINING, *methods._IN_PRELUDE}
    used = re.findall(r"(\w+)\(", " ".join([READING, CHANGING, *CONTAINERS.values()]))
    missed = known - {*used, *OF_NO_CONTAINER.split()}
    return sorted(name for name in missed if not name.startswith("_"))


def _delay_of_limit(rule: Rule) -> float:
    problem = make_problem(start=0, goal=-1, successors=rule)
    result = solve(problem, backend="native", limits=Limits(seconds=WAIT_SECONDS))
    return result.stats.seconds - WAIT_SECONDS if result.reason is Reason.TIME else math.inf


def _delay_of_signal(rule: Rule) -> float:
    """The timer's signal has the handler of SIGINT, and needs no thread to send it."""
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    sent = perf_counter() + 2 * WAIT_SECONDS
    try:
        signal.setitimer(signal.ITIMER_REAL, 2 * WAIT_SECONDS)
        solve(make_problem(start=0, goal=-1, successors=rule), backend="native")
    except KeyboardInterrupt:
        return perf_counter() - sent
    finally:
        signal.signal(signal.SIGALRM, before)
    return math.inf


def delays(folder: str) -> Iterator[Row]:
    """Give the worst delay of a time limit, and of Ctrl-C."""
    found: dict[str, list[tuple[float, str]]] = {"a time limit": [], "Ctrl-C": []}
    for code in parts(SLOW):
        world = [f"n = {SLOW_SIZE}", *_assignments(code)]
        rule = _loaded(folder, ENDLESS.format(expression=code), world)
        found["a time limit"].append((_delay_of_limit(rule), code))
        found["Ctrl-C"].append((_delay_of_signal(rule), code))
    for what, each in found.items():
        delay, code = max(each)
        work = f"The worst delay of {what}, in {len(each)} endless loops"
        yield Row(work, f"{delay:.3f} s, with `{code}`", f"≤ {MOST_DELAY} s", delay <= MOST_DELAY)


def growths(folder: str) -> Iterator[Row]:
    """Give what each operation takes at the larger size, as a multiple of that at the smaller.

    The target says what must grow no faster than in CPython.
    """
    row = partial(_row, folder)
    for expression in parts(READING):
        yield row(f"result = {expression}", False)
        if _assignments(expression):
            yield row(f"result = {expression}", True)
    for statements in parts(CHANGING):
        yield row(statements, False)


def measure() -> Iterator[Row]:
    missed = unmeasured()
    yield Row("Operations that are not measured", ", ".join(missed) or "none", "none", not missed)
    with tempfile.TemporaryDirectory() as folder:
        rows = list(growths(folder))
        missed_rows = [row for row in rows if row.met is False]
        yield Row("Operations that are measured", str(len(rows)))
        yield Row("… left to Python on purpose", str(sum(row.met is None for row in rows)))
        yield Row("… whose cost grows faster", str(len(missed_rows)), "0", not missed_rows)
        yield from missed_rows
        yield from delays(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in growths(scratch):
            print(each.markdown(), flush=True)
