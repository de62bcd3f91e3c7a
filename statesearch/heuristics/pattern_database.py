"""A table of distances, filled by searching an abstract problem from its goals."""

from collections.abc import Callable, Hashable
from itertools import islice
from math import inf
from operator import itemgetter
from typing import Any, TypeVar

from statesearch.backends import layers_of
from statesearch.compiler.state_table import byte_at
from statesearch.errors import InvalidProblemError, UnsupportedProblemError
from statesearch.heuristics.lazy_table import LazyTable, in_own_run
from statesearch.kernels.kernel import PLAIN_FORMS
from statesearch.model.model import Model, model_of
from statesearch.problem import Problem
from statesearch.runs.arguments import way_back
from statesearch.runs.run import Run, current_run
from statesearch.support.text import brief
from statesearch.transforms.keys import over_keys

T = TypeVar("T")

DEAD_END, FARTHEST = 255, 254  # in a table of depths, one byte each
_FINGERPRINT_STATES = 48


class PatternDatabase(LazyTable[bytearray]):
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
        model = over_keys(model_of(abstract))
        if not from_start and (model.goals is None or model.predecessors is None):
            raise UnsupportedProblemError(
                f"a pattern database is built backward: give {model.title} a goals()"
                " method, and predecessors() or undirected = True"
            )
        self._entries = entries
        self._entry = entry
        self._project = project
        self._from_start = from_start
        self._cache_name = key
        self._backend = backend
        self._begin_empty()

    def __call__(self, state: Any, /) -> float:
        """Return the estimate for a state of the real problem."""
        distance = self._read()[self._entry(self._project(state) if self._project else state)]
        return inf if distance == DEAD_END else distance

    @property
    def table(self) -> memoryview:
        """A byte an entry: 255 marks a dead end, and 254 stands for that or more."""
        return memoryview(self._read()).toreadonly()

    @property
    def address(self) -> int:
        """Where `table` lies in memory, for a kernel, for as long as this object lives."""
        from ctypes import addressof, c_char

        return addressof(c_char.from_buffer(self._read()))

    def _plain_form(self) -> Callable[[Any], float]:
        """Return the same heuristic as a function over the finished table, for the compiler."""
        table, entry, project = self._read(), self._entry, self._project

        def estimate(state: Any) -> float:
            distance = byte_at(table, entry(project(state) if project is not None else state))
            return inf if distance == DEAD_END else distance

        return estimate

    def _make(self) -> bytearray:
        if run := current_run.get():
            run.reserve(self._entries)
        if self._cache_name is None:
            return self._build()
        from statesearch.heuristics.cache import cached_table

        fingerprint = self._in_own_run(self._fingerprint, "python")
        return cached_table(self._cache_name, fingerprint, self._entries, self._build)

    def _model(self) -> Model[Any]:
        """Return the abstract problem as it is searched.

        Only one state with each key is recorded, so all that share a key must share an entry.
        """
        real = model_of(self._abstract)
        if (key := real.key) is None:
            return real
        first: dict[Hashable, Any] = {}

        def checked_key(state: Any) -> Hashable:
            other = first.setdefault(identity := key(state), state)
            if self._entry(state) != self._entry(other):
                raise InvalidProblemError(
                    f"{brief(state)} and {brief(other)} have the same key but different entries:"
                    " make the entry depend on the key alone"
                )
            return identity

        return over_keys(real.transformed({"key": checked_key}))

    def _placing(self, model: Model[Any]) -> Callable[[Any], int]:
        """Return the function that gives the entry of a state of the search."""
        if model.real is model:
            return self._place
        return lambda state: self._place(model.origin.real_state(state))

    def _place(self, state: Any) -> int:
        place = self._entry(state)
        if not 0 <= place < self._entries:
            raise InvalidProblemError(
                f"the entry of {brief(state)} is {place}, outside a table of {self._entries:,}"
            )
        return place

    def _build(self) -> bytearray:
        if model_of(self._abstract).key is None:
            return self._in_own_run(self._fill, self._backend)
        if self._backend == "native":  # where states that share a key are never seen
            raise UnsupportedProblemError("a pattern with a key is built on the Python backend")
        return self._in_own_run(self._fill, "python")

    def _in_own_run(self, work: Callable[[Run[Any]], T], backend: str) -> T:
        uses = ("cost",) if self._from_start else ("cost", "predecessors")
        name = self._cache_name or "a pattern database"
        return in_own_run(work, self._model(), name, backend, uses)

    def _fill(self, run: Run[Any]) -> bytearray:
        backward = not self._from_start
        place_of = self._placing(run.model)
        table = bytearray([DEAD_END]) * self._entries
        if run.abilities.cost is None:
            search = layers_of(run, run.roots(None, backward), backward=backward)
            while search.width:
                search.record_depth(table, place_of, min(search.depth, FARTHEST))
                search.advance()
        else:
            cheapest = run.shortest_paths(backward=backward)
            cheapest.exhaust()
            for state, cost in run.watching(cheapest.settled()):
                if cost != int(cost):
                    raise InvalidProblemError("the costs of a pattern must be whole numbers")
                place = place_of(state)
                table[place] = min(table[place], int(cost), FARTHEST)
        return table

    def _fingerprint(self, run: Run[Any]) -> str:
        """Describe the moves near the roots, in case the rules change under one name."""
        from hashlib import sha256

        cost, place_of = run.abilities.cost, self._placing(run.model)
        neighbours = run.model.successors if self._from_start else way_back(run.model)
        roots = run.roots(None, backward=not self._from_start)
        states = sorted(islice(roots, _FINGERPRINT_STATES), key=place_of)
        moves = []
        for state in islice(states, _FINGERPRINT_STATES):  # the list grows as it is read
            placed = [(place_of(other), other) for other in run.watching(neighbours(state))]
            for _, other in run.watching(sorted(placed, key=itemgetter(0))):
                move = (state, other) if self._from_start else (other, state)
                moves.append((*map(place_of, move), float(cost(*move)) if cost else 1))
                if len(states) < _FINGERPRINT_STATES and other not in states:
                    states.append(other)
        return sha256(repr((self._entries, self._from_start, moves)).encode()).hexdigest()[:16]


PLAIN_FORMS[PatternDatabase] = PatternDatabase._plain_form
