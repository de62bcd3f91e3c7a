"""`replace`: a problem with some of its members changed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from statesearch.model.equality import classes_without_equality, parts_of
from statesearch.model.keywords import normalised, require_whole
from statesearch.model.members import ANY_CHANGE, MEMBERS
from statesearch.model.model import Model, Origin, read
from statesearch.model.moves import MoveReader
from statesearch.problem import Cost, Problem
from statesearch.support.text import brief, choose_from


def replace(problem: Problem[Any], /, **changes: Any) -> Problem[Any]:
    """Return `problem` with some of `make_problem`'s keywords changed.

    Whatever a change could make untrue is dropped, unless the same call gives it again.

    >>> import statesearch
    >>> problem = statesearch.make_problem(start=1, goal=100, successors=lambda n: (n + 1, 2 * n))
    >>> statesearch.solve(replace(problem, start=25)).cost
    2
    """
    for name in changes.keys() - MEMBERS.keys():
        raise TypeError(f"replace has no keyword {brief(name)} ({choose_from(name, MEMBERS)})")
    model, parts = read(problem), {MEMBERS[name].part or name for name in changes}
    given, kept = normalised(changes, "replace"), _kept(model.given, parts)
    if model.key and "key" not in kept and "key" not in parts:
        is_matched_by_key = "goals" in given and parts.isdisjoint(("moves", "cost"))
        if _needs_key(model) or (is_matched_by_key and _key_leaves_parts_out(model)):
            kept["key"] = model.key
        elif kept.pop("goals", None) is not None:  # they stood for every state with their keys
            kept["is_goal"] = model.is_goal
    if "cost" in parts and "moves" in kept:
        given |= _repriced(kept.pop("moves"), given.pop("cost", None))
    if "kernel" in kept:
        from statesearch.transforms.kernels import adapted_kernel

        kept["kernel"] = partial(adapted_kernel, kept["kernel"], parts, lambda: replaced)
    require_whole(kept | given, "the changed problem")
    is_same_puzzle = parts.isdisjoint(("start", "moves", "goal", "cost"))
    origin = Origin(
        model.origin.source if is_same_puzzle else None,  # for its other members
        counts_moves="cost" in parts or (model.origin.counts_moves and "moves" not in parts),
    )
    replaced: Model[Any] = Model(kept | given, origin)
    return replaced


def _kept(given: Mapping[str, Any], parts: set[str]) -> dict[str, Any]:
    """Return the members that stay true when these parts change."""
    changed = parts | {ANY_CHANGE}
    stays = {
        name
        for name in given
        if changed.isdisjoint((MEMBERS[name].part or name, *MEMBERS[name].dropped_by))
    }

    def has_lost_its_subject(name: str) -> bool:
        subjects = given.keys() & MEMBERS[name].qualifies
        return bool(subjects) and stays.isdisjoint(subjects)

    return {name: given[name] for name in stays if not has_lost_its_subject(name)}


def _needs_key(model: Model[Any]) -> bool:
    """Say whether the states could not be told apart without their key."""
    try:
        hash(model.start)
    except TypeError:
        return True
    return bool(classes_without_equality([model.start]))


def _key_leaves_parts_out(model: Model[Any]) -> bool:
    """Say whether the key is the same whatever some part of the start is. No goal can name that."""
    start, parts = model.start, parts_of(model.start)
    for place in range(len(parts)):
        others = [*parts[:place], object(), *parts[place + 1 :]]
        with suppress(Exception):  # the key reads that part, or the class refuses it
            changed = tuple(others) if type(start) is tuple else type(start)(*others)
            if model.identity(changed) == model.identity(start):
                return True
    return False


def _repriced(
    moves: Callable[[Any], Any], cost: Callable[[Any, Any], Cost] | None
) -> dict[str, Any]:
    """Return the members for the same moves and actions at other costs."""
    if cost is None:
        return {"successors": MoveReader(moves).successors}

    def repriced(state: Any) -> Iterator[tuple[Any, ...]]:
        given = moves(state)
        if isinstance(given, Mapping):
            yield from ((successor, cost(state, successor)) for successor in given)
        else:
            yield from ((move[0], cost(state, move[0]), *move[2:]) for move in given)

    return {"moves": repriced}
