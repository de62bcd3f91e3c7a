"""The intermediate code: instructions over registers, which docs/compiler.md describes.

Most registers are assigned once. Where paths join, each edge carries the moves that put its
values into the join's registers; all the moves of an edge happen at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

from statesearch.support.text import brief


class Value:
    """What the front end knows of a Python value. Only registers and constants reach the code."""


class Constant(Value):
    """An object that is known while compiling. `word` is its value in the machine."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.word: int | None = None


class Register(Value):
    """A value that is known only when the code runs. `kind` is its exact type, if that is known."""

    def __init__(self, kind: type | None = None, *, of_world: bool = False) -> None:
        self.kind, self.of_world = kind, of_world
        self.may_be_unset = self.is_memo = False


Operand = Register | Constant


class Question(NamedTuple):
    """A pure function that the machine may ask Python to call."""

    function: Callable[..., Any]
    takes_anything: bool = False  # or else only values on which no user's code can run


class Cache(NamedTuple):
    """How many results a cached function keeps, with 0 for all, and how to call Python's own."""

    most: int
    question: Question | None


class Effect(IntEnum):
    """What an instruction may do besides giving its results."""

    NONE = 0  # so it can be dropped if they are unused
    FAILS = 1
    CHANGES = 2  # the object that is its first argument
    EMITS = 3


class Place(NamedTuple):
    """A line of the user's code. With a `cause`, it calls something that is not compiled."""

    file: str
    line: int
    cause: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Edge:
    """A way to a label."""

    def __init__(self, label: Instruction) -> None:
        self.label = label
        self.moves: list[tuple[Register, Operand]] = []


class Instruction:
    """One step. `op` is an opcode of the machine, a primitive's name, or a marker.

    The markers are `label`, and `loop` and `end_loop` around a loop over a collection. A branch
    takes `edge` if its test comes out as `sense`. An error that can be caught takes `handler`.
    """

    def __init__(
        self,
        op: str,
        outs: Sequence[Register] = (),
        args: Sequence[Operand] = (),
        effect: Effect = Effect.FAILS,
        detail: Any = None,
    ) -> None:
        self.op, self.outs, self.args = op, list(outs), list(args)
        self.effect, self.detail = effect, detail
        self.edge: Edge | None = None
        self.handler: Edge | None = None
        self.question: Question | None = None
        self.place: Place | None = None
        self.sense = True
        self.is_fresh = False  # whether its result is a new object that nothing else refers to

    def edges(self) -> list[Edge]:
        """Return the ways out of it, other than to the next instruction."""
        if self.handler is None:
            return [] if self.edge is None else [self.edge]
        return [self.handler] if self.edge is None else [self.edge, self.handler]


def new_label() -> Instruction:
    return Instruction("label", effect=Effect.NONE)


def jump_along(edge: Edge) -> Instruction:
    step = Instruction("jump", effect=Effect.NONE)
    step.edge = edge
    return step


ENDS = frozenset(("jump", "give", "fail"))  # after these, control never reaches what follows


class Function:
    """A rule, or a subroutine that could not be written in line."""

    def __init__(self, name: str, parameters: int, *, is_subroutine: bool = False) -> None:
        self.name, self.is_subroutine = name, is_subroutine
        self.parameters = [Register() for _ in range(parameters)]
        self.code: list[Instruction] = []
        self.cache: Cache | None = None
        self.is_pure = True  # it changes no object that it did not make

    def __str__(self) -> str:
        return "\n".join(_Printer().lines(self))


class _Printer:
    def __init__(self) -> None:
        self._names: dict[object, str] = {}
        self._numbers = {"r": count(), "L": count()}

    def lines(self, function: Function) -> Iterator[str]:
        yield f"{function.name}({', '.join(map(self._name, function.parameters))}):"
        for step in function.code:
            if step.op == "label":
                yield f"  {self._name(step)}:"
                continue
            words = [step.op if step.sense else f"not {step.op}"]
            if isinstance(step.detail, str | Function | type):
                words.append(getattr(step.detail, "name", None) or _title(step.detail))
            elif step.op == "ask" and step.question:
                words.append(_title(step.question.function))
            words.append(", ".join(map(self._name, step.args)))
            words += [f"-> {self._edge(step.edge)}"] if step.edge else []
            words += [f"except {self._edge(step.handler)}"] if step.handler else []
            results = "".join([", ".join(map(self._name, step.outs)), " = " * bool(step.outs)])
            yield f"    {results}{' '.join(filter(None, words))}"

    def _edge(self, edge: Edge) -> str:
        moves = ", ".join(f"{self._name(to)} = {self._name(source)}" for to, source in edge.moves)
        return self._name(edge.label) + (f" [{moves}]" if moves else "")

    def _name(self, thing: object) -> str:
        if isinstance(thing, Constant):
            return brief(thing.value, 30)
        if thing not in self._names:
            letter = "r" if isinstance(thing, Register) else "L"
            self._names[thing] = f"{letter}{next(self._numbers[letter])}"
        return self._names[thing]


def _title(thing: object) -> str:
    return str(getattr(thing, "__name__", thing))
