"""`distances`: the least cost to every state that can be reached."""

from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from itertools import islice
from math import inf
from typing import Any, Generic

from statesearch.backends.run_search import run_search
from statesearch.budgets.budget import Budget
from statesearch.claims.claim import Claim, Promise
from statesearch.claims.gate import earned_by, uphold, vet_states
from statesearch.claims.replay import follow
from statesearch.costs.arithmetic import for_users
from statesearch.errors import UnsupportedProblemError
from statesearch.limits import Limits
from statesearch.model.model import model_of
from statesearch.primitives import ShortestPaths
from statesearch.problem import Cost, Problem, S
from statesearch.progress import Progress
from statesearch.runs.engine import unmet_need
from statesearch.runs.run import Run
from statesearch.support.notices import notice
from statesearch.support.text import brief, counted
from statesearch.transforms.keys import over_keys


class Distances(Mapping[S, Cost], Generic[S]):
    """A read-only mapping from each state to its least cost.

    `complete` is false if a limit stopped the search. Even then, every cost here is final.
    """

    def __init__(
        self, run: Run[Any], tree: ShortestPaths[Any] | None, backward: bool, complete: bool
    ) -> None:
        self.complete = complete
        self._run, self._tree, self._backward = run, tree, backward

    def __getitem__(self, state: S) -> Cost:
        inner = self._run.model.origin.inner_state(state)
        if self._tree is None or (cost := self._tree.settled_cost(inner)) is None:
            raise KeyError(state)
        return cost if type(cost) is int else for_users(cost)

    def __iter__(self) -> Iterator[S]:
        return (state for state, _ in self.items())

    def __len__(self) -> int:
        return 0 if self._tree is None else self._tree.settled_count()

    def items(self) -> ItemsView[S, Cost]:
        return _Items(self)

    def values(self) -> ValuesView[Cost]:
        return _Values(self)

    def path_to(self, state: S) -> tuple[S, ...]:
        """Return a cheapest path from a start to `state`; if backward, from `state` to a goal."""
        if self._tree is None or state not in self:
            raise KeyError(state)
        path = self._tree.path_to(self._run.model.origin.inner_state(state))
        path = path[::-1] if self._backward else path
        if self._run.model.real.key is None:
            return tuple(path)
        return follow(self._run, path, [state] if self._backward else None).states

    def __repr__(self) -> str:
        shown = [f"{brief(state, 40)}: {cost}" for state, cost in islice(self.items(), 5)]
        listed = ", ".join([*shown, *["..."] * (len(self) > len(shown))])
        size = counted(len(self), "state") + ("" if self.complete else ", incomplete")
        return f"<Distances of {size}: {{{listed}}}>"

    def _settled(self) -> Iterator[tuple[S, Cost]]:
        settled = iter(()) if self._tree is None else self._tree.settled()
        model = self._run.model
        if model.real.key is None and model.cost is None:
            return settled
        return ((model.origin.real_state(state), for_users(cost)) for state, cost in settled)


class _Items(ItemsView[Any, Cost]):
    """These views read the search in order, where the usual ones would look each state up."""

    _mapping: Distances[Any]

    def __iter__(self) -> Iterator[tuple[Any, Cost]]:
        return self._mapping._settled()


class _Values(ValuesView[Cost]):
    _mapping: Distances[Any]

    def __iter__(self) -> Iterator[Cost]:
        return (cost for _, cost in self._mapping._settled())


def distances(
    problem: Problem[S],
    *,
    max_cost: Cost | None = None,
    backward: bool = False,
    backend: str = "auto",
    limits: Limits | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Distances[S]:
    """Return the least cost from the starts to each state, or if `backward` from it to a goal.

    States that cost more than `max_cost` are left out. Forward, the problem needs no goal.

    >>> from statesearch import make_problem
    >>> doubling = make_problem(start=1, successors=lambda n: (n + 1, 2 * n))
    >>> dict(distances(doubling, max_cost=2))
    {1: 0, 2: 1, 3: 2, 4: 2}
    """
    model = over_keys(model_of(problem))
    needs = ["way_back"] if backward else []
    if objection := unmet_need(needs, model):
        raise UnsupportedProblemError(f"distances {objection}")
    tree: ShortestPaths[Any] | None = None

    def search(run: Run[Any]) -> None:
        nonlocal tree
        tree = None
        vet_states(run)
        tree = run.shortest_paths(backward=backward)
        tree.exhaust()

    run, _, stop = run_search(
        search,
        model,
        Budget(limits, on_progress),
        activity="distances",
        backend=backend,
        uses=("cost", "predecessors") if backward else ("cost",),
        max_cost=max_cost,
    )
    promises = {Promise.COSTS, *[Promise.WAY_BACK, Promise.LISTED_GOALS] * backward}
    reach = inf if backward else run.max_cost
    most = run.expanded if stop else inf
    uphold(run, Claim(promises, reach, most_states=most), earned_by(run))
    if stop is not None and stop.explanation:
        notice(stop.explanation)
    return Distances(run, tree, backward, complete=stop is None)
