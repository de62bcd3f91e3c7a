"""`trace`: a search's expansions, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

import attrs

from statesearch.claims.allowance import Allowance
from statesearch.costs.arithmetic import for_users
from statesearch.errors import InputError
from statesearch.limits import Limits, checked_limits
from statesearch.model.model import model_of
from statesearch.model.moves import VIRTUAL_START
from statesearch.problem import Cost, Problem, S
from statesearch.progress import Progress
from statesearch.registry.registry import Registry
from statesearch.result import Result
from statesearch.runs.engine import Engine
from statesearch.runs.recording import Node, Recording
from statesearch.runs.run import Run
from statesearch.solving.engine_choice import is_auto
from statesearch.solving.results import Finding, find
from statesearch.solving.solve import solve_with
from statesearch.support.text import counted
from statesearch.transforms.replace import replace
from statesearch.views.pages.watch.exploration import Exploration

if TYPE_CHECKING:
    from statesearch.views.show import Shown

DEFAULT_EXPANSIONS = 100_000


@attrs.frozen(kw_only=True)
class Step(Generic[S]):
    """One expansion. `parent` is None at a root, and `h` if the search has no heuristic.

    If the step is `backward`, `g` is the cost to a goal, and `h` estimates that from the start.
    """

    state: S
    parent: S | None
    g: Cost
    h: Cost | None
    backward: bool


class Trace(Generic[S]):
    """A search's `steps` and its `result`. A notebook shows it as a page with a slider."""

    def __init__(self, exploration: Exploration) -> None:
        self._exploration = exploration
        self.result: Result[S] = exploration.result
        # The rules may change once the call has returned.
        self._estimates = list(map(exploration.estimate, exploration.recording.expansions))

    @cached_property
    def steps(self) -> tuple[Step[S], ...]:
        """One step for each expansion, in order."""
        expansions = self._exploration.recording.expansions
        return tuple(
            Step(
                state=node.state,
                parent=node.parent.state if node.parent else None,
                g=for_users(node.g),
                h=estimate,
                backward=node.backward,
            )
            for node, estimate in zip(expansions, self._estimates, strict=True)
        )

    def beside(self, *others: Trace[S]) -> Shown:
        """Return what a notebook shows as this search and the others, under one slider."""
        from statesearch.views.pages.watch.page import watch_frame
        from statesearch.views.show import Shown

        if not all(isinstance(other, Trace) for other in others):
            raise InputError("beside takes traces, as in trace(p, 'bfs').beside(trace(p, 'astar'))")
        traces = (self, *others)
        frame = watch_frame([one._exploration for one in traces])
        return Shown("\n".join(map(repr, traces)), frame)

    def __repr__(self) -> str:
        steps = counted(len(self._exploration.recording.expansions), "step")
        return f"<Trace of {self.result.stats.engine}: {steps}, {self.result.status.value}>"

    def _repr_html_(self) -> str:
        return self.beside()._repr_html_()


def trace(
    problem: Problem[S],
    engine: str | Engine = "auto",
    *,
    limits: Limits | None = None,
    registry: Registry | None = None,
) -> Trace[S]:
    """Solve a problem on the Python backend, and keep each expansion.

    The search stops after 100,000 expansions, unless `limits` gives another number.

    >>> from statesearch import make_problem
    >>> doubling = make_problem(start=1, goal=6, successors=lambda n: (n + 1, 2 * n))
    >>> [(step.state, step.g) for step in trace(doubling, "bfs").steps]
    [(1, 0), (2, 1), (3, 2)]
    """
    return Trace(explore(problem, engine, limits, registry))


def explore(
    problem: Problem[Any],
    engine: str | Engine,
    limits: Limits | None,
    registry: Registry | None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Exploration:
    """Search, and return the tree in the problem's own states."""
    limits = checked_limits(limits)
    if limits.expansions is None:
        limits = attrs.evolve(limits, expansions=DEFAULT_EXPANSIONS)
    recording, searched, is_informed = Recording(), model_of(problem), True

    def recorded(chosen: Engine, run: Run[Any], allowance: Allowance) -> Finding:
        nonlocal searched, is_informed
        searched, run.recording = run.model, recording
        is_informed = chosen.uses_heuristic
        _record_engines_calls(run, recording)
        return find(chosen, run, allowance)

    result = solve_with(
        recorded, problem, engine, "python", limits, None, True, on_progress, registry
    )
    if is_auto(engine) and searched.preferred_engines and result.length and not recording.nodes:
        searching = replace(problem, preferred_engines=())  # a formula leaves nothing to see
        return explore(searching, engine, limits, registry, on_progress)
    real = _without_virtual_start(recording, searched.origin.added_cost)
    for node in real.nodes:
        node.state = searched.origin.real_state(node.state)
    return Exploration(searched.real, real, result, is_informed)


def _record_engines_calls(run: Run[Any], recording: Recording) -> None:
    """The primitives record themselves. Watch the other ways in which an engine can expand."""
    cost, expand = run.model.cost_of, run.expand
    recorders = [recording.recorder(run.model, backward) for backward in (False, True)]
    successors = recorders[False].watching(
        run.problem.successors, lambda state, other: (other, cost(state, other))
    )
    run.problem = _WithSuccessors(run.problem, lambda state: list(successors(state)))
    if run.abilities.predecessors is not None:
        predecessors = recorders[True].watching(
            run.abilities.predecessors, lambda state, other: (other, cost(other, state))
        )
        run.abilities.predecessors = lambda state: list(predecessors(state))

    def recorded_expand(state: Any, *, backward: bool = False) -> list[tuple[Any, Cost]]:
        moves = expand(state, backward=backward)
        return list(recorders[backward].watching(lambda _: moves, lambda _, move: move)(state))

    vars(run)["expand"] = recorded_expand


class _WithSuccessors:
    """A problem with other `successors`, which still passes for one of its own class."""

    def __init__(self, problem: Problem[Any], successors: Callable[[Any], Iterable[Any]]) -> None:
        self._watched, self.successors = problem, successors

    def __getattribute__(self, name: str) -> Any:
        own = object.__getattribute__(self, "__dict__")
        return own[name] if name in own else getattr(own["_watched"], name)


def _without_virtual_start(recording: Recording, added_cost: Cost) -> Recording:
    """Take off the one start that an engine may be given in place of several."""
    nodes = [node for node in recording.nodes if node.state is not VIRTUAL_START]
    if len(nodes) == len(recording.nodes):
        return recording
    expansions: list[Node] = []
    times = [0]
    for node in recording.expansions:
        if node.state is not VIRTUAL_START:
            expansions.append(node)
        times.append(len(expansions))
    for node in nodes:
        if node.parent and node.parent.state is VIRTUAL_START:
            node.parent = None
        node.g -= 0 if node.backward else added_cost
        node.reached, node.expanded = times[node.reached], node.expanded and times[node.expanded]
    return Recording(nodes, expansions)
