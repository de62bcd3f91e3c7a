"""A table of distances, filled by searching an abstract problem from its goals."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from itertools import islice
from math import inf
from operator import itemgetter
from typing import Any, TypeVar

from statesearch.backends import layers_of
from statesearch.compiler.state_table import byte_at
from statesearch.errors import InvalidProblemError, UnsupportedProblemError
from statesearch.heuristics.certificate import LayerCertificate
from statesearch.heuristics.goal_costs import USES, costs_to_goals
from statesearch.heuristics.lazy_table import LazyTable, in_own_run, rules_of
from statesearch.kernels.kernel import PLAIN_FORMS, NumberingKernel
from statesearch.model.model import Model, model_of, read
from statesearch.problem import Cost, Problem
from statesearch.runs.arguments import way_back
from statesearch.runs.run import Run, current_run
from statesearch.support.notices import notice
from statesearch.support.text import brief
from statesearch.transforms.keys import over_keys

T = TypeVar("T")

DEAD_END, FARTHEST = 255, 254  # in a table of depths, one byte each
_FINGERPRINT_STATES = 48


class PatternDatabase(LazyTable[bytearray]):
    """A heuristic: the distance from a state's projection to a goal of `abstract`.

    The table has `entries` bytes, `entry` gives an abstract state's place in it, and
    `project` the abstract state of a real one. It is built when it is first read, and again if
    `abstract` or its world changes. With a `key`, which is its name there, it is cached on disk.

    If it is `proved`, nothing is checked: its author vouches that the projection is sound, that the
    way back is exact, and that the table never changes, in memory or under its key.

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
        proved: bool = False,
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
        self._is_proved = proved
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

    def _sources(self) -> list[object]:
        abstract = read(self._abstract)
        rules = rules_of(abstract, with_starts=self._from_start)
        return [*rules, abstract.kernel, self._entries, self._entry, self._from_start]

    def _replace(self, old: bytearray, new: bytearray) -> bytearray:
        old[:] = new  # so that its address stays the same
        return old

    def _make(self, fingerprint: str | None) -> bytearray:
        if run := current_run.get():
            run.reserve(self._entries)
        if self._cache_name is not None and self._is_proved:
            fingerprint = self._in_own_run(self._first_moves, "python")
        if self._cache_name is None or fingerprint is None:
            return self._build()
        from statesearch.heuristics.cache import cached_table

        build, starts = cache(self._build), read(self._abstract).starts
        table = cached_table(self._cache_name, fingerprint, self._entries, build)
        if self._is_proved or all(table[self._place(start)] != DEAD_END for start in starts):
            return table
        return build()  # the stored one may have been certified for another start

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
        uses = ("cost",) if self._from_start else USES
        return in_own_run(work, self._model(), f"building {self._name}", backend, uses)

    def _fill(self, run: Run[Any]) -> bytearray:
        """A search from the start follows the moves themselves, and so needs no certificate."""
        is_believed, has_unit_costs = self._from_start or self._is_proved, not run.abilities.cost
        has_own_kernel = run.kernel is not None and not isinstance(run.kernel, NumberingKernel)
        if is_believed and has_unit_costs:
            return self._table_of_layers(run)
        if is_believed:
            cheapest = run.shortest_paths(backward=not self._from_start)
            cheapest.exhaust()
            return self._table_of_costs(run, cheapest.settled())
        if has_own_kernel and has_unit_costs:  # its moves may be far too many to list
            certificate = LayerCertificate(run)
            table = self._table_of_layers(run, certificate)
            if certificate.holds():
                return table
        if (costs := costs_to_goals(run)).is_whole:
            return self._table_of_costs(run, costs.settled())
        notice(
            f"{self._name} gives 0 everywhere, as its dead ends are too many to check"
            " (leave them out of the abstract problem's successors)"
        )
        return bytearray(self._entries)

    def _table_of_layers(
        self, run: Run[Any], certificate: LayerCertificate | None = None
    ) -> bytearray:
        table, place_of = bytearray([DEAD_END]) * self._entries, self._placing(run.model)
        backward = not self._from_start
        layers = layers_of(run, run.roots(None, backward), backward=backward)
        while layers.width:
            layers.record_depth(table, place_of, min(layers.depth, FARTHEST))
            if certificate:
                certificate.check(layers)
            layers.advance()
        return table

    def _table_of_costs(self, run: Run[Any], costs: Iterable[tuple[Any, Cost]]) -> bytearray:
        table, place_of = bytearray([DEAD_END]) * self._entries, self._placing(run.model)
        for state, cost in run.watching(costs):
            if cost == inf:
                continue
            if cost != int(cost):
                raise InvalidProblemError("the costs of a pattern must be whole numbers")
            place = place_of(state)
            table[place] = min(table[place], int(cost), FARTHEST)
        return table

    def _first_moves(self, run: Run[Any]) -> str:
        """Describe the moves near the roots, in case a proved table changes under one key."""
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
