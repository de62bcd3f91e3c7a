"""`pattern_heuristic`: a table of distances, from one function that forgets part of a state."""

from collections.abc import Callable, Hashable
from functools import cache
from math import inf
from typing import Any

from statesearch.compiler.state_table import FORMAT, NotStorableError, look_up, packed
from statesearch.heuristics.abstraction import Abstraction, Function, Price, has_way_back
from statesearch.heuristics.distance_table import Table, filled
from statesearch.heuristics.lazy_table import LazyTable, rules_of
from statesearch.heuristics.lost_goals import look_for_lost_goals
from statesearch.kernels.kernel import PLAIN_FORMS
from statesearch.model.model import model_of, read
from statesearch.problem import Cost, Problem, S
from statesearch.runs.run import current_run
from statesearch.support.notices import notice
from statesearch.support.text import brief

_MOST_REMEMBERED = 50_000


def pattern_heuristic(
    problem: Problem[S],
    project: Callable[[S], S],
    *,
    is_goal: Callable[[S], bool] | None = None,
    cost: Callable[[S, S], Cost] | None = None,
    cache_key: str | None = None,
) -> Callable[[S], Cost]:
    """Return a heuristic: the least cost to a goal once `project` has forgotten part of a state.

    The problem's own rules run on what is left. Every move must keep an image there that costs no
    more, and every goal must stay one. A small problem is tested whole, and any other on a sample.

    The abstract goals are the projected goals if the problem lists them, and otherwise those that
    `is_goal` or the problem's own test accepts. `cost` prices the abstract moves. The table is
    built when it is first read, and again if the rules or their world change. With a `cache_key`,
    which is its name there, it is kept on disk.

    >>> from statesearch import make_problem
    >>> def steps(at):
    ...     return [((at[0] + 1) % 9, at[1]), (at[0], (at[1] + 1) % 9)]
    >>> torus = make_problem(start=(0, 0), goal=(4, 7), successors=steps)
    >>> pattern_heuristic(torus, lambda at: (at[0], 0))((1, 5))
    3
    """
    heuristic = PatternHeuristic(problem, project, is_goal, cost, cache_key)
    heuristic.abstraction()  # which tests the projection
    return heuristic


class PatternHeuristic(LazyTable[Table]):
    """No move leads out of the table, and it says nothing of the states that it lacks."""

    _remembered: dict[Hashable, Cost]

    def __init__(
        self,
        problem: Problem[Any],
        project: Function,
        is_goal: Function | None,
        cost: Price | None,
        cache_key: str | None,
    ) -> None:
        self._problem, self._project, self._is_goal, self._cost = problem, project, is_goal, cost
        self._cache_name, self._key = cache_key, read(problem).key
        self._begin_empty()

    def __call__(self, state: Any, /) -> Cost:
        table, identity = self._read(), self._identity(state)
        if isinstance(table, dict):
            return table.get(identity, 0)
        if (estimate := self._remembered.get(identity)) is None:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered = {}
            estimate = self._remembered[identity] = _cost_in(table, identity) or 0
        return estimate

    def abstraction(self) -> Abstraction:
        """Return the abstract problem of the world as it now is."""
        return Abstraction(model_of(self._problem), self._project, self._is_goal, self._cost)

    def _identity(self, state: Any) -> Hashable:
        abstract: Hashable = self._project(state)
        return abstract if self._key is None else self._key(abstract)

    def _begin_empty(self) -> None:
        super()._begin_empty()
        self._remembered = {}

    def _plain_form(self) -> Callable[[Any], Cost]:
        table, project, key = self._read(), self._project, self._key

        def identity(state: Any) -> Any:
            return project(state) if key is None else key(project(state))

        def estimate(state: Any) -> Cost:
            found = look_up(table, identity(state), _compared_fields)  # type: ignore[arg-type]
            return 0 if found is None else found

        if isinstance(table, dict):
            return lambda state: table.get(identity(state), 0)
        return estimate

    def _sources(self) -> list[object]:
        real = read(self._problem)
        rules = rules_of(real, with_starts=not has_way_back(real))
        return [FORMAT, *rules, self._project, self._is_goal, self._cost]

    def _replace(self, old: Table, new: Table) -> Table:
        self._remembered = {}
        return new

    def _make(self, fingerprint: str | None) -> Table:
        real = read(self._problem)
        self._key = real.key
        build = cache(self._build)
        if self._cache_name is None or fingerprint is None:
            return build()
        from statesearch.heuristics.cache import cached_table

        try:
            table = cached_table(self._cache_name, fingerprint, None, lambda: _packed(build()))
        except NotStorableError as error:
            notice(f"{self._name} is not cached, as {brief(error.args[0])} cannot be stored")
            return build()
        has_starts = all(_cost_in(table, self._identity(s)) is not None for s in real.starts)
        return table if has_starts else build()

    def _build(self) -> Table:
        abstraction = self.abstraction()
        table = filled(abstraction, self._name)
        costs = (_cost_in(table, self._identity(start)) for start in abstraction.real.starts)
        if abstraction.real.goals is None and all(cost == inf for cost in costs):
            look_for_lost_goals(abstraction, has_own_test=self._is_goal is not None)
        return table


def _cost_in(table: Table, identity: Hashable) -> Cost | None:
    if isinstance(table, dict):
        return table.get(identity)
    return look_up(table, identity, _compared_fields)


def _packed(table: Table) -> bytearray:
    if isinstance(table, bytearray):
        return table
    run = current_run.get()
    return packed(table, _compared_fields, run.watching if run else iter)


def _compared_fields(instance: Any) -> list[Any] | None:
    """Return the fields of a dataclass or the like that its `==` looks at."""
    layout = _layout_by_fields(instance.__class__)
    if layout is None or (values := layout.values_of(instance)) is None:
        return None
    return [value for place, value in enumerate(values) if layout.compared >> place & 1]


@cache
def _layout_by_fields(cls: type) -> Any:
    try:
        from statesearch.compiler.layouts import BY_FIELDS, Layout

        layout = Layout(cls, 0)
    except (ImportError, ValueError):
        return None
    return layout if layout.equality == BY_FIELDS else None


PLAIN_FORMS[PatternHeuristic] = PatternHeuristic._plain_form
