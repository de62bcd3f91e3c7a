"""Checks of the arguments with which an engine opens a primitive."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, get_args

from statesearch.costs.arithmetic import as_cost
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.primitives import TieBreak
from statesearch.problem import Cost, S, require_hashable
from statesearch.support.text import brief, choose_from

_GREATEST_WEIGHT = 1_000_000


def roots(
    model: Model[S], uses: Collection[str] | None, given: Iterable[S] | None, backward: bool
) -> Iterable[S]:
    """Return the roots that were given, or else the starts, or if `backward` the goals."""
    if backward:
        way_back(model)
        if uses is not None and "predecessors" not in uses:
            raise InputError("to search backward, an engine must list way_back in its needs")
    if given is None and backward and model.goals is None:
        raise UnsupportedProblemError(f"to search from the goals, give {model.title} goals()")
    if given is None:
        given = model.goals() if backward and model.goals else model.starts
    if not isinstance(given, Iterable):
        raise InputError(f"roots must be a collection of states, not {brief(given)}")
    return _as_states(model, given)


def way_back(model: Model[S]) -> Callable[[S], Iterable[S]]:
    """Return the problem's predecessors."""
    if model.predecessors is None:
        raise UnsupportedProblemError(
            f"to search backward, give {model.title} predecessors() or undirected = True"
        )
    return model.predecessors


def weights(given: Any) -> tuple[int, Cost, int]:
    """Return the weights of g, of the estimate ahead and of the estimate behind."""
    three = tuple(map(as_cost, given)) if isinstance(given, tuple | list) else ()
    if len(three) == 3 and all(w is not None and 0 <= w <= _GREATEST_WEIGHT for w in three):
        g, ahead, behind = three
        if isinstance(g, int) and ahead is not None and isinstance(behind, int):
            return g, ahead, behind
    raise InputError(
        f"weights must be three numbers from 0 to {_GREATEST_WEIGHT:,}, the first and last of"
        f" them ints, not {brief(given)}"
    )


def tie_break(given: TieBreak) -> TieBreak:
    """Return which of the states of equal priority comes first."""
    if given not in (choices := get_args(TieBreak)):
        raise InputError(f"tie_break cannot be {brief(given)} ({choose_from(str(given), choices)})")
    return given


def _as_states(model: Model[S], given: Iterable[S]) -> Iterator[S]:
    """With a key, a root may be one of the user's own states, which a search sees wrapped."""
    wrap = model.origin.inner_state
    wrapped = model.real.key and (type(wrap(model.real.start)), type(model.start))
    for root in given:
        require_hashable(state := wrap(root) if wrapped and type(root) not in wrapped else root)
        yield state
