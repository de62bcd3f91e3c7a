"""Dropping what is never used: most tuples that are taken apart, and most moves."""

from collections import defaultdict

from statesearch.compiler.ir import Function, Operand, Register


def drop_needless_guards(function: Function) -> None:
    """Text that is made after all needs no guard to stand in for its errors."""
    made = {out for step in function.code for out in step.outs}
    function.code = [
        s for s in function.code if s.op not in ("try_text", "try_format") or s.detail not in made
    ]


def drop_dead_code(function: Function) -> None:
    """Keep the instructions that may fail, change or jump, and all that those depend on."""
    sources: dict[Register, list[Operand]] = defaultdict(list)
    needed: list[Operand] = []
    for step in function.code:
        if step.effect or step.edge or not step.outs:
            needed += step.args
        else:
            sources[step.outs[0]] += step.args
        for edge in step.edges():
            for target, source in edge.moves:
                sources[target].append(source)
    live = set()
    for operand in needed:  # the list grows as it is read
        if isinstance(operand, Register) and operand not in live:
            live.add(operand)
            needed += sources.get(operand, ())
    function.code = [
        s for s in function.code if s.effect or s.edge or not s.outs or s.outs[0] in live
    ]
    for step in function.code:
        for edge in step.edges():
            edge.moves = [
                (to, source) for to, source in edge.moves if to in live and to is not source
            ]
