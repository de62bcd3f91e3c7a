"""A kernel for a problem whose start, goal or heuristics have been replaced.

The moves stay native. A function that no longer matches is asked of Python instead.
"""

import ctypes
from collections.abc import Callable, Collection
from itertools import chain, islice
from threading import local
from typing import Any

from statesearch.kernels.kernel import ExplainedKernel, Kernel
from statesearch.kernels.kernel_struct import FUNCTIONS, INTEGER_HEURISTICS, OK, KernelStruct
from statesearch.model.abilities import Abilities
from statesearch.model.model import model_of
from statesearch.problem import Problem

_MOST_GOALS_CHECKED = 10_000


def adapted_kernel(
    original: Callable[[], Kernel[Any] | None],
    changed: Collection[str],
    problem: Callable[[], Problem[Any]],
) -> Kernel[Any] | None:
    """Return the `original` kernel as it suits `problem`, in which some parts have `changed`."""
    if (kernel := original()) is None or not kernel.address:
        return kernel
    model, struct = model_of(problem()), KernelStruct.copy_of(kernel.address)
    if model.predecessors and not (model.undirected or struct.predecessors):
        return None
    if "start" in changed or "goal" in changed:
        goals = islice((model.goals or tuple)(), _MOST_GOALS_CHECKED)
        if not _can_hold(kernel, struct, chain(model.starts, goals)):
            return None
    roles = {
        "goal": "is_goal",
        "heuristic": "heuristic",
        "heuristic_to_start": "heuristic_to_start",
    }
    replaced = {role for part, role in roles.items() if part in changed}
    failure = local()
    for role in replaced:
        rule = getattr(Abilities(model), role)
        callback = _callback(rule, bool if role == "is_goal" else float, kernel, failure)
        setattr(struct, role, FUNCTIONS[role](callback) if rule else FUNCTIONS[role]())
    if replaced - {"is_goal"}:
        struct.flags &= ~INTEGER_HEURISTICS

    def prepare(name: str) -> None:
        if kernel.prepare and name not in replaced:
            kernel.prepare(name)

    def explain(function: str, states: list[int]) -> None:
        if function in replaced:
            raise failure.error
        if isinstance(kernel, ExplainedKernel):
            kernel.explain(function, states)

    adapted: ExplainedKernel[Any] = ExplainedKernel(
        address=ctypes.addressof(struct),
        owner=(struct, kernel),
        pack=kernel.pack,
        unpack=kernel.unpack,
        prepare=prepare,
    )
    adapted.explain = explain
    return adapted


def _can_hold(kernel: Kernel[Any], struct: KernelStruct, states: Any) -> bool:
    """Say whether the kernel can search from these states, and take away its ranks.

    Ranks are one to one only on what the original start and goals reach.
    """
    if struct.rank:
        struct.rank, struct.unrank, struct.bound = FUNCTIONS["rank"](), FUNCTIONS["unrank"](), 0
    try:
        return all(
            0 <= (packed := kernel.pack(state)) < (struct.bound or 2**64)
            and kernel.unpack(packed) == state
            for state in states
        )
    except Exception:  # the author's `pack` was never meant for this state
        return False


def _callback(
    rule: Callable[[Any], Any], convert: Callable[[Any], Any], kernel: Kernel[Any], failure: local
) -> Callable[..., int]:
    def function(context: int, states: Any, count: int, out: Any) -> int:
        try:
            for place in range(count):
                out[place] = convert(rule(kernel.unpack(states[place])))
        except BaseException as error:  # it cannot pass through C, so `explain` raises it
            failure.error = error
            return 0
        return OK

    return function
