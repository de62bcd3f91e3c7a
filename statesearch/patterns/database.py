"""A table of distances, filled by searching an abstract problem from its goals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import islice
from math import inf
from typing import Any

from statesearch.abilities import Abilities, name_of
from statesearch.backends import backend_of, put_on_backend
from statesearch.backends.primitives import DEAD_END, FARTHEST
from statesearch.errors import InvalidProblemError, UnsupportedProblemError
from statesearch.problem import Problem
from statesearch.run import Run, current_run, preparing
from statesearch.text import brief

_FINGERPRINT_STATES = 48


class PatternDatabase:
    """A heuristic: the distance from a state's projection to a goal of `abstract`.

    The table has `entries` bytes, `entry` gives an abstract state's place in it, and
    `project` the abstract state of a real one. It is built when it is first read. With a
    `key`, which must name everything that the table depends on, it is cached on disk.

    >>> import statesearch
    >>> digit = statesearch.make_problem(
    ...     start=0, goal=0, undirected=True, successors=lambda n: ((n + 1) % 10, (n - 1) % 10)
    ... )
    >>> last_digit = PatternDatabase(digit, entries=10, entry=int, project=lambda n: n % 10)
    >>> last_digit(1237)
    3
    """

    def __init__(
        self,
        abstract: Problem[Any],
        *,
        entries: int,
        entry: Callable[[Any], int],
        project: Callable[[Any], Any] | None = None,
        from_start: bool = False,
        key: str | None = None,
        backend: str = "auto",
    ) -> None:
        self._abstract = abstract
        self._abilities = abilities = Abilities(abstract)
        if not from_start and (abilities.goals is None or abilities.predecessors is None):
            raise UnsupportedProblemError(
                f"a pattern database is built backward: give {name_of(abstract)} a goals()"
                " method, and predecessors() or undirected = True"
            )
        self._entries = entries
        self._entry = entry
        self._project = project
        self._from_start = from_start
        self._key = key
        self._backend = backend

    def __call__(self, state: Any, /) -> float:
        """Return the estimate for a state of the real problem."""
        distance = self._bytes[self._entry(self._project(state) if self._project else state)]
        return inf if distance == DEAD_END else distance

    @property
    def table(self) -> memoryview:
        """A byte an entry: 255 marks a dead end, and 254 stands for that or more."""
        return memoryview(self._bytes).toreadonly()

    @cached_property
    def address(self) -> int:
        """Where `table` lies in memory, for a kernel, for as long as this object lives."""
        from ctypes import addressof, c_char

        return addressof(c_char.from_buffer(self._bytes))

    def __getstate__(self) -> dict[str, Any]:
        """An address means nothing in another process, which can get the table for itself."""
        return {k: v for k, v in vars(self).items() if k not in ("address", "_bytes")}

    @cached_property
    def _bytes(self) -> bytearray:
        with preparing():
            if outer := current_run.get():
                outer.reserve(self._entries)
            if self._key is None:
                return self._build()
            from statesearch.patterns.cache import cached_table

            return cached_table(self._key, self._fingerprint(), self._build)

    def _roots(self) -> Iterable[Any]:
        if self._from_start:
            return [self._abstract.start]
        assert self._abilities.goals is not None
        return self._abilities.goals()

    def _place(self, state: Any) -> int:
        place = self._entry(state)
        if not 0 <= place < self._entries:
            raise InvalidProblemError(
                f"the entry of {brief(state)} is {place}, outside a table of {self._entries:,}"
            )
        return place

    def _build(self) -> bytearray:
        outer, abilities = current_run.get(), self._abilities
        activity = f"building {self._key or 'a pattern database'}"
        run = Run(self._abstract, abilities, activity=activity)
        if outer is not None:
            run._memory, run._on_progress = outer._memory, outer._on_progress
        put_on_backend(run, self._backend)
        backend, backward = backend_of(run), not self._from_start
        table = bytearray([DEAD_END]) * self._entries
        if abilities.cost is None:
            sweep = backend.sweep(self._roots(), backward=backward)
            while sweep.width:
                sweep.record_depth(table, self._place)
                sweep.advance()
        else:
            agenda = backend.agenda(self._roots(), backward=backward, weights=(1, 0, 0))
            for state, cost in agenda.exhaust():
                if cost != int(cost):
                    raise InvalidProblemError("the costs of a pattern must be whole numbers")
                place = self._place(state)
                table[place] = min(table[place], int(cost), FARTHEST)
        return table

    def _fingerprint(self) -> str:
        """Describe the moves near the roots, in case the rules change and the key does not."""
        from hashlib import sha256

        cost = self._abilities.cost
        neighbours = self._abstract.successors if self._from_start else self._abilities.predecessors
        assert neighbours is not None
        states = sorted(islice(self._roots(), _FINGERPRINT_STATES), key=self._place)
        moves = []
        for state in islice(states, _FINGERPRINT_STATES):  # the list grows as it is read
            for other in sorted(neighbours(state), key=self._place):
                move = (state, other) if self._from_start else (other, state)
                moves.append((*map(self._place, move), float(cost(*move)) if cost else 1))
                states += [other] if other not in states[:_FINGERPRINT_STATES] else []
        return sha256(repr((self._entries, self._from_start, moves)).encode()).hexdigest()[:16]
