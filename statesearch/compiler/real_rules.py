"""The rules as Python runs them, with answers in the form that the machine gives."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice
from typing import Any, NamedTuple
from weakref import ref

from statesearch.compiler.blame import is_from_a_signal
from statesearch.compiler.errors import DifferenceError, NotCompiledError
from statesearch.kernels.kernel import MOST_NEIGHBOURS
from statesearch.model.abilities import Abilities
from statesearch.model.moves import no_neighbours
from statesearch.problem import Cost, require_hashable
from statesearch.runs.run import Run

NEIGHBOUR_ROLES = ("successors", "predecessors")


class Neighbour(NamedTuple):
    """A state that is one move away."""

    state: Any
    key: Hashable
    cost: Cost


class RealRules:
    """The calls that compiled code needs of the user's own functions."""

    def __init__(self, run: Run[Any], *, with_costs: bool) -> None:
        self.weak_run = ref(run)
        self._model, self._real = run.model, run.model.real
        self._checked, self._with_costs = Abilities(self._real), with_costs

    @property
    def run(self) -> Run[Any]:
        """The attempt that is being served."""
        run = self.weak_run()
        assert run is not None
        return run

    def answer(self, role: str, state: Any) -> Any:
        """Return a verdict, an estimate, or a list of `Neighbour`."""
        if role not in NEIGHBOUR_ROLES:
            return getattr(self._checked, role)(state)
        neighbours = []
        for other, cost in self.run.watching(islice(self._moves(role, state), MOST_NEIGHBOURS + 1)):
            require_hashable(key := self._real.identity(other))
            neighbours.append(Neighbour(other, key, cost))
        if len(neighbours) > MOST_NEIGHBOURS:
            raise NotCompiledError("a state has too many neighbours")
        if not (witness := self.run.witness).is_full:
            wrap = self._model.origin.inner_state
            seen = [(wrap(neighbour.state), None) for neighbour in neighbours]
            witness.record(wrap(state), role == "predecessors", seen)
        return neighbours

    def answer_as_the_machine_did(self, role: str, state: Any) -> Any:
        """Return an answer for a state on which the machine did not fail, so Python must not."""
        return self._without_fail(role, state, lambda: self.answer(role, state))

    def neighbour(self, role: str, state: Any, is_wanted: Callable[[Any], bool]) -> Any:
        """Return the first neighbour that is wanted. The machine has found that there is one."""
        neighbours = getattr(self._real, role)
        return self._without_fail(
            role, state, lambda: next(filter(is_wanted, self.run.watching(neighbours(state))))
        )

    def _without_fail(self, role: str, state: Any, ask: Callable[[], Any]) -> Any:
        try:
            return ask()
        except (MemoryError, NotCompiledError):
            raise
        except Exception as error:
            if is_from_a_signal(error):
                raise
            raise DifferenceError(role, state) from None

    def _moves(self, role: str, state: Any) -> Iterable[tuple[Any, Cost]]:
        real, inner = self._real, self._model
        price: Callable[[Any, Any], Cost] = real.cost_of if self._with_costs else lambda *_: 1
        if role == "predecessors":
            return ((other, price(other, state)) for other in getattr(real, role)(state))
        if real.moves and inner.cost:
            return (move[:2] for move in real.moves_from(state))
        given = inner.successors(inner.origin.inner_state(state))
        if not isinstance(given, Iterable):
            raise no_neighbours(state, given)
        return ((other, price(state, other)) for other in map(inner.origin.real_state, given))
