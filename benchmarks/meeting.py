"""The bidirectional heuristic engines against A*, on pancakes with ever weaker heuristics."""

from collections.abc import Iterator
from random import Random
from time import process_time

from benchmarks.measuring import Row
from bundled_pancake.puzzle import Pancake
from statesearch import solve

STACKS = 30


def measure() -> Iterator[Row]:
    for k in range(4):
        random = Random(1)
        problems = [Pancake(size=10, gap=k).generate(random) for _ in range(STACKS)]
        least = [solve(problem, "bidirectional").cost for problem in problems]
        figures = []
        for engine in "astar", "mm", "nbs", "bae":
            began = process_time()
            results = [solve(problem, engine, backend="native") for problem in problems]
            milliseconds = 1000 * (process_time() - began) / STACKS
            if [result.cost for result in results] != least:
                raise RuntimeError(f"wrong answer from {engine} with GAP-{k}")
            expanded = sum(result.stats.expanded for result in results) / STACKS
            figures.append(f"`{engine}` {expanded:,.0f} ({milliseconds:.1f} ms)")
        yield Row(f"10 pancakes with GAP-{k}", ", ".join(figures))
