"""Trying generated programs for as long as there is time.

Each program runs in a process of its own, so a crash or a hang is one finding among others. It
runs in Python alone first, which sets the bounds on what the compiled program may cost.
"""

import argparse
import faulthandler
import importlib
import multiprocessing
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import statesearch
from tests.compiler.differential import HANDED_OVER, NATIVE, RAISES, REFUSED, WRONG, Outcome
from tests.compiler.programs import FAMILIES
from tests.compiler.searching import lattice

SKIPPED = "skipped"  # Python alone takes too long
KINDS = [NATIVE, RAISES, HANDED_OVER, REFUSED, SKIPPED, WRONG]
CODES = {"machine code": "", "interpreter": "1"}  # the values of STATESEARCH_PLAIN_CODE

SECONDS_FOR_PYTHON = 5
SECONDS_WITHOUT_NEWS = 300  # ends a program that hangs without using the processor
TIMES_DEARER, SPARE_SECONDS, SPARE_BYTES = 20, 1.0, 100 << 20
CHARACTERS_COMPILED_A_SECOND = 1000  # at worst, when loops are unrolled and calls written in line
MOST_BYTES = 4 << 30


@dataclass
class Tally:
    """What one family of programs has come to, with one kind of code."""

    family: str
    code: str
    programs: int = 0
    seconds: float = 0
    kinds: Counter = field(default_factory=Counter)


def peak_bytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def try_program(family, seed, folder, send):
    """Send the outcome that stands if the timer ends this process, and at last the real ones."""
    send([Outcome(SKIPPED, None, "Python alone takes too long")])
    signal.setitimer(signal.ITIMER_PROF, SECONDS_FOR_PYTHON)
    bytes_before, seconds_before = peak_bytes(), time.process_time()
    family.run_in_python(family.load(seed, folder))
    size, seconds = peak_bytes() - bytes_before, time.process_time() - seconds_before

    compiling = len(family.source(seed)) / CHARACTERS_COMPILED_A_SECOND
    allowed = SPARE_SECONDS + compiling + TIMES_DEARER * seconds
    send([Outcome(WRONG, None, f"it takes over {allowed:.1f} s, and Python {seconds:.3f} s")])
    signal.setitimer(signal.ITIMER_PROF, allowed)
    found = family.outcomes(family.load(seed, folder))
    signal.setitimer(signal.ITIMER_PROF, 0)
    if (grown := peak_bytes() - bytes_before) > SPARE_BYTES + TIMES_DEARER * size:
        found.append(Outcome(WRONG, None, f"it takes {grown >> 20} MB, and Python {size >> 20} MB"))
    send([each._replace(state=None) for each in found])


def in_child(family, code, seed, folder, send):
    os.environ["STATESEARCH_PLAIN_CODE"] = CODES[code]
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.alarm(SECONDS_WITHOUT_NEWS)
    if sys.platform == "linux" and "LD_PRELOAD" not in os.environ:  # a sanitizer maps far more
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    try:
        try_program(family, seed, folder, send)
    except Exception:
        send([Outcome(WRONG, None, traceback.format_exc(-3))])


def outcomes_in_child(family, code, seed, folder):
    """Return the outcomes of a program, whatever it does to its process."""
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=in_child, args=(family, code, seed, folder, writer.send))
    with reader:
        with writer:
            child.start()
        found = []
        try:
            while True:
                found = reader.recv()
        except EOFError:
            child.join()
    if child.exitcode not in (0, -signal.SIGPROF):
        return [Outcome(WRONG, None, f"its process ended with status {child.exitcode}")]
    return found


def take_turn(tally, seed, folder, shown):
    """Try one program. If an outcome is of a kind to be shown, print it and keep the file."""
    own_folder = folder / tally.family / tally.code.replace(" ", "-")
    own_folder.mkdir(parents=True, exist_ok=True)
    began = time.monotonic()
    found = outcomes_in_child(FAMILIES[tally.family], tally.code, seed, own_folder)
    tally.seconds += time.monotonic() - began
    tally.programs += 1
    tally.kinds.update(each.kind for each in found)
    if first := next((each for kind in shown for each in found if each.kind == kind), None):
        name = f"{tally.family}, {tally.code}, seed {seed}"
        print(f"{name}: {first.kind}: {first.detail[:1000]}", flush=True)
    else:
        (own_folder / f"generated_{seed}.py").unlink()


def print_tallies(tallies):
    """Programs are counted once, and the other columns count inputs or questions."""
    print(f"{'':30}" + "".join(f"{title:>12}" for title in ["programs", *KINDS]))
    for tally in tallies:
        counts = [tally.programs, *(tally.kinds[kind] for kind in KINDS)]
        print(f"{tally.family:16} {tally.code:13}" + "".join(f"{count:12}" for count in counts))
    print(f"{sum(tally.programs for tally in tallies)} programs in all")


def main():
    """Try generated programs. Keep those that go wrong, and exit with 1 if any did."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--programs", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    parser.add_argument("--causes", action="store_true", help="list what was left to Python")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="differential-"))
    print(f"programs that fail stay in {folder}", flush=True)
    prepare_for_children()
    tallies = [Tally(family, code) for family in options.programs for code in CODES]
    shown = [WRONG, *[REFUSED, HANDED_OVER, SKIPPED] * options.causes]
    end = time.monotonic() + options.seconds
    try:
        while time.monotonic() < end:
            tally = min(tallies, key=lambda each: each.seconds)
            seed = options.first_seed + len(CODES) * tally.programs + list(CODES).index(tally.code)
            take_turn(tally, seed, folder, shown)
    finally:
        print_tallies(tallies)
    sys.exit(any(tally.kinds[WRONG] for tally in tallies))


def prepare_for_children():
    """Do once what each child would otherwise do, and be charged for."""
    faulthandler.enable()
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    importlib.import_module("numpy")
    for engine in ("auto", "astar", "idastar"):
        for backend in ("native", "python"):
            statesearch.solve(lattice(2), engine, backend=backend)
    statesearch.census(lattice(2), backend="native")
