"""An engine from outside statesearch, against the built-in one that it is a copy of."""

import runpy
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import process_time

import statesearch
from benchmarks.measuring import DATA, HERE, Row, Timing, at_most, in_turns

HOOK = """
import statesearch

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_engine("copy", AStar)
"""


def _solve(problem: statesearch.Problem, engine: str, registry: statesearch.Registry) -> Timing:
    began = process_time()
    result = statesearch.solve(problem, engine, backend="native", registry=registry)
    work = result.cost, result.stats.backend, result.stats.expanded
    return Timing(process_time() - began, output=str(work))


def measure() -> Iterator[Row]:
    astar = Path(statesearch.__file__).with_name("engines") / "astar.py"
    plugin = Path("copy_of_astar.py")
    plugin.write_text(astar.read_text("utf-8") + HOOK, "utf-8")
    registry = statesearch.load_registry([plugin])
    korf = DATA / "tiles" / "korf100.txt"
    problems = {
        "compiled rules (`crucible`)": runpy.run_path(f"{HERE}/programs/crucible.py")["problem"](),
        "a kernel (Korf's first 15-puzzle)": statesearch.load_problem("tiles", file=korf, case=1),
    }
    for name, problem in problems.items():
        contenders = (partial(_solve, problem, engine, registry) for engine in ("copy", "astar"))
        copied, built_in = in_turns(*contenders, rounds=21)
        if copied.output != built_in.output:
            raise RuntimeError(f"the copy did other work on {name}")
        yield at_most(f"A copy of `astar.py` as a plugin, on {name}", copied, built_in, 1.05)
