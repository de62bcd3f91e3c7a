"""`pattern_heuristic`: a table of distances, from one function that forgets part of a state."""

from collections.abc import Callable, Hashable
from functools import cache
from math import inf
from typing import Any

from statesearch.compiler.state_table import NotStorableError, look_up, packed
from statesearch.heuristics.abstraction import Abstraction
from statesearch.heuristics.distance_table import Table, filled, fingerprint
from statesearch.heuristics.lazy_table import LazyTable
from statesearch.kernels.kernel import PLAIN_FORMS
from statesearch.model.model import model_of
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
    more, and every goal must stay one. A sample of moves is tested, which is no proof.

    The abstract goals are the projected goals if the problem lists them, and otherwise those that
    `is_goal` or the problem's own test accepts. `cost` prices the abstract moves. The table is
    built when it is first read. With a `cache_key`, which must name everything that the table
    depends on, it is kept on disk.

    >>> from statesearch import make_problem
    >>> def steps(at):
    ...     return [((at[0] + 1) % 9, at[1]), (at[0], (at[1] + 1) % 9)]
    >>> torus = make_problem(start=(0, 0), goal=(4, 7), successors=steps)
    >>> pattern_heuristic(torus, lambda at: (at[0], 0))((1, 5))
    3
    """
    return PatternHeuristic(Abstraction(model_of(problem), project, is_goal, cost), cache_key)


class PatternHeuristic(LazyTable[Table]):
    """A table that was filled backward has every state that can reach a goal. One that was filled
    from the start says nothing of the states that it lacks.
    """

    _remembered: dict[Hashable, Cost]

    def __init__(self, abstraction: Abstraction, cache_key: str | None) -> None:
        self.abstraction, self._cache_name = abstraction, cache_key
        self._default: Cost = inf if abstraction.backward else 0
        self._begin_empty()

    def __call__(self, state: Any, /) -> Cost:
        table, identity = self._read(), self.abstraction.identity(state)
        if isinstance(table, dict):
            return table.get(identity, self._default)
        if (estimate := self._remembered.get(identity)) is None:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered = {}
            found = look_up(table, identity, _compared_fields)
            estimate = self._remembered[identity] = self._default if found is None else found
        return estimate

    def _begin_empty(self) -> None:
        super()._begin_empty()
        self._remembered = {}

    def _plain_form(self) -> Callable[[Any], Cost]:
        table, default = self._read(), self._default
        project, key = self.abstraction.project, self.abstraction.real.key

        def identity(state: Any) -> Any:
            return project(state) if key is None else key(project(state))

        def estimate(state: Any) -> Cost:
            found = look_up(table, identity(state), _compared_fields)  # type: ignore[arg-type]
            return default if found is None else found

        if isinstance(table, dict):
            return lambda state: table.get(identity(state), default)
        return estimate

    def _make(self) -> Table:
        name, table = self._cache_name or "a pattern's table", None

        def build() -> bytearray:
            nonlocal table
            table, run = filled(self.abstraction, name), current_run.get()
            if isinstance(table, dict):
                return packed(table, _compared_fields, run.watching if run else iter)
            return table

        if self._cache_name is not None:
            from statesearch.heuristics.cache import cached_table

            try:
                sign = fingerprint(self.abstraction, _compared_fields)
                return cached_table(self._cache_name, sign, None, build)
            except NotStorableError as error:
                notice(f"{name} is not cached, as {brief(error.args[0])} cannot be stored")
        return table or filled(self.abstraction, name)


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
