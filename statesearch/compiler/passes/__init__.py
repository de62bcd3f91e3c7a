"""Passes over the intermediate code, in the order in which they run."""

from collections.abc import Callable

from statesearch.compiler.ir import Function
from statesearch.compiler.passes.branch_fusion import fuse_comparisons
from statesearch.compiler.passes.dead_code import drop_dead_code, drop_needless_guards
from statesearch.compiler.passes.jumps import flatten, thread_jumps
from statesearch.compiler.passes.set_order import allow_unordered_loops, find_purity


def optimise(functions: list[Function], estimates: set[Function], poll: Callable[[], None]) -> None:
    """Make functions ready for the assembler. The results of `estimates` may round freely."""
    for function in functions:
        drop_dead_code(function)
    find_purity(functions)
    for function in functions:
        allow_unordered_loops(function, poll, is_estimate=function in estimates)
        poll()
        thread_jumps(function)
        drop_dead_code(function)
        drop_needless_guards(function)
        fuse_comparisons(function)
        flatten(function)
