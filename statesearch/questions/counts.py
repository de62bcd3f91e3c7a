"""Counting and listing cheapest solutions, and the states on them.

Every walk through the graph of shortest paths is a solution. So counting is a sum over its moves,
and listing never backs out of a dead end. A problem with `steps` is searched by them, since
several runs of steps may make one long move, and the long moves may leave solutions out.
"""

from collections.abc import Callable, Collection, Iterator, Set
from itertools import chain, islice
from typing import Any, TypeVar

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.claims.answers import proof_of_bound, search_without_projections
from statesearch.claims.claim import Claim, Promise
from statesearch.claims.gate import earned_by, has_own_kernel, uphold, vet_states
from statesearch.claims.replay import follow, replay
from statesearch.costs.arithmetic import for_users, format_cost
from statesearch.errors import StoppedError, UnsupportedProblemError
from statesearch.limits import Limits
from statesearch.model.model import Model, model_of
from statesearch.problem import Cost, Problem, S
from statesearch.progress import Progress
from statesearch.questions.shortest_path_graph import ShortestPathGraph, find_graph
from statesearch.runs.run import Run
from statesearch.solving.engine_choice import require_goal
from statesearch.support.text import brief
from statesearch.transforms.keys import over_keys
from statesearch.transforms.steps import by_steps
from statesearch.views.reports import describe_reason

T = TypeVar("T")

# With a key, each path's real states come from the rules, which may change once the call returns.
_STEPS_MADE_AT_ONCE = 20_000


def count_solutions(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> int:
    """Return the number of cheapest solutions, 0 if there is none.

    Solutions differ if their states do. A limit raises `StoppedError`.

    >>> from statesearch import make_problem
    >>> count_solutions(make_problem(start=0, goal=4, successors=lambda n: (n + 1, n + 3)))
    2
    """
    return cost_and_count(problem, backend, limits, on_progress)[1]


def all_solutions(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Iterator[tuple[S, ...]]:
    """Search now, then give the path of each cheapest solution only as it is asked for.

    A limit on the search raises `StoppedError`.
    """

    def work(run: Run[Any], graph: ShortestPathGraph[Any]) -> Iterator[tuple[S, ...]]:
        if run.abilities.cost is not None:
            _count(run, graph)  # which refuses a cycle
        moves = {state: list(graph.onward(state)) for state in run.watching(graph.states)}
        walks = _walks(graph._replace(onward=moves.__getitem__))
        if run.model.real.key is None:
            return walks
        paths = (follow(run, walk).states for walk in walks)
        return chain(list(islice(paths, _STEPS_MADE_AT_ONCE // (len(moves) + 1) + 1)), paths)

    return _in_graph(work, problem, backend, limits, on_progress)


def solution_states(
    problem: Problem[S],
    *,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Set[S]:
    """Return every state that is on some cheapest path. A limit raises `StoppedError`.

    >>> from statesearch import make_problem
    >>> sorted(solution_states(make_problem(start=0, goal=4, successors=lambda n: (n + 1, n + 3))))
    [0, 1, 3, 4]
    """
    real = by_steps(model_of(problem))
    states = _in_graph(lambda _, graph: graph.states, real, backend, limits, on_progress)
    return frozenset(states) if real.key is None else _KeyedSet(over_keys(real), states)


def cost_and_count(
    problem: Problem[S],
    backend: str,
    limits: Limits | None,
    on_progress: Callable[[Progress], None] | None,
) -> tuple[Cost | None, int]:
    """Return the least cost, or None, and the number of solutions of that cost."""

    def work(run: Run[Any], graph: ShortestPathGraph[Any]) -> tuple[Cost | None, int]:
        return for_users(graph.cost) if graph.ends else None, _count(run, graph)

    return _in_graph(work, problem, backend, limits, on_progress)


def _in_graph(
    work: Callable[[Run[Any], ShortestPathGraph[Any]], T],
    problem: Problem[S],
    backend: str,
    limits: Limits | None,
    on_progress: Callable[[Progress], None] | None,
) -> T:
    require_goal(model := by_steps(model_of(problem)))

    def search(run: Run[Any]) -> T:
        vet_states(run)
        graph = find_graph(run)
        if not graph.ends and Promise.HEURISTIC in _promises(run):
            search_without_projections(run)
        answer, allowance = work(run, graph), earned_by(run)
        is_replayed = graph.ends and allowance.demands_replay(has_own_kernel(run))
        walk = replay(run, _a_walk(graph), graph.cost, allowance) if is_replayed else None
        uphold(run, Claim(_promises(run), graph.cost, walk=walk), allowance)
        return answer

    ending = run_search(
        search,
        over_keys(model),
        Budget(limits, on_progress),
        activity="counting",
        backend=backend,
        uses=("is_goal", "cost", "heuristic" if model.cost else "predecessors"),
    )
    if (stop := ending.stop) is not None:
        run = ending.run
        bound = format_cost(proof_of_bound(run, _promises(run), stop.reason, earned_by(run)).bound)
        least = f"costs at least {bound}" if model.cost else f"has at least {bound} moves"
        message = stop.explanation or f"counting {describe_reason(stop.reason)}"
        raise StoppedError(f"{message}; any solution {least}", stop.reason)
    return ending.value_or_stop()


def _promises(run: Run[Any]) -> set[Promise]:
    """Return what the graph of shortest paths relies on."""
    if run.model.solvable is False:
        return {Promise.UNSOLVABILITY}
    promises = {Promise.COSTS, Promise.GOAL, Promise.SAME_RULES}
    if run.witness.looked_back:
        promises |= {Promise.WAY_BACK, Promise.LISTED_GOALS}
    if run.abilities.heuristic and run.model.admissible:
        promises.add(Promise.HEURISTIC)
    return promises


def _a_walk(graph: ShortestPathGraph[S]) -> list[S]:
    """Return one path, depth first. Should none reach an end, return a path that does not."""
    path, seen = graph.starts[:1], set(graph.starts[:1])
    while path and path[-1] not in graph.ends:
        if fresh := [other for other in graph.onward(path[-1]) if other not in seen]:
            seen.add(fresh[0])
            path.append(fresh[0])
        else:
            path.pop()
    return path or graph.starts[:1]


def _count(run: Run[S], graph: ShortestPathGraph[S]) -> int:
    """Count the walks from each state, depth first, so that a cycle shows."""
    ways: dict[S, int] = {}
    on_path: dict[S, list[S]] = {}
    pending = list(graph.starts)
    for _ in run.watching(iter(pending.__len__, 0)):
        state = pending[-1]
        if state in ways:
            pending.pop()
        elif state in on_path:
            ways[state] = (state in graph.ends) + sum(map(ways.__getitem__, on_path.pop(state)))
        else:
            onward = on_path[state] = list(graph.onward(state))
            if not on_path.keys().isdisjoint(onward):
                raise UnsupportedProblemError(
                    f"there is no end to the cheapest solutions: {brief(state)} is on a cycle"
                    " that costs nothing (solution_states still gives their states)"
                )
            pending += onward
    return sum(ways[start] for start in graph.starts)


def _walks(graph: ShortestPathGraph[S]) -> Iterator[tuple[S, ...]]:
    path: list[S] = []
    pending = [(0, start) for start in reversed(graph.starts)]
    while pending:
        depth, state = pending.pop()
        path[depth:] = [state]
        if state in graph.ends:
            yield tuple(path)
        pending += ((depth + 1, successor) for successor in reversed(list(graph.onward(state))))


class _KeyedSet(Set[Any]):
    """One state for each key. Any other state with one of those keys is a member too."""

    def __init__(self, model: Model[Any], states: Collection[Any]) -> None:
        self._model, self._states = model, frozenset(states)

    @classmethod
    def _from_iterable(cls, states: Any) -> Any:
        return frozenset(states)

    def __contains__(self, state: object) -> bool:
        return self._model.origin.inner_state(state) in self._states

    def __iter__(self) -> Iterator[Any]:
        return map(self._model.origin.real_state, self._states)

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}"
