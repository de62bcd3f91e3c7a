"""The table of an abstraction: the least cost from each of its states to a goal."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterable
from functools import partial
from itertools import islice
from math import inf
from operator import itemgetter
from typing import Any, TypeAlias, cast

from statesearch.backends import packed_backend_of
from statesearch.compiler.state_table import FORMAT, Fields, form_of
from statesearch.costs.arithmetic import for_users
from statesearch.errors import InvalidProblemError
from statesearch.heuristics.abstraction import Abstraction
from statesearch.heuristics.lazy_table import in_own_run
from statesearch.kernels.kernel import NumberingKernel
from statesearch.model.make_problem import make_problem
from statesearch.model.model import model_of
from statesearch.model.sampling import MOST_MOVES
from statesearch.problem import Cost
from statesearch.runs.run import Run
from statesearch.transforms.keys import over_keys

Table: TypeAlias = "bytearray | dict[Hashable, Cost]"  # the former is a `state_table`

_FINGERPRINT_STATES = 48
_FORM_AND_COST = itemgetter(0, 1)


def filled(abstraction: Abstraction, name: str) -> Table:
    """Search back from the goals. Failing that, list all moves from the start, and reverse them."""
    to_goals = abstraction.backward is None
    abstract = over_keys(abstraction.backward or abstraction.forward)
    uses = ("cost", "is_goal") if to_goals else ("cost",)
    table = in_own_run(partial(_fill, name, to_goals), abstract, name, "auto", uses)
    if table is None:
        raise InvalidProblemError(
            "no abstract state that the start leads to is a goal: give pattern_heuristic an"
            " is_goal that accepts the projection of every goal"
        )
    return table


def _fill(name: str, to_goals: bool, run: Run[Any]) -> Table | None:
    abstract = run.model
    if run.kernel is not None:
        kernel = cast("NumberingKernel[Any]", run.kernel)
        costs = packed_backend_of(run).costs_by_number(abstract.starts, to_goals=to_goals)
        if costs is None or (table := kernel.table(costs)) is not None:
            return costs and table
        numbered = run.watching(enumerate(array("d", costs)))
        pairs: Any = ((kernel.unpack(number), cost) for number, cost in numbered if cost >= 0)
    elif not to_goals:
        pairs = _settled(run)
    else:
        arrivals = _arrivals(run)
        if not (goals := list(filter(abstract.is_goal, run.watching(arrivals)))):
            return None
        reversed_problem = model_of(make_problem(starts=goals, moves=arrivals.__getitem__))
        known = in_own_run(lambda own: dict(_settled(own)), reversed_problem, name, "python")
        pairs = ((state, known.get(state, inf)) for state in run.watching(arrivals))
    identity = abstract.real.identity
    return {identity(abstract.origin.real_state(state)): for_users(cost) for state, cost in pairs}


def _settled(run: Run[Any]) -> Iterable[tuple[Any, Cost]]:
    tree = run.shortest_paths()
    tree.exhaust()
    return run.watching(tree.settled())


def _arrivals(run: Run[Any]) -> dict[Hashable, list[tuple[Any, Cost]]]:
    """Return, for each state that the starts lead to, the source and cost of each move to it."""
    arrivals: dict[Hashable, list[tuple[Any, Cost]]] = {s: [] for s in run.model.starts}
    states = list(arrivals)
    for state in states:  # the list grows as it is read
        for successor, cost in run.expand(state):
            if successor not in arrivals:
                states.append(successor)
            arrivals.setdefault(successor, []).append((state, cost))
    return arrivals


def fingerprint(abstraction: Abstraction, fields_of: Fields) -> str:
    """Describe the table's roots and the moves near them, in case they change under one name.

    A table that is filled backward does not depend on the start.
    """
    from hashlib import sha256

    abstract = abstraction.backward or abstraction.forward
    goals = abstraction.forward.goals

    def form(state: Any) -> bytes:
        return form_of(abstract.identity(state), fields_of)

    roots = {form(state): state for state in abstract.starts}
    facts: list[object] = [FORMAT, abstract is abstraction.forward, sorted(roots)]
    facts.append(sorted(set(map(form, goals()))) if goals else None)
    states, seen = [roots[own] for own in sorted(roots)], set(roots)
    for state in islice(states, _FINGERPRINT_STATES):  # the list grows as it is read
        moves = islice(abstract.moves_from(state), 100 * MOST_MOVES)
        listed = [(form(move.successor), move.cost, move.successor) for move in moves]
        listed.sort(key=_FORM_AND_COST)
        facts.append((bool(abstract.is_goal(state)), list(map(_FORM_AND_COST, listed))))
        for own, _, successor in listed:
            states += [successor] * (own not in seen)
            seen.add(own)
    return sha256(repr(facts).encode()).hexdigest()[:16]
