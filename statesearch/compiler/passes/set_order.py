"""Finding the loops that may walk a set, whose order the machine does not share with Python.

A loop refuses a set at run time unless this pass shows that its order cannot matter. That holds
in two cases.

- The loop only searches: it changes nothing, and every early exit leads to one place with the
  same values, as in `any`. In a set it runs on to the end, in case another element raises.
- It runs to its end, and only accumulates: each thing that it changes is not otherwise read
  within it, and changes by one commutative operation. A list that grows so becomes a bag, on
  which whatever depends on order fails. Guards check the types that this argument needs.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from statesearch.compiler.ir import (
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

IN_PLACE, IN_PLACE_IF_ORDERED = "in place", "in place if ordered"

_COMMUTING = {
    "add": "add",
    "sub": "add",
    **{op: op for op in ("mul", "and", "or", "xor", "least", "greatest")},
}
_FAMILIES = {
    **dict.fromkeys(("append", "extend", "gather", "rank_least", "rank_greatest"), "append"),
    **dict.fromkeys(("set_add", "update"), "update"),
    "discard": "discard",
    "difference_update": "discard",
    "setitem": "setitem",
}
_ONLY_READING = ("len", "getitem", "slice", "stride", "index", "count", "get", "field", *_COMMUTING)


class _Event(NamedTuple):
    """An instruction, or one move of an edge, at a place in the code."""

    place: int
    step: Instruction
    outs: list[Register]
    args: list[Operand]
    is_move: bool
    edge_label: Instruction | None = None


class _Facts:
    """Where each register is written and read, and which registers may hold one object."""

    def __init__(self, function: Function) -> None:
        self.code = function.code
        self.events = list(_events(function))
        self.writes: dict[Operand, list[_Event]] = defaultdict(list)
        self.reads: dict[Operand, list[_Event]] = defaultdict(list)
        self._aliases: dict[Operand, set[Operand]] = {}
        for event in self.events:
            for out in event.outs:
                self.writes[out].append(event)
            for argument in event.args:
                self.reads[argument].append(event)
            if _passes_on(event) and isinstance(event.args[0], Register):
                merged = self.aliases(event.outs[0]) | self.aliases(event.args[0])
                self._aliases.update(dict.fromkeys(merged, merged))

    def aliases(self, register: Operand) -> set[Operand]:
        return self._aliases.get(register) or {register}

    def is_own(self, register: Operand) -> bool:
        """Say whether the register holds only constants, or objects that this function made."""
        return all(
            self.writes[alias] and all(e.step.is_fresh or _passes_on(e) for e in self.writes[alias])
            for alias in self.aliases(register)
        )

    def is_made_in(self, register: Operand, span: range) -> bool:
        written = (event for alias in self.aliases(register) for event in self.writes[alias])
        return self.is_own(register) and all(event.place in span for event in written)


def _events(function: Function) -> Iterator[_Event]:
    for place, step in enumerate(function.code):
        yield _Event(place, step, step.outs, step.args, step.op == "move")
        for edge in step.edges():
            for target, source in edge.moves:
                yield _Event(place, step, [target], [source], True, edge.label)


def _passes_on(event: _Event) -> bool:
    return event.is_move or event.step.detail in (IN_PLACE, IN_PLACE_IF_ORDERED)


def _changes(event: _Event) -> bool:
    return not event.is_move and event.step.effect is Effect.CHANGES


def find_purity(functions: list[Function]) -> None:
    """Mark the functions that may change an object which they did not make."""
    if len(functions) == 1 and not any(step.op == "call" for step in functions[0].code):
        return
    for function in functions:
        if function.is_subroutine:
            facts = _Facts(function)
            changing = (e for e in facts.events if _changes(e) or (_passes_on(e) and not e.is_move))
            function.is_pure = all(facts.is_own(event.args[0]) for event in changing)
    for _ in functions:
        for function in functions:
            function.is_pure &= all(
                step.detail.is_pure for step in function.code if step.op == "call"
            )


def allow_unordered_loops(
    function: Function, poll: Callable[[], None], *, is_estimate: bool
) -> None:
    """Let each loop that can walk a set do so, and add the guards that it needs."""
    begins = {step: place for place, step in enumerate(function.code) if step.op == "loop"}
    spans = {
        s.detail: range(begins[s.detail], n)
        for n, s in enumerate(function.code)
        if s.op == "end_loop"
    }
    candidates = [marker for marker in spans if _may_be_a_set(marker.detail[0])]
    if not candidates:
        return
    facts, guards, ordered, searches = _Facts(function), defaultdict(list), [], []
    for marker in candidates:
        poll()
        opening, exhausted = marker.detail
        loop = _Loop(facts, spans[marker], opening, exhausted)
        if loop.only_searches() if loop.exits else loop.only_accumulates():
            opening.detail = True
            searches += [loop] if loop.exits else []
            for step in loop.in_place:
                step.detail = IN_PLACE_IF_ORDERED
            for step in loop.extremes:
                step.args[2:] = [Constant(not is_estimate)]
            extra = [Constant(True)] * is_estimate
            for op, register, is_before in loop.guards:
                guard = Instruction(op, [Register()], [register, opening.outs[0], *extra])
                guard.place = opening.place
                guards[opening if is_before else exhausted].append(guard)
        else:
            ordered.append((marker, loop))
    # A list may lose its order while it is walked, as a queue does that grows by a set.
    for marker, loop in ordered:
        if loop.may_disorder(guards):
            walked, head = marker.detail[0].outs[0], loop.head()
            guard = Instruction("iterate", [Register(), Register()], [walked], detail=False)
            guard.place = head.place
            guards[head].append(guard)
    for loop in reversed(searches):  # an edge that leaves two loops must pass the inner one first
        for step, following in loop.run_to_end().items():
            guards[step] += following
    function.code = [each for step in function.code for each in (step, *guards.get(step, ()))]


def _may_be_a_set(opening: Instruction | None) -> bool:
    if opening is None or isinstance(source := opening.args[0], Constant):
        return False
    return source.kind is not str


class _Loop:
    def __init__(
        self, facts: _Facts, span: range, opening: Instruction, exhausted: Instruction
    ) -> None:
        self._facts, self._span, self._opening, self._exhausted = facts, span, opening, exhausted
        self._events = [event for event in facts.events if event.place in span]
        inside = {facts.code[place] for place in range(span.start - 1, span.stop)} | {exhausted}
        edges = (edge for place in span for edge in facts.code[place].edges())
        self._leaving = [edge for edge in edges if edge.label not in inside]
        self.exits = {edge.label for edge in self._leaving}
        self._escaping = {
            out
            for event in self._events
            for out in event.outs
            if out is not opening.outs[1] and not out.is_memo
            if any(other.place not in span for other in (*facts.writes[out], *facts.reads[out]))
        }
        outer = [e for e in self._events if (_changes(e) or (_passes_on(e) and not e.is_move))]
        outer = [event for event in outer if not facts.is_made_in(event.args[0], span)]
        self._changed = [event for event in outer if _changes(event)]
        self.in_place = {event.step for event in outer if not _changes(event)}
        self._calls_impure = any(
            e.step.op == "call" and not e.step.detail.is_pure for e in self._events
        )
        self.guards: list[tuple[str, Operand, bool]] = []
        self.extremes: list[Instruction] = []  # steps of min and max, in which a tie would show

    def head(self) -> Instruction:
        """Return the instruction that takes the next item."""
        return next(event.step for event in self._events if event.step.op == "next")

    def run_to_end(self) -> dict[Instruction, list[Instruction]]:
        """Put off the early exit from a set. Return the code to insert after each instruction."""
        has_found, must_go_on = Register(), Register()
        head, found, rest = self._facts.code[self._span.start - 1], new_label(), new_label()
        exit_, moves = self._leaving[0].label, self._leaving[0].moves
        for edge in self._leaving:
            edge.label, edge.moves = found, []

        def leave_if(flag: Register, value: bool) -> Instruction:
            test = Instruction("if_true", args=[flag], effect=Effect.NONE)
            test.sense, test.edge = value, Edge(exit_)
            test.edge.moves = list(moves)
            return test

        check = Instruction("must_go_on", [must_go_on], [self._opening.outs[0]])
        check.place, again = self._opening.place, Edge(head)
        again.moves = [(has_found, Constant(True))]
        detour = [found, check, leave_if(must_go_on, False), jump_along(again)]
        return {
            self._opening: [Instruction("move", [has_found], [Constant(False)], Effect.NONE)],
            self._facts.code[self._span.stop]: [jump_along(Edge(rest)), *detour, rest],
            self._exhausted: [leave_if(has_found, True)],
        }

    def may_disorder(self, guards: Container[Instruction]) -> bool:
        """Say whether the loop might make a bag of a list that it did not make itself."""
        has_guards = any(event.step in guards for event in self._events)
        growing = ("extend", "append") if has_guards else ("extend",)
        return (
            self._calls_impure
            or any(step.op == "add" for step in self.in_place)
            or any(event.step.op in growing for event in self._changed)
        )

    def only_searches(self) -> bool:
        if len(self.exits) > 1 or self._changed or self._calls_impure:
            return False
        if any(event.step.effect is Effect.EMITS for event in self._events):
            return False
        if any(e.step.handler and e.step.handler.label in self.exits for e in self._events):
            return False
        escapes = [e for e in self._events if not self._escaping.isdisjoint(e.outs)]
        if not all(
            event.edge_label in self.exits and self._is_invariant(event.args[0])
            for event in escapes
        ):
            return False
        ways = {frozenset((to, _identity(own)) for to, own in edge.moves) for edge in self._leaving}
        return len(ways) == 1

    def only_accumulates(self) -> bool:
        if self._calls_impure or not all(map(self._is_accumulator, self._escaping)):
            return False
        return all(
            self._only_grows(target) for target in {event.args[0] for event in self._changed}
        )

    def _is_invariant(self, operand: Operand) -> bool:
        return all(event.place not in self._span for event in self._facts.writes.get(operand, ()))

    def _is_accumulator(self, register: Register) -> bool:
        """Follow a value round the loop. It may be combined in one way, or set to one constant."""
        web, ways = [register], set[object]()
        for member in web:  # the list grows as it is read
            for event in self._facts.reads[member]:
                if event.place not in self._span:
                    continue
                if not (event.is_move or event.step.op in _COMMUTING):
                    return False
                web += [out for out in event.outs if out not in web]
        steps = []
        for event in (
            e for member in web for e in self._facts.writes[member] if e.place in self._span
        ):
            carried = [argument in web for argument in event.args]
            if event.is_move and not carried[0] and isinstance(event.args[0], Constant):
                ways.add(_identity(event.args[0]))
            elif not event.is_move and sum(carried) == 1 and (carried[0] or event.step.op != "sub"):
                ways.add(_COMMUTING.get(event.step.op))
                steps.append(event.step)
            elif not (event.is_move and carried[0]):
                return False
        if len(ways) > 1 or None in ways or len(self._escaping.intersection(web)) > 1:
            return False
        if self._is_private(register, set(web)):
            self.in_place -= set(steps)
        if not ways.isdisjoint(("least", "greatest")):
            self.extremes += steps
        elif steps:
            self.guards.append(("accumulated", register, False))
        return True

    def _only_grows(self, target: Operand) -> bool:
        uses = [
            e
            for alias in self._facts.aliases(target)
            for e in self._facts.reads[alias]
            if e.place in self._span
        ]
        families = {
            _FAMILIES.get(e.step.op) if _changes(e) and target not in e.args[1:] else None
            for e in uses
        }
        if len(families) > 1 or None in families or not self._is_invariant(target):
            return False
        is_stored = families != {"append"}
        self.guards.append(("storing" if is_stored else "accumulated", target, is_stored))
        return self._is_private(target, {target})

    def _is_private(self, register: Operand, used_within: set[Operand] | set[Register]) -> bool:
        """Say whether, while the loop runs, nothing else can lead to this register's object."""
        facts = self._facts
        if not facts.is_own(register):
            return False
        aliases = facts.aliases(register)
        made = min(event.place for alias in aliases for event in facts.writes[alias])
        end = self._span.stop
        for place, step in enumerate(facts.code[end:], end):  # an enclosing loop comes round again
            if (
                step.op == "jump"
                and step.edge
                and step.edge.label in facts.code[made : self._span.start]
            ):
                end = place
        for alias in aliases:
            for event in facts.reads[alias]:
                if event.place in self._span and alias not in used_within:
                    return False
                is_receiver = _changes(event) or event.step.op in _ONLY_READING
                is_harmless = event.is_move or event.step.op.startswith("if_")
                is_harmless |= event.step.op in _COMMUTING
                if event.place <= end and not (
                    is_harmless or (is_receiver and alias not in event.args[1:])
                ):
                    return False
        return True


def _identity(operand: Operand) -> object:
    return operand.word if isinstance(operand, Constant) else operand
