"""The primitives in plain Python, for any hashable state."""

from collections.abc import Iterable

from statesearch.backends.python.best_first import PythonBestFirst
from statesearch.backends.python.breadth_first import PythonBreadthFirst
from statesearch.backends.python.depth_first import PythonDepthFirst
from statesearch.backends.python.two_queues import PythonTwoQueues
from statesearch.primitives import Backend
from statesearch.problem import S
from statesearch.runs.run import Run


def _shortest_paths(run: Run[S], roots: Iterable[S], backward: bool) -> object:
    if run.abilities.cost is None:
        return PythonBreadthFirst(run, roots, backward, keep_paths=True)
    return PythonBestFirst(run, roots, backward, (1, 0, 0), keep_ties=False)


BACKEND = Backend(
    PythonBreadthFirst, PythonBestFirst, PythonTwoQueues, _shortest_paths, PythonDepthFirst
)
