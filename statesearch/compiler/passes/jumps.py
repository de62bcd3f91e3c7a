"""Shortening jumps, and turning the moves on edges into instructions."""

from collections import Counter
from copy import copy

from statesearch.compiler.ir import (
    ENDS,
    Constant,
    Edge,
    Effect,
    Function,
    Instruction,
    Operand,
    Register,
    jump_along,
    new_label,
)

_MOST_THREADED = 16
_HEADS = ("next", "count_up")
_NO_SINGLE_RESULT = ("unpack", "iterate", *_HEADS)


def _destinations(code: list[Instruction]) -> dict[Instruction, Instruction]:
    """Return the first real instruction after each label."""
    found, real = {}, code[-1]
    for step in reversed(code):
        if step.op == "label":
            found[step] = real
        else:
            real = step
    return found


def thread_jumps(function: Function) -> None:
    """Send each edge past the jumps that it leads to, and past the tests that its moves decide.

    So `if all(...)` and `if is_safe(...)` branch directly, with no bool in between.
    """
    code, after = [], dict[Instruction, Instruction]()
    for step in function.code:
        if step.op not in ("loop", "end_loop"):
            code.append(step)
        if step.op in ("if_true", "if_is"):
            code.append(after.setdefault(step, new_label()))
    function.code, destinations = code, _destinations(code) if code else {}
    for step in code:
        for edge in step.edges():
            _thread(step, edge, destinations, after)
    threaded = []
    for step in code:
        test = destinations[step.edge.label] if step.op == "jump" and step.edge else step
        if step.edge and step.op == "jump" and test.op == "if_true" and not test.handler:
            threaded += _copy_of_test(test, step.edge, destinations, after)
        else:
            threaded.append(step)
    function.code = threaded
    _drop_unreachable(function)


Places = dict[Instruction, Instruction]


def _thread(step: Instruction, edge: Edge, destinations: Places, after: Places) -> None:
    for _ in range(_MOST_THREADED):
        reached, known = destinations[edge.label], dict(edge.moves)
        verdict = reached.sense if reached.op == "jump" else _verdict(reached, known)
        if edge is step.edge and step.op == reached.op == "if_true":
            is_same = known.get(reached.args[0], reached.args[0]) is step.args[0]  # type: ignore[arg-type]
            verdict = step.sense if is_same else verdict
        if verdict is None or reached is step:
            return
        onward = reached.edge if verdict == reached.sense else Edge(after[reached])
        assert onward is not None
        edge.label, edge.moves = onward.label, _one_after_other(edge, onward)


def _one_after_other(first: Edge, second: Edge) -> list[tuple[Register, Operand]]:
    known = dict(first.moves)
    later = {to: known.get(source, source) for to, source in second.moves}  # type: ignore[arg-type]
    return list((known | later).items())


def _copy_of_test(
    test: Instruction, edge: Edge, destinations: Places, after: Places
) -> list[Instruction]:
    """Return what a jump to a test does, with the test made before the jump's moves."""
    assert test.edge is not None
    again, otherwise = copy(test), jump_along(onward := Edge(after[test]))
    again.args = [dict(edge.moves).get(test.args[0], test.args[0])]  # type: ignore[arg-type]
    again.edge = Edge(test.edge.label)
    again.edge.moves = _one_after_other(edge, test.edge)
    onward.moves = edge.moves
    _thread(again, again.edge, destinations, after)
    _thread(otherwise, onward, destinations, after)
    return [again, otherwise]


def _verdict(test: Instruction, known: dict[Register, Operand]) -> bool | None:
    if test.op not in ("if_true", "if_is"):
        return None
    value = known.get(test.args[0])  # type: ignore[arg-type]
    if not isinstance(value, Constant):
        return None
    if test.op == "if_is":
        return value.word == test.args[1].word  # type: ignore[union-attr]
    return bool(value.value) if type(value.value) in (bool, int, type(None)) else None


def _drop_unreachable(function: Function) -> None:
    code = function.code
    places = {step: place for place, step in enumerate(code) if step.op == "label"}
    reached, starts, wanted = set(), [0], set()
    for place in starts:  # the list grows as it is read
        while place < len(code) and place not in reached:
            reached.add(place)
            for edge in code[place].edges():
                wanted.add(edge.label)
                starts.append(places[edge.label])
            if code[place].op in ENDS:
                break
            place += 1
    function.code = [
        s for n, s in enumerate(code) if n in reached and (s.op != "label" or s in wanted)
    ]


def _in_sequence(moves: list[tuple[Register, Operand]]) -> list[Instruction]:
    """Order moves that happen at once, so that none overwrites what a later one reads."""
    pending, ordered = dict(moves), []
    while pending:
        free = next((to for to in pending if to not in pending.values()), None)
        if free is None:  # they form a cycle
            blocked, spare = next(iter(pending)), Register()
            ordered.append(Instruction("move", [spare], [blocked], Effect.NONE))
            pending = {to: spare if source is blocked else source for to, source in pending.items()}
        else:
            ordered.append(Instruction("move", [free], [pending.pop(free)], Effect.NONE))
    return ordered


def flatten(function: Function) -> None:
    """Leave no moves on any edge, and no jump that could be saved."""
    code: list[Instruction] = []
    stubs: list[Instruction] = []
    for step in function.code:
        for edge in step.edges():
            moves, edge.moves = _in_sequence(edge.moves), []
            if step.op == "jump":
                code += moves
            elif moves:
                stubs += [stub := new_label(), *moves, jump_along(Edge(edge.label))]
                edge.label = stub
        code.append(step)
    function.code = _without_short_jumps(_rotated(_coalesced(code + stubs)))


def _coalesced(code: list[Instruction]) -> list[Instruction]:
    """Where a result is only moved on, write it straight to its place."""
    uses = Counter(argument for step in code for argument in step.args)
    kept: list[Instruction] = []
    for step in code:
        last = kept[-1] if kept else step
        is_moved_on = step.op == "move" and last.outs == step.args and uses[step.args[0]] == 1
        if is_moved_on and last.op not in _NO_SINGLE_RESULT and last is not step:
            last.outs = step.outs
        else:
            kept.append(step)
    return kept


def _rotated(code: list[Instruction]) -> list[Instruction]:
    """Replace a jump back to the head of a loop by a copy of the head."""
    destinations = _destinations(code) if code else {}
    bodies = {step: new_label() for step in code if step.op in _HEADS}
    passed, rotated = set(), []
    for step in code:
        head = destinations[step.edge.label] if step.op == "jump" and step.edge else None
        if head is not None and head.edge is not None and head in passed:
            again = copy(head)
            again.sense, again.edge = True, Edge(bodies[head])
            rotated += [again, jump_along(Edge(head.edge.label))]
        else:
            rotated.append(step)
        if step in bodies:
            passed.add(step)
            rotated.append(bodies[step])
    return rotated


def _without_short_jumps(code: list[Instruction]) -> list[Instruction]:
    kept: list[Instruction] = []  # from the end backward
    ahead: set[Instruction] = set()  # the labels just ahead
    beyond: set[Instruction] = set()  # if a jump is just ahead, those just past it
    for step in reversed(code):
        label = step.edge.label if step.edge else None
        if step.op == "jump" and label in ahead:
            continue
        if step.op.startswith("if_") and label in beyond and not ahead:
            step.sense, step.edge = not step.sense, kept.pop().edge
        kept.append(step)
        if step.op == "label":
            ahead.add(step)
        else:
            ahead, beyond = set(), ahead if step.op == "jump" else set()
    return kept[::-1]
