"""Moving AI scenarios as users run them, against networkx."""

from collections.abc import Iterator
from functools import partial
from math import isclose, sqrt
from pathlib import Path

import networkx

from benchmarks.measuring import DATA, Row, Timing, as_fast, call, in_turns, process

SOLVE = ("statesearch", "solve", "grid")
DIAGONAL = sqrt(2)
Cell = tuple[int, int]


def cases_in(scenario: Path) -> list[list[str]]:
    return [line.split() for line in scenario.read_text().splitlines()[1:] if line]


def require_published(timing: Timing, scenario: Path) -> None:
    """A fast wrong answer is no result."""
    for cost, case in zip(timing.output.split(), cases_in(scenario), strict=True):
        if not isclose(float(cost), float(case[-1]), rel_tol=1e-5):
            raise RuntimeError(f"wrong answer for {scenario.name}: {cost} for {case}")


def graph_of(file: Path) -> "networkx.Graph[Cell]":
    """Return the graph of a map that has no water."""
    rows = file.read_text().splitlines()[4:]
    land = {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in ".GS"}
    graph: networkx.Graph[Cell] = networkx.Graph()
    for x, y in sorted(land):
        for right, down in (1, 0), (0, 1), (1, 1), (1, -1):
            if {(x + right, y), (x, y + down), (x + right, y + down)} <= land:
                weight = DIAGONAL if right and down else 1
                graph.add_edge((x, y), (x + right, y + down), weight=weight)
    return graph


def octile(cell: Cell, goal: Cell) -> float:
    across, along = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
    return max(across, along) + (DIAGONAL - 1) * min(across, along)


def with_networkx(scenario: Path) -> Timing:
    """Time the searches alone."""
    graph = graph_of(scenario.with_suffix(""))
    ends = [tuple(map(int, case[4:8])) for case in cases_in(scenario)]
    paths: list[list[Cell]] = []
    timing = call(
        lambda: paths.extend(networkx.astar_path(graph, end[:2], end[2:], octile) for end in ends)
    )
    costs = (networkx.path_weight(graph, path, "weight") for path in paths)
    return timing._replace(output=" ".join(map(str, costs)))


def measure() -> Iterator[Row]:
    scenario = DATA / "grid" / "den520d.map.scen"
    [ours], theirs = in_turns(partial(process, *SOLVE, scenario)), with_networkx(scenario)
    require_published(ours, scenario)
    require_published(theirs, scenario)
    work = "All of den520d, against networkx's `astar_path` with its graph built"
    yield as_fast(work, ours, theirs, 15)
    scenario = DATA / "grid" / "random512-10-0.map.scen"
    ours = process(*SOLVE, scenario)
    require_published(ours, scenario)
    work = f"All {len(cases_in(scenario)):,} cases of random512-10-0"
    yield Row(work, f"{ours.seconds:.2g} s, {ours.megabytes:.0f} MB")
