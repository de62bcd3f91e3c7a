"""One attempt at a search, on one backend: all that an engine is given.

The engine, or a primitive that works for it, calls `tick` between batches of work. At a limit
that raises `Stop`, which `solve` turns into a stopped result.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from math import ceil, inf
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from statesearch.budgets.budget import BATCH_SECONDS, Budget
from statesearch.budgets.signals import Stop
from statesearch.costs.arithmetic import (
    EXACT_INTEGERS,
    as_cost,
    for_users,
    is_past,
    overestimates,
    surely,
)
from statesearch.kernels.kernel import Kernel
from statesearch.model.abilities import Abilities, shown_problem
from statesearch.model.model import Model
from statesearch.model.moves import no_neighbours
from statesearch.primitives import (
    Backend,
    BestFirst,
    BreadthFirst,
    DepthFirst,
    ShortestPaths,
    TieBreak,
    TwoQueues,
)
from statesearch.problem import Cost, Problem, S
from statesearch.result import Reason, Stats
from statesearch.runs import arguments
from statesearch.runs.frontier import FrontierTally
from statesearch.runs.solution import Solution
from statesearch.runs.witness import Witness
from statesearch.support.notices import notice

if TYPE_CHECKING:
    from statesearch.progress import Improvement, Progress
    from statesearch.runs.recording import Recording

T = TypeVar("T")

ITEMS_PER_CHECK = 256  # in a loop that is not counted in expansions


class Run(Generic[S]):
    """What an engine is given: the problem, the primitives, and the place to report its work.

    `problem` is what to search, and also has any other member of the user's own object. `backend`
    is `"native"` or `"python"`. `wants_path` is false if the cost will do.
    """

    def __init__(
        self,
        model: Model[S],
        budget: Budget,
        *,
        backend_of: Callable[[Run[S]], Backend] | None = None,
        activity: str,
        uses: Collection[str] | None = None,
        max_cost: Cost = inf,
        wants_path: bool = False,
    ) -> None:
        self.problem: Problem[S] = shown_problem(model)
        self.abilities = Abilities(model)
        if uses is not None:  # so that both backends go without those that are not compiled
            for heuristic in {"heuristic", "heuristic_to_start"}.difference(uses):
                setattr(self.abilities, heuristic, None)
        self.starts = model.starts
        self.backend = "python"
        self.wants_path = wants_path
        self.max_cost = max_cost
        self.lower_bound: Cost = model.origin.added_cost
        self.expanded = self.generated = 0

        # The rest are for this package alone.
        self.model, self.budget, self.activity = model, budget, activity
        self.uses = uses  # the rules that would be compiled, or None if the work is never native
        self.kernel: Kernel[S] | None = None  # None on the Python backend
        self.is_superseded = False  # by the next attempt
        self.frontier = FrontierTally()
        self.least_cut: Cost = inf  # the least g of a state that was left out for `max_cost`
        self.is_believed = True  # false if the engine's proofs rest on an inadmissible heuristic
        self.rests_on_projection = False  # whether it read a table of a user's projection
        self.witness = Witness()
        self.before_batch: Callable[[], float] | None = None  # it may limit the batch, or restart
        self.recording: Recording | None = None  # if the search is traced
        self.on_offer: Callable[[Run[S], Solution[S]], None] | None = None
        self.best: Any = None  # the cheapest solution offered, as `on_offer` keeps it, with `cost`
        self.improvements: list[Improvement] = []
        self._backend_of = backend_of
        self._allowance, self._expanded_at_tick, self._ticked = 1, 0, 0.0

    # The problem.

    def original_state(self, state: S) -> Any:
        """Return a state as the user's own functions take it, which differs if there is a key."""
        return self.model.origin.real_state(state)

    @property
    def assumes_unit_costs(self) -> bool:
        """Whether moves bring costs of their own, which are found to be 1 only as they are made."""
        return self.model.cost is None and self.model.real.cost is not None

    def expand(self, state: S, *, backward: bool = False) -> list[tuple[S, Cost]]:
        """Tick, count an expansion, and return each successor with the cost of the move to it.

        If `backward`, return the predecessors, each with the cost of the move from it.
        """
        self.tick()
        model = self.model
        if model.move_reader and not backward:
            moves = list(model.move_reader.cheapest(state).items())
        else:
            neighbours = arguments.way_back(model) if backward else model.successors
            if not isinstance(given := neighbours(state), Iterable):
                raise no_neighbours(state, given)
            cost, others = model.cost_of, self.watching(given)
            moves = [(o, cost(o, state) if backward else cost(state, o)) for o in others]
        self.witness.looked_back |= backward
        if not self.witness.is_full:
            self.witness.record(state, backward, tuple(moves))
        self.count(1, len(moves))
        return moves

    # The primitives. Each begins at `roots`, or else at the starts, or if `backward` at the goals.

    def breadth_first(
        self, roots: Iterable[S] | None = None, *, backward: bool = False, keep_paths: bool = False
    ) -> BreadthFirst[S]:
        """Open a search that grows by layers. Its `path_to` needs `keep_paths`."""
        search = self._backend().breadth_first(
            self, self.roots(roots, backward), backward, keep_paths
        )
        return BreadthFirst(self, search, keep_paths)

    def best_first(
        self,
        roots: Iterable[S] | None = None,
        *,
        backward: bool = False,
        weights: tuple[int, Cost, int] = (1, 1, 0),
        tie_break: TieBreak = "high-g",
        reopens: bool = True,
        keep_ties: bool = False,
    ) -> BestFirst[S]:
        """Open a search that expands the state of least priority first.

        With `weights` (a, b, c), the priority is a·g + b·h − c·h', where h estimates what lies
        ahead and h' what lies behind. Unless it `reopens`, a state keeps the first path that was
        found to it. Its `parents_of` needs `keep_ties`.
        """
        weights, tie_break = arguments.weights(weights), arguments.tie_break(tie_break)
        search = self._backend().best_first(
            self, self.roots(roots, backward), backward, weights, keep_ties, tie_break, reopens
        )
        return BestFirst(self, search, keep_ties)

    def two_queues(
        self, roots: Iterable[S] | None = None, *, backward: bool = False
    ) -> TwoQueues[S]:
        """Open one side of a bidirectional heuristic search."""
        search = self._backend().two_queues(self, self.roots(roots, backward), backward)
        return TwoQueues(self, search)

    def shortest_paths(
        self, roots: Iterable[S] | None = None, *, backward: bool = False
    ) -> ShortestPaths[S]:
        """Open a search for the least cost to every state."""
        search = self._backend().shortest_paths(self, self.roots(roots, backward), backward)
        return ShortestPaths(self, search)

    def depth_first(
        self, roots: Iterable[S] | None = None, *, counts_moves: bool = False
    ) -> DepthFirst[S]:
        """Open a search under a bound. If it `counts_moves`, g is their number and h is 0."""
        return DepthFirst(self, self._backend().depth_first(self, self.roots(roots), counts_moves))

    # Work and limits.

    def tick(self, batch: int = 1) -> int:
        """Stop the search if it is at a limit; else say how many states to expand next.

        That is a few milliseconds of work at the pace counted so far, and at least
        `batch` unless the expansion limit is nearer.
        """
        now = self.budget.check(self._progress)
        if self.lower_bound > self.max_cost and overestimates(self.lower_bound, self.max_cost):
            raise Stop(Reason.COST)
        allowance = self._allowance
        if done := self.expanded - self._expanded_at_tick:
            if allowance < 4 * done:
                allowance = 4 * done
            if allowance * (seconds := now - self._ticked) > done * BATCH_SECONDS:
                allowance = int(done * BATCH_SECONDS / seconds)
            self._allowance, self._expanded_at_tick = allowance, self.expanded
        self._ticked = now
        if allowance < batch:
            allowance = batch
        if (most := self.budget.limits.expansions) is not None and self.budget.is_enforced:
            allowance = int(min(allowance, most - self.expanded))
            if allowance <= 0:
                raise Stop(Reason.EXPANSIONS)
        if self.before_batch is not None:
            allowance = int(min(allowance, self.before_batch()))
        return allowance

    def count(self, expanded: int, generated: int) -> None:
        """Add finished work to the statistics."""
        self.expanded += expanded
        self.generated += generated

    def reserve(self, size: int) -> None:
        """Stop the search unless it may take `size` more bytes. Call before a large allocation."""
        self.budget.reserve(size)

    def cut(self, g: Cost) -> bool:
        """Say whether a state that costs `g` to reach is past `max_cost`, and so is left out."""
        if not is_past(g, self.max_cost):
            return False
        self.least_cut = min(self.least_cut, g)
        return True

    # What the engine has found.

    def prove(self, lower_bound: Cost, *, is_blind: bool = False) -> None:
        """Record that no path costs less than `lower_bound`.

        A bound that `is_blind` owes nothing to the heuristic, and holds even if that is too high.
        """
        if type(lower_bound) is not int:
            lower_bound = as_cost(lower_bound) or 0
            if lower_bound >= EXACT_INTEGERS:
                lower_bound = surely(lower_bound)
        if lower_bound > self.least_cut:
            lower_bound = self.least_cut
        if (self.is_believed or is_blind) and self.lower_bound < lower_bound < inf:
            if not isinstance(lower_bound, int) and self.abilities.cost is None:
                whole_moves = ceil(round(float(lower_bound), 6))  # an estimate may have drifted
                lower_bound = max(self.lower_bound, whole_moves)
            self.lower_bound = lower_bound

    def offer(self, solution: Solution[S]) -> None:
        """Record a solution, and go on. If the search is stopped, the cheapest is its result."""
        assert self.on_offer is not None
        self.on_offer(self, solution)

    @property
    def best_cost(self) -> Cost:
        """The cost of the cheapest solution offered, or `inf`."""
        return inf if self.best is None else self.best.cost

    def give_up(self, explanation: str = "", *, reason: Reason = Reason.GAVE_UP) -> NoReturn:
        """Stop without an answer, and without claiming that there is none."""
        raise Stop(Reason(reason), explanation)

    def notice(self, message: str) -> None:
        """Tell the user something, once."""
        notice(message)

    # The rest are for this package alone.

    def roots(self, given: Iterable[S] | None, backward: bool = False) -> Iterator[S]:
        """Give the states at which a primitive begins. There may be no end to them."""
        roots = self.watching(arguments.roots(self.model, self.uses, given, backward))
        self.witness.looked_back |= backward
        return self.witness.listing(roots) if backward and given is None else roots

    def check_limits(self) -> None:
        """Do as `tick` does, within a batch or in a loop that expands nothing."""
        self.budget.check(self._progress)

    def watching(self, items: Iterable[T]) -> Iterator[T]:
        """Give the items, however many they are, and check the limits on the way."""
        for number, item in enumerate(items, 1):
            if number % ITEMS_PER_CHECK == 0:
                self.check_limits()
            yield item

    def use_kernel(self, kernel: Kernel[S] | None) -> None:
        """Put a run that has done no work on the native backend, or with None on Python's."""
        self.kernel, self.backend = kernel, "python" if kernel is None else "native"

    def next_attempt(self) -> Run[S]:
        """Return a fresh run of the same search. What is proved or found stays so."""
        run = Run(
            self.model,
            self.budget,
            backend_of=self._backend_of,
            activity=self.activity,
            uses=self.uses,
            max_cost=self.max_cost,
            wants_path=self.wants_path,
        )
        run.lower_bound, run.best = self.lower_bound, self.best
        run.rests_on_projection = self.rests_on_projection
        run.witness, self.is_superseded = self.witness, True
        return run

    def users_cost(self, cost: Cost) -> Cost:
        """Return a cost of this run's as the user is told it."""
        added = self.model.origin.added_cost
        return for_users(cost - added if added else cost)

    def stats(self) -> Stats:
        """Return the work so far."""
        return Stats(
            engine=self.activity,
            backend=self.backend,
            expanded=self.expanded,
            generated=self.generated,
            seconds=self.budget.seconds,
            prepare_seconds=self.budget.prepare_seconds,
            reopened=None if self.frontier.largest is None else self.frontier.reopened,
            largest_frontier=self.frontier.largest,
        )

    def _backend(self) -> Backend:
        assert self._backend_of is not None
        return self._backend_of(self)

    def _progress(self, seconds: float) -> Progress:
        from statesearch.progress import Progress

        return Progress(
            activity=self.activity,
            expanded=self.expanded,
            generated=self.generated,
            seconds=seconds,
            lower_bound=self.users_cost(self.lower_bound),
            best_cost=None if self.best is None else self.users_cost(self.best_cost),
        )


current_run: ContextVar[Run[Any] | None] = ContextVar("current_run", default=None)


def preparing() -> AbstractContextManager[None]:
    """Count a block's time as `prepare_seconds` of the search in progress, if there is one."""
    run = current_run.get()
    return nullcontext() if run is None else run.budget.preparing()
