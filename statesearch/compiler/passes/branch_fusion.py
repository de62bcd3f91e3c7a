"""Joining a comparison to the branch that is its only use, so that no bool is made."""

from collections import Counter

from statesearch.compiler.ir import Function, Instruction

_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")


def fuse_comparisons(function: Function) -> None:
    """Turn `r = lt a, b` and `if_true r` into `if_lt a, b`."""
    uses = Counter(argument for step in function.code for argument in step.args)
    uses.update(source for s in function.code for edge in s.edges() for _, source in edge.moves)
    code: list[Instruction] = []
    for step in function.code:
        last = code[-1] if code else step
        is_only_use = step.op == "if_true" and last.outs == step.args and uses[step.args[0]] == 1
        if is_only_use and last.op in _COMPARISONS and not (last.handler or step.handler):
            code.pop()
            step.op, step.args = "if_eq" if last.op == "ne" else f"if_{last.op}", last.args
            step.sense ^= last.op == "ne"
        code.append(step)
    function.code = code
