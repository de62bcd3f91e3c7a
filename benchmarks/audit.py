"""How many faults the audit catches, of thirty planted one at a time in a copy of the compiler."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import statesearch
from benchmarks.measuring import HERE, Row
from benchmarks.planted.faults import COMMON, SELDOM, Fault
from benchmarks.planted.search import problem_of

FAULTS = (*COMMON, *SELDOM)
TARGET = 27
LEAST_COMMON_SHARE, MOST_SELDOM_SHARE, EARLIEST_SELDOM = 0.1, 0.005, 2000
SWITCH = """
char *getenv(const char *);
int atoi(const char *);
static int planted;
__attribute__((constructor)) static void read_switch(void) { planted = atoi(getenv("PLANTED")); }
"""


class Outcome(NamedTuple):
    """A digest of the distances to all states, and what the user was told."""

    digest: int
    notices: list[str]


class Traffic(NamedTuple):
    """How many of a puzzle's states run a line, and how many come before the first that does."""

    count: int
    first: int
    states: int

    def __str__(self) -> str:
        return f"{self.count:,} of {self.states:,} states run it, the first after {self.first:,}"


def file_of(copy: Path, fault: Fault) -> Path:
    return copy / "statesearch" / "compiler" / fault.file


def edit(copy: Path, fault: Fault) -> None:
    """Write a fault into the copy. One in C goes behind its switch."""
    text = file_of(copy, fault).read_text(encoding="utf-8")
    if (count := text.count(fault.old)) != 1:
        raise RuntimeError(
            f"{fault.file} has {fault.old!r} {count} times, not once: "
            "update that fault in benchmarks/planted/faults.py"
        )
    new = fault.new.replace("PLANTED", f"(planted == {FAULTS.index(fault)})")
    file_of(copy, fault).write_text(text.replace(fault.old, new), encoding="utf-8")


def build(copy: Path) -> None:
    """Copy the package, and rebuild its machine with every fault in C behind a switch."""
    package = copy / "statesearch"
    for source in (Path(statesearch.__file__).parent, HERE.parent / "statesearch"):
        stale = ["__pycache__", "*.so"] if package.exists() else ["__pycache__"]
        shutil.copytree(source, package, ignore=shutil.ignore_patterns(*stale), dirs_exist_ok=True)
    compileall.compile_dir(package, quiet=1)
    for fault in FAULTS:
        if fault.file.endswith(".h"):
            edit(copy, fault)
    (copy / "switch.h").write_text(SWITCH)
    machine = package / "compiler" / "machine"
    folders = [package / "include", package / "backends" / "native", machine]
    includes = [f"-I{folder}" for folder in (*folders, sysconfig.get_path("include"))]
    directives = "boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False,binding=False"
    cython = [sys.executable, "-m", "cython", "-3", "-X", directives, *includes]
    subprocess.run([*cython, machine / "_machine.pyx", "-o", "machine.c"], cwd=copy, check=True)
    flags = ["-shared", "-fPIC", "-O1", "-fwrapv", "-ffp-contract=off", "-include", "switch.h"]
    flags += ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    module = machine / f"_machine{sysconfig.get_config_var('EXT_SUFFIX')}"
    subprocess.run(["cc", *flags, *includes, "machine.c", "-o", module], cwd=copy, check=True)


@contextmanager
def planted(copy: Path, fault: Fault) -> Iterator[int]:
    """Put one fault in the copy for the length of the block, and give the switch's setting."""
    original = file_of(copy, fault).read_bytes()
    if fault.file.endswith(".py"):
        edit(copy, fault)
    yield FAULTS.index(fault)
    file_of(copy, fault).write_bytes(original)


def search(copy: Path, puzzle: str, mode: str, switch: int = -1) -> Outcome:
    """Search a puzzle with the copy, in a process of its own."""
    path = f"{copy}{os.pathsep}{HERE.parent}"
    env = {**os.environ, "PYTHONPATH": path, "PYTHONHASHSEED": "0", "PLANTED": str(switch)}
    command = [sys.executable, "-B", "-m", "benchmarks.planted.search", puzzle, mode]
    return Outcome(*json.loads(subprocess.check_output(command, cwd=copy, env=env, timeout=120)))


@cache
def right_answer(copy: Path, puzzle: str) -> int:
    """Return Python's digest, with which the compiler must agree while it has no fault."""
    digest = search(copy, puzzle, "python").digest
    if (native := search(copy, puzzle, "on")) != (digest, []):
        raise RuntimeError(f"with no fault planted, {puzzle} gives {native}")
    return digest


@cache
def traffic_in(name: str) -> dict[str, Traffic]:
    """Return the traffic on each line of a puzzle, by its comment, nearest states first."""
    puzzle = import_module(f"benchmarks.planted.{name}")
    costs = dict(statesearch.distances(problem_of(puzzle), backend="python"))
    visitors: dict[int, set[int]] = defaultdict(set)

    def trace(frame, event, argument):
        visitors[frame.f_lineno].add(rank)
        return trace if frame.f_code.co_filename == puzzle.__file__ else None

    previous = sys.gettrace()
    for rank, state in enumerate(sorted(costs, key=costs.get)):  # noqa: B007
        sys.settrace(lambda f, *a: trace(f, *a) if f.f_globals is vars(puzzle) else None)
        list(puzzle.moves(state))
        sys.settrace(previous)
    lines = Path(puzzle.__file__).read_text(encoding="utf-8").splitlines()
    return {
        lines[number - 1].partition("  # ")[2]: Traffic(len(ranks), min(ranks), len(costs))
        for number, ranks in visitors.items()
    }


def checked_traffic(fault: Fault) -> Traffic:
    """Return the traffic on a fault's line, which must be as common or as seldom as is listed."""
    traffic = traffic_in(fault.puzzle)[fault.line]
    share = traffic.count / traffic.states
    is_seldom = share < MOST_SELDOM_SHARE and traffic.first >= EARLIEST_SELDOM
    if not (is_seldom if fault in SELDOM else share >= LEAST_COMMON_SHARE):
        raise RuntimeError(f"the line {fault.line!r} is in the wrong list: {traffic}")
    return traffic


def is_caught(copy: Path, fault: Fault) -> bool:
    """Say whether the audit reports a fault and puts it right."""
    right = right_answer(copy, fault.puzzle)
    with planted(copy, fault) as switch:
        unaudited = search(copy, fault.puzzle, "off", switch)
        if unaudited.digest == right or unaudited.notices:
            raise RuntimeError(f"{fault.slip}: this no longer gives a wrong answer in silence")
        digest, notices = search(copy, fault.puzzle, "on", switch)
    return digest == right and any("differs from Python's" in notice for notice in notices)


def measure() -> Iterator[Row]:
    traffic = {fault: checked_traffic(fault) for fault in FAULTS}
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        missed = [fault for fault in FAULTS if not is_caught(Path(folder), fault)]

    def caught(faults: tuple[Fault, ...]) -> str:
        return f"{sum(fault not in missed for fault in faults)} of {len(faults)}"

    yield Row("Faults caught in code that many states run", caught(COMMON))
    yield Row("Faults caught in branches seldom taken", caught(SELDOM))
    is_met = len(FAULTS) - len(missed) >= TARGET
    yield Row("Faults caught in all", caught(FAULTS), f"≥ {TARGET}", is_met)
    for fault in missed:
        yield Row(f"Missed: {fault.slip}", str(traffic[fault]))
