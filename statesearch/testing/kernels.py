"""Checks that a kernel follows the Python rules, a state at a time and in batches."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf, isnan
from operator import index
from typing import Any, Generic

from statesearch.claims.faults import FaultError, guarded
from statesearch.claims.sample import Neighbours
from statesearch.costs.arithmetic import format_cost, is_equal
from statesearch.kernels.kernel import Kernel
from statesearch.kernels.kernel_struct import INTEGER_COSTS, INTEGER_HEURISTICS
from statesearch.problem import Cost, S
from statesearch.support.text import brief
from statesearch.testing.estimates import estimator
from statesearch.testing.kernel_calls import KernelCaller
from statesearch.testing.report import Outcome
from statesearch.testing.space import Space

_STATES_ALONE = 300


def check_kernel(space: Space[S]) -> Outcome:
    assert space.abilities.kernel is not None
    kernel = guarded("kernel", space.abilities.kernel)()
    if kernel is None:
        return Outcome("skipped", "kernel() gives None for this instance")
    if not isinstance(kernel, Kernel):
        raise FaultError(f"kernel() gives {brief(kernel)}, which is not a statesearch.Kernel")
    if not space.searchable:
        return Outcome("skipped", "the states or their moves grow too large")
    comparison = _Comparison(space, kernel)
    comparison.neighbours("successors", space.successors)
    comparison.goal_test()
    if space.predecessors and not space.abilities.undirected:
        comparison.neighbours("predecessors", space.predecessors)
    for name in ("heuristic", "heuristic_to_start"):
        if getattr(space.abilities, name):
            comparison.estimates(name)
    comparison.ranks()
    return space.coverage()


class _Comparison(Generic[S]):
    def __init__(self, space: Space[S], kernel: Kernel[S]) -> None:
        self._space, self._kernel = space, kernel
        self._struct = KernelCaller.at(kernel.address)
        self._pack: Callable[[S], int] = cache(guarded("pack or unpack", self._round_trip))
        for state in space.states:
            self._pack(state)

    def neighbours(self, name: str, step: Neighbours[S]) -> None:
        space, struct = self._space, self._struct
        weighted = space.abilities.cost is not None
        for state in space.states:  # before any call, which would write past its room
            if len(step(state)) > struct.max_neighbours:
                message = f"max_neighbours is {struct.max_neighbours}, but this state has"
                raise FaultError(f"{message} {len(step(state))} {name}", state)

        def flaw(state: S, moves: dict[int, float]) -> str | None:
            expected = {self._pack(other): other for other in step(state)}
            for code in moves:
                if code not in expected:
                    return f"gives {self._show(code)}, which the Python rules do not"
            for code, other in expected.items():
                if code not in moves:
                    return f"leaves out {brief(other)}"
                if weighted:
                    move = (state, other) if name == "successors" else (other, state)
                    if wrong := self._differs(moves[code], space.cost(*move), INTEGER_COSTS):
                        return f"gives {brief(other)} a cost of {wrong}"
            return None

        self._compare(name, partial(struct.neighbours, name, weighted), flaw, space.states)

    def goal_test(self) -> None:
        def flaw(state: S, verdict: int) -> str | None:
            expected = self._space.is_goal(state)
            return None if verdict == expected else f"gives {verdict}, but Python gives {expected}"

        states = [*self._space.states, *self._space.goals(self._space.size)]
        self._compare("is_goal", partial(self._struct.values, "is_goal"), flaw, states)

    def estimates(self, name: str) -> None:
        if self._kernel.prepare:
            guarded("prepare", partial(self._kernel.prepare, name))()
        heuristic = estimator(self._space, name)

        def flaw(state: S, estimate: float) -> str | None:
            wrong = self._differs(max(estimate, 0), heuristic(state), INTEGER_HEURISTICS)
            return wrong and f"gives {wrong}"

        self._compare(name, partial(self._struct.values, name), flaw, self._space.states)

    def ranks(self) -> None:
        struct, owners = self._struct, dict[int, S]()
        if bool(struct.rank) != bool(struct.unrank):
            raise FaultError("the kernel needs both rank and unrank, or neither")

        def ranked(codes: Sequence[int]) -> list[tuple[int, int]]:
            if not struct.rank:
                return [(code, code) for code in codes]
            ranks = struct.values("rank", codes)
            if struct.bound and max(ranks) >= struct.bound:  # not safe to unrank
                return list(zip(ranks, codes, strict=True))
            return list(zip(ranks, struct.values("unrank", ranks), strict=True))

        def flaw(state: S, answer: tuple[int, int]) -> str | None:
            rank, code = answer
            if 0 < struct.bound <= rank:
                return f"is {rank}, which is not below its bound of {struct.bound}"
            if owners.setdefault(rank, state) != state:
                return f"is {rank}, as it is for {brief(owners[rank])}"
            if code != self._pack(state):
                return f"is {rank}, which unrank turns into {self._show(code)}"
            return None

        self._compare("rank", ranked, flaw, self._space.states)

    def _compare(
        self,
        name: str,
        ask: Callable[[Sequence[int]], Sequence[Any]],
        flaw: Callable[[S, Any], str | None],
        states: Sequence[S],
    ) -> None:
        def alone(state: S) -> None:
            if found := flaw(state, ask([self._pack(state)])[0]):
                raise FaultError(f"the kernel's {name} {found}")

        check_alone = guarded(name, alone)
        for state in states[:_STATES_ALONE]:
            check_alone(state)
        size = max(2, min(256, 4096 // max(1, self._struct.max_neighbours)))
        for begin in range(0, len(states), size):
            batch = states[begin : begin + size]
            state = batch[0]
            try:
                for state, answer in zip(batch, ask(list(map(self._pack, batch))), strict=True):
                    if found := flaw(state, answer):
                        raise FaultError(f"the kernel's {name} {found}")
            except FaultError as fault:
                for member in batch:
                    check_alone(member)
                message = f"{fault}, in a batch of {len(batch)} states, though each alone is right"
                raise FaultError(message, state) from None

    def _differs(self, given: float, expected: Cost, flag: int) -> str | None:
        if isnan(given) or not is_equal(given, expected):
            return f"{format_cost(given)}, but Python gives {format_cost(expected)}"
        if self._struct.flags & flag and given != inf and given % 1:
            name = "SS_INTEGER_COSTS" if flag == INTEGER_COSTS else "SS_INTEGER_HEURISTICS"
            return f"{given}, but its flags have {name}"
        return None

    def _round_trip(self, state: S) -> int:
        code = self._kernel.pack(state)
        if not hasattr(code, "__index__") or not 0 <= index(code) < 2**64:
            raise FaultError(f"pack gives {brief(code)}, not an integer from 0 to 2**64 - 1")
        if (back := self._kernel.unpack(index(code))) != state:
            raise FaultError(f"pack gives {code}, which unpack turns into {brief(back)}")
        return index(code)

    def _show(self, code: int) -> str:
        try:
            return brief(self._kernel.unpack(code))
        except Exception:
            return f"the packed value {code}"
