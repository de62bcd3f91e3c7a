"""Asking a problem for a state's neighbours, and explaining what is wrong with them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Reversible, Sequence
from functools import partial
from itertools import islice, repeat
from typing import Any, Generic

from statesearch.errors import InvalidProblemError
from statesearch.model.moves import no_neighbours
from statesearch.problem import S, require_hashable
from statesearch.runs.run import ITEMS_PER_CHECK, Run
from statesearch.runs.witness import MOST_MOVES
from statesearch.support.text import brief

_IMMUTABLE = (int, str, bytes, tuple, frozenset, float, complex)


def next_batch(run: Run[S]) -> int:
    """Tick, and return how many states to expand: few, since the rules may suddenly slow down."""
    return min(run.tick(), 128)


class Neighbours(Generic[S]):
    """The problem's `successors`, or its `predecessors`."""

    def __init__(self, run: Run[S], backward: bool, reopens: bool = True) -> None:
        given = run.model.predecessors if backward else run.model.successors
        assert given is not None
        self.of: Callable[[S], Iterable[S]] = given
        self._cost, self._backward = run.abilities.cost, backward
        self._moves = None if backward and not run.abilities.undirected else run.model.move_reader
        self._witness = run.witness
        recording = run.recording
        self._recorder = recording.recorder(run.model, backward, reopens) if recording else None

    def for_batch(self) -> Callable[[S], Iterable[S]]:
        """Return the function for the next batch. The first calls are watched."""
        if self._recorder is None:
            return self._next_neighbours()
        return self._recorder.watching(self._next_neighbours(), lambda _, other: (other, 1))

    def witnessed(self, state: S) -> Iterable[S]:
        """Give a state's neighbours in a pass that is no expansion, and so is not traced."""
        return self._next_neighbours()(state)

    def moves_for_batch(
        self, path: Reversible[S] | None = None
    ) -> Callable[[S], Iterable[Sequence[Any]]]:
        """Return likewise a function that gives moves: each a neighbour, then an unchecked cost.

        A depth-first search gives its `path`, so that a trace can tell each state's parent.
        """
        return self._recorded(self._next_moves(), path)

    def steps_for_batch(
        self, path: Reversible[S] | None = None
    ) -> Callable[[S], Iterable[Sequence[Any]]]:
        """Return likewise a function that gives moves which cost 1, whatever the problem says."""
        neighbours = self._next_neighbours()
        return self._recorded(lambda state: zip(neighbours(state), repeat(1)), path)

    def _recorded(
        self, moves: Callable[[S], Iterable[Sequence[Any]]], path: Reversible[S] | None
    ) -> Callable[[S], Iterable[Sequence[Any]]]:
        if self._recorder is None:
            return moves
        return self._recorder.watching(moves, lambda _, move: move, path)

    def _next_neighbours(self) -> Callable[[S], Iterable[S]]:
        return self.of if self._witness.is_full else partial(self._watched, self.of, False)

    def _next_moves(self) -> Callable[[S], Iterable[Sequence[Any]]]:
        if self._witness.is_full:
            return self._moves.unchecked if self._moves else self._priced()
        return partial(self._watched, self._moves.checked if self._moves else self._priced(), True)

    def _priced(self) -> Callable[[S], Iterable[Sequence[Any]]]:
        neighbours, cost = self.of, self._cost
        if cost is None:
            return lambda state: zip(neighbours(state), repeat(1))
        if self._backward:
            return lambda state: ((other, cost(other, state)) for other in neighbours(state))
        return lambda state: ((other, cost(state, other)) for other in neighbours(state))

    def diagnose(self, state: S) -> None:
        """After an error in expanding `state`, say so if its neighbours are the cause."""
        given = self.of(state)
        if not isinstance(given, Iterable):
            raise no_neighbours(state, given)
        for neighbour in islice(given, 64 * ITEMS_PER_CHECK):
            require_hashable(neighbour)

    def _watched(
        self, give: Callable[[S], Iterable[Any]], gives_moves: bool, state: S
    ) -> Iterator[Any]:
        """Check that the state stays unchanged, and tell the witness what was given."""
        before, moves = hash(state), list[Sequence[Any]]()
        fields = _fields(state) if type(state).__hash__ is object.__hash__ else None
        for item in give(state):
            move = item if gives_moves else (item, None)
            if move[0] is state and (hash(state) != before or fields not in (None, _fields(state))):
                raise changed_state(state)
            if len(moves) <= MOST_MOVES:
                moves.append(move)
            yield item
        if hash(state) != before:
            raise changed_state(state)
        self._witness.record(state, self._backward, moves)


def _fields(state: object) -> list[object]:
    """Return the plain values in an object whose hash says nothing about them."""

    def copied(value: Any, depth: int) -> object:
        if type(value) in (list, tuple, bytearray) and depth:
            return [copied(item, depth - 1) for item in value[:ITEMS_PER_CHECK]]
        return value if type(value) in (int, str, bool) else id(value)

    names = getattr(state, "__dict__", None) or getattr(state, "__slots__", ())
    return [copied(getattr(state, name, None), 2) for name in names]


def require_unchanged(seen: Collection[S], run: Run[S]) -> None:
    """Raise if a state has changed since it was stored. Call it before saying "no path"."""
    if type(next(iter(seen), 0)) not in _IMMUTABLE:
        distinct = set()
        for state in run.watching(seen):
            if state in distinct or state not in seen:
                raise changed_state(state)
            distinct.add(state)


def changed_state(state: object) -> InvalidProblemError:
    """Return the error for a state that is no longer what it was when it was reached."""
    return InvalidProblemError(
        f"the state {brief(state)} was changed in place, or is not equal to itself: a move must"
        " make a new state, and leave the old one as it is"
    )
