"""Turning intermediate code into the arrays that the machine runs."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Sequence
from struct import Struct
from typing import Any, NamedTuple

from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.ir import (
    Constant,
    Function,
    Instruction,
    Operand,
    Place,
    Question,
    Register,
)
from statesearch.compiler.layouts import Layout
from statesearch.compiler.machine import ABSENT, OPCODES, OPERATORS, PRIMITIVES, TYPE_NUMBERS
from statesearch.compiler.passes.set_order import IN_PLACE, IN_PLACE_IF_ORDERED

_INSTRUCTION = Struct("=6Hi16x")  # op, out, a, b, c, extra, target, and room for coverage
_OPCODES = {name: number for number, name in enumerate(OPCODES)}
_PRIMITIVES = {name: number for number, name in enumerate(PRIMITIVES)}
_MODES = {None: 0, IN_PLACE: 1, IN_PLACE_IF_ORDERED: 2}
_MOST_REGISTERS, _MOST_NAMES, _MOST_ASKED = 30_000, 512, 32
# The machine knows the first questions by their numbers. The very first is none.
_FIRST_QUESTIONS: list[Callable[..., Any]] = [
    object,
    *(operator.lt, operator.le, operator.gt, operator.ge, operator.eq, bool, operator.index),
    *(getattr(operator, f"__{name}__") for name in OPERATORS),
]


class Assembled(NamedTuple):
    """A function as `Rules.load` takes it, and the user's line for each instruction."""

    code: bytes
    lists: bytes
    handlers: bytes
    constants: bytes
    registers: int
    memo: tuple[int, int] | None  # the most results, and the number of a question
    places: list[Place | None]


class Assembler:
    """Numbers the questions and the names of fields, which all functions share."""

    def __init__(
        self, functions: Sequence[Function], import_constant: Callable[[Any], int]
    ) -> None:
        self.questions = {Question(function): n for n, function in enumerate(_FIRST_QUESTIONS)}
        self.names = {"real": 0, "imag": 1}
        self.numbers = {function: number for number, function in enumerate(functions)}
        self._import_constant = import_constant

    def assemble(self, function: Function) -> Assembled:
        steps, labels = list[Instruction](), {}
        for step in function.code:
            if step.op == "label":
                labels[step] = len(steps)
            else:
                steps.append(step)
        words = {self._import_constant(ABSENT): 0}
        for argument in (a for step in steps for a in step.args if isinstance(a, Constant)):
            words.setdefault(self._word(argument), len(words))
        registers = {register: len(words) + n for n, register in enumerate(function.parameters)}

        def number(operand: Operand) -> int:
            if isinstance(operand, Register):
                return registers.setdefault(operand, len(words) + len(registers))
            return words[self._word(operand)]

        code, lists = [], array("H")
        for place, step in enumerate(steps):
            if len(words) + len(registers) + len(step.outs) > _MOST_REGISTERS:
                raise NotCompiledError(
                    "the rules are too long once their calls are written in line"
                )
            op, *fields = self._fields(
                step, [*map(number, step.outs)], [*map(number, step.args)], lists
            )
            if step.edge:
                fields[3], fields[5] = step.sense, labels[step.edge.label] - place
            code.append(_INSTRUCTION.pack(_OPCODES[op], *fields))
        handlers = array(
            "i", [labels[step.handler.label] if step.handler else -1 for step in steps]
        )
        cache = function.cache
        return Assembled(
            code=b"".join(code),
            lists=lists.tobytes(),
            handlers=handlers.tobytes() if any(step.handler for step in steps) else b"",
            constants=array("Q", words).tobytes(),
            registers=len(words) + len(registers),
            memo=(cache.most, self._question(cache.question)) if cache else None,
            places=[step.place for step in steps],
        )

    def _word(self, constant: Constant) -> int:
        if constant.word is None:
            constant.word = self._import_constant(constant.value)
        return constant.word

    def _question(self, question: Question | None) -> int:
        return self.questions.setdefault(question, len(self.questions)) if question else 0

    def _name(self, name: str) -> int:
        if len(self.names) == _MOST_NAMES:
            raise NotCompiledError("the rules use too many attributes")
        return self.names.setdefault(name, len(self.names))

    def _fields(
        self, step: Instruction, outs: list[int], args: list[int], lists: array[int]
    ) -> list[Any]:
        """Return an instruction's op, out, a, b, c, extra and target. Register 0 is UNSET."""
        op, detail, out = step.op, step.detail, outs[0] if outs else 0
        a, b, c = [*args, 0, 0, 0][:3]
        question = self._question(step.question)

        def listed(registers: list[int]) -> int:
            lists.extend(registers)
            return len(lists) - len(registers)

        if op in OPERATORS:
            return [op, out, a, b, _MODES[detail], 0, 0]
        match op:
            case "build":
                kind = detail if isinstance(detail, type) else tuple if detail.is_tuple else object
                cls = detail.number if isinstance(detail, Layout) else 0
                if kind is tuple and len(args) == 2:
                    return ["pair", out, a, b, cls, 0, 0]
                return [op, out, TYPE_NUMBERS[kind], len(args), cls, 0, listed(args)]
            case "unpack" if len(outs) == 2:
                return ["unpack_pair", out, a, outs[1], 0, 0, 0]
            case "unpack":
                return [op, 0, a, len(outs), 0, 0, listed(outs)]
            case "iterate":
                return [op, out, a, outs[1], detail, 0, 0]
            case "count_up":
                return [op, out, a, b, 0, c, 0]
            case "if_class":
                return [op, 0, a, 0, 0, detail.number, 0]
            case "field":
                return [op, out, a, self._name(detail), 0, question, 0]
            case "set_field":
                return [op, 0, a, self._name(detail[0]), b, detail[1], 0]
            case "ask" if len(args) == 1:
                return ["ask_one", out, a, 0, 0, question, 0]
            case "ask" | "call":
                if len(args) > _MOST_ASKED:
                    raise NotCompiledError(
                        "a call has too many arguments", step.place and str(step.place)
                    )
                return [op, out, 0, len(args), 0, question or self.numbers[detail], listed(args)]
        if op in _OPCODES:
            return [op, out, a, b, c, question, 0]
        return ["primitive", out, a, b, c, question, _PRIMITIVES[op]]
