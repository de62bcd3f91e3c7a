"""`make_problem`. Its keywords are the table of members, spelt out for editors to complete."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from statesearch.model.keywords import normalised, require_whole
from statesearch.model.model import Model, Origin
from statesearch.model.steps import Steps
from statesearch.problem import Cost, Problem

if TYPE_CHECKING:
    from statesearch.kernels.kernel import Kernel
    from statesearch.result import Result
    from statesearch.shape import Shape

T = TypeVar("T")  # a state, which with a key need not be hashable

_UNSET: Any = object()  # None may be a state


def make_problem(
    *,
    start: T = _UNSET,
    starts: Iterable[T] | None = None,
    successors: Callable[[T], Iterable[T]] | None = None,
    moves: Callable[[T], Iterable[Any]] | None = None,
    goal: T = _UNSET,
    goals: Iterable[T] | Callable[[], Iterable[T]] | None = None,
    is_goal: Callable[[T], bool] | None = None,
    key: Callable[[T], Hashable] | None = None,
    heuristic: Callable[[T], Cost] | None = None,
    admissible: bool = True,
    move_name: Callable[[T, T], str] | None = None,
    describe_move: Callable[[T, T], str] | None = None,
    picture: Callable[[T], Iterable[Shape]] | None = None,
    backdrop: Callable[[], Iterable[Shape]] | None = None,
    cost: Callable[[T, T], Cost] | None = None,
    heuristic_to_start: Callable[[T], Cost] | None = None,
    predecessors: Callable[[T], Iterable[T]] | None = None,
    undirected: bool = False,
    steps: Steps | None = None,
    bound: int | None = None,
    solvable: bool | None = None,
    kernel: Callable[[], Kernel[Any] | None] | None = None,
    preferred_engines: Sequence[str] = (),
    starting_at: Callable[[T], Problem[Any]] | None = None,
    advice: Callable[[Result[Any]], str | None] | None = None,
) -> Problem[Any]:
    """Return a problem made of functions.

    Give `start` or `starts`; `successors`, or `moves` that give `(successor, cost)` or
    `(successor, cost, action)`; and, for `solve`, one of `goal`, `goals` and `is_goal`.

    >>> import statesearch
    >>> problem = make_problem(start=1, goal=100, successors=lambda n: (n + 1, 2 * n))
    >>> statesearch.solve(problem).cost
    8
    """
    keywords = {name: value for name, value in locals().items() if value is not _UNSET}
    given = normalised(keywords, "make_problem")
    require_whole(given, "make_problem")
    return Model(given, Origin())
