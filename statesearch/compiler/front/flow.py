"""Writing one function's code, and following its variables through branches and loops.

The environment maps each variable to its value at the point that has been reached. Where paths
join with different values, the variable becomes a `Merge`, which gets a register only if it is
read.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from statesearch.compiler.errors import NotCompiledError, SideEffectError
from statesearch.compiler.front.values import (
    UNKNOWN,
    Choice,
    Iterator,
    Keywords,
    Range,
    Tuple,
    Variable,
    View,
    are_same,
    is_unset,
    kind_of,
    unset,
)
from statesearch.compiler.ir import (
    Constant,
    Edge,
    Effect,
    Function,
    Instruction,
    Operand,
    Place,
    Question,
    Register,
    Value,
    jump_along,
    new_label,
)
from statesearch.compiler.machine import IMPURE, UNSURE

Environment = dict[Variable, Value]

_MOST_INSTRUCTIONS = 20_000


class Unreachable(Exception):  # noqa: N818 - it is no error
    """Control never reaches what was about to be translated."""


class Merge(Value):
    """A value that depends on the edge by which a label was reached. A loop's edges come late."""

    def __init__(self, inputs: list[tuple[Edge, Value]], is_loop: bool = False) -> None:
        self.inputs, self.is_loop = inputs, is_loop
        self.result: Value | None = None


class Join:
    """A label that lies ahead, and each way to it with its environment and any value."""

    def __init__(self, scope: object = None) -> None:
        self.scope = scope  # for a handler, the one that its `try` is in
        self.label = new_label()
        self.arrivals: list[tuple[Edge, Environment, Value | None]] = []


class Loop:
    """The head of a loop, and the variables that its body may change."""

    def __init__(self) -> None:
        self.label = new_label()
        self.merges: dict[Variable, Merge] = {}


class Builder:
    """The code so far. `environment` is None where control cannot be."""

    def __init__(self, function: Function, import_constant: Callable[[Any], int]) -> None:
        self.function = function
        self.environment: Environment | None = {}
        self.handler: Join | None = None  # where an error goes
        self.loops: tuple[Loop, ...] = ()
        self.place: Place | None = None
        self._import_constant = import_constant

    def refuse(self, cause: str) -> NoReturn:
        """Give up compiling."""
        raise NotCompiledError(cause, self.place and str(self.place))

    def refuse_side_effect(self, cause: str) -> NoReturn:
        raise SideEffectError(cause, self.place and str(self.place))

    @property
    def variables(self) -> Environment:
        if self.environment is None:
            raise Unreachable
        return self.environment

    # Instructions.

    def add(self, step: Instruction) -> Instruction:
        variables = self.variables
        if len(self.function.code) > _MOST_INSTRUCTIONS:
            self.refuse("the rules are too long once their calls are written in line")
        if self.handler is not None and step.effect:
            step.handler = Edge(self.handler.label)
            self.handler.arrivals.append((step.handler, variables.copy(), None))
        step.place = self.place
        self.function.code.append(step)
        return step

    def emit(
        self,
        op: str,
        *arguments: Value,
        effect: Effect = Effect.FAILS,
        kind: type | None = None,
        detail: Any = None,
        ask: Callable[..., Any] | None = None,
        is_fresh: bool = False,
    ) -> Register:
        """Add an instruction, and return its result. Python is to `ask` where it cannot tell."""
        result = Register(kind)
        step = Instruction(op, [result], [self.operand(a) for a in arguments], effect, detail)
        step.is_fresh, step.question = is_fresh, Question(ask) if ask else None
        self.add(step)
        return result

    def fail(self, error: Value | int = UNSURE) -> NoReturn:
        """End this path with an error, which by default hands the state over to Python."""
        code = Constant(error) if isinstance(error, int) else error
        self.add(Instruction("fail", args=[self.operand(code)]))
        self.environment = None
        raise Unreachable

    def give_up(self, cause: str) -> NoReturn:
        """End this path by leaving the whole search to Python, since anything may happen there."""
        here, self.place = self.place, self.place and self.place._replace(cause=cause)
        try:
            self.fail(IMPURE)
        finally:
            self.place = here

    def operand(self, value: Value) -> Operand:
        """Return a value as the machine can hold it."""
        if isinstance(value, Register):
            return value
        if isinstance(value, Constant):
            if value.word is None:
                try:
                    value.word = self._import_constant(value.value)
                except NotCompiledError as error:
                    self.refuse(error.cause)
            return value
        if isinstance(value, Merge):
            return self.operand(self.resolve(value))
        if isinstance(value, Tuple | View | Range) and value.made is not None:
            return self.operand(value.made)
        if isinstance(value, Choice):
            if value.register is None:
                value.register = Register()
                self._move(value.register, value.inputs)
            return value.register
        if isinstance(value, Keywords):
            self.refuse("a parameter with ** can only be passed on")
        if value is UNKNOWN:
            self.refuse("a caught exception, or what a generator returns, is used")
        what = "an iterator" if isinstance(value, Iterator) else "a function or an iterator"
        return self.refuse(
            f"{what} is kept in a container or used as data,"
            " or changes from one turn of a loop to the next"
        )

    # Branches and joins.

    def jump(self, join: Join, value: Value | None = None) -> None:
        """Go to `join`, if control can be here, and bring `value` to it."""
        if self.environment is not None:
            self.add(jump_along(edge := Edge(join.label)))
            join.arrivals.append((edge, self.environment, value))
            self.environment = None

    def branch(
        self, step: Instruction, sense: bool, join: Join, value: Value | None = None
    ) -> None:
        """Add a test, and go to `join` if it comes out as `sense`."""
        self.add(step)
        step.sense, step.edge = sense, Edge(join.label)
        join.arrivals.append((step.edge, self.variables.copy(), value))

    def branch_if_is(self, value: Value, other: Any, sense: bool, join: Join) -> None:
        """Go to `join` if it is `sense` that `value` has the same word as a constant."""
        arguments = [self.operand(value), self.operand(Constant(other))]
        self.branch(Instruction("if_is", args=arguments, effect=Effect.NONE), sense, join)

    @contextmanager
    def failing_unless(self, error: int = UNSURE) -> Generator[Join]:
        """Give a label for the block's tests to go to. If none of them does, the code fails."""
        passed = Join()
        with suppress(Unreachable):
            yield passed
            self.fail(error)
        if not self.land(passed):
            raise Unreachable

    def fail_if_is(self, value: Value, other: Any, error: int = UNSURE) -> None:
        with self.failing_unless(error) as differs:
            self.branch_if_is(value, other, False, differs)

    def land(self, join: Join) -> bool:
        """Go on at `join`, and say whether it can be reached."""
        self.jump(join)
        if not join.arrivals:
            return False
        self.function.code.append(join.label)
        first = join.arrivals[0][1]
        if len(join.arrivals) == 1:
            self.environment = first
            return True
        differing = set()
        for _, variables, _ in join.arrivals[1:]:
            differing.update([variable for variable, _ in variables.items() ^ first.items()])
        self.environment = merged = first.copy()
        for variable in differing:
            merged[variable] = Merge([(e, v.get(variable) or unset()) for e, v, _ in join.arrivals])
        return True

    def land_value(self, join: Join) -> Value:
        """Go on at `join`, and return the value that was brought to it."""
        if not self.land(join):
            raise Unreachable
        return self.resolve(Merge([(edge, value or unset()) for edge, _, value in join.arrivals]))

    def choose(self, choice: Choice, work: Callable[[Value], Value | None]) -> Value:
        """Translate `work` once for each option, and return its merged result."""
        return self.switch(choice.selector, enumerate(choice.options), work)

    def switch(
        self,
        selector: Value,
        cases: Iterable[tuple[Any, Value]],
        work: Callable[[Value], Value | None],
        otherwise: Callable[[], NoReturn] | None = None,
    ) -> Value:
        """Likewise for the option that is paired with the selector. With none, the code fails."""
        done = Join()
        for constant, option in cases:
            other = Join()
            with suppress(Unreachable):
                self.branch_if_is(selector, constant, False, other)
                self.jump(done, work(option))
            self.land(other)
        with suppress(Unreachable):
            (otherwise or self.fail)()
        return self.land_value(done)

    # Loops.

    def begin_loop(self, assigned: Iterable[Variable]) -> Loop:
        loop, variables = Loop(), self.variables
        self.add(jump_along(entry := Edge(loop.label)))
        for variable in assigned:
            if variable not in loop.merges:
                first = variables.get(variable) or unset()
                variables[variable] = loop.merges[variable] = Merge([(entry, first)], True)
        self.function.code.append(loop.label)
        self.loops += (loop,)
        return loop

    def end_loop(self, loop: Loop) -> None:
        """Go back to the head, if control can be here."""
        self.loops = self.loops[: self.loops.index(loop)]
        if self.environment is None:
            return
        self.add(jump_along(edge := Edge(loop.label)))
        read = [(m, self.environment[v]) for v, m in loop.merges.items() if m.result is not None]
        for variable, merge in loop.merges.items():
            merge.inputs.append((edge, self.environment[variable]))
        for merge, value in read:
            assert isinstance(merge.result, Register)
            self._move(merge.result, [(edge, value)])
        self.environment = None

    # Merges.

    def read(self, value: Value) -> Value:
        """Return a variable's value. If it may have none, that path is left to Python."""
        value = self.resolve(value)
        if isinstance(value, Register) and value.may_be_unset:
            self.fail_if_is(value, unset().value)
        elif isinstance(value, Choice):
            if is_unset(value.options[-1]):
                self.fail_if_is(value.selector, len(value.options) - 1)
                if len(value.options) == 2:
                    return self.read(value.options[0])
            for number, option in enumerate(value.options):
                if _may_be_unset(option):
                    other = Join()
                    self.branch_if_is(value.selector, number, False, other)
                    self.read(option)
                    self.land(other)
        elif is_unset(value):
            self.fail()
        return value

    def resolve(self, value: Value) -> Value:
        if not isinstance(value, Merge):
            return value
        if value.result is None:
            if value.is_loop:
                value.result = register = Register()
                self._move(register, value.inputs[:])
            else:
                value.result = self._merged([(e, self.resolve(v)) for e, v in value.inputs])
        return value.result

    def _merged(self, inputs: list[tuple[Edge, Value]]) -> Value:
        options: list[Value] = []
        for _, value in sorted(inputs, key=lambda arrival: is_unset(arrival[1])):
            if not any(are_same(value, option) for option in options):
                options.append(value)
        if len(options) == 1:
            return options[0]
        tuples = [option for option in options if isinstance(option, Tuple)]
        if len(tuples) == len(options) and len({(t.layout, len(t.items)) for t in tuples}) == 1:
            return self._merged_tuples(inputs, tuples)
        is_one_or_none = len(options) == 2 and is_unset(options[1])
        if all(map(_is_data, options)) and not (
            is_one_or_none and isinstance(options[0], Constant)
        ):
            kinds = {kind_of(option) for option in options if not is_unset(option)}
            register = Register(kinds.pop() if len(kinds) == 1 else None)
            self._move(register, inputs)
            return register
        selector = Register()
        for edge, value in inputs:
            number = next(n for n, option in enumerate(options) if are_same(value, option))
            edge.moves.append((selector, self.operand(Constant(number))))
        return Choice(selector, options, inputs)

    def _merged_tuples(self, inputs: list[tuple[Edge, Any]], tuples: Sequence[Tuple]) -> Tuple:
        items = [
            self._merged([(edge, whole.items[place]) for edge, whole in inputs])
            for place in range(len(tuples[0].items))
        ]
        is_made = all(whole.made for whole in tuples)
        made = Merge([(edge, whole.made) for edge, whole in inputs]) if is_made else None
        return Tuple(items, tuples[0].layout, made)

    def _move(self, register: Register, inputs: Sequence[tuple[Edge, Value]]) -> None:
        for edge, value in inputs:
            source = self.operand(value)
            register.may_be_unset |= is_unset(source) or getattr(source, "may_be_unset", False)
            edge.moves.append((register, source))


def _may_be_unset(value: Value) -> bool:
    if isinstance(value, Choice):
        return is_unset(value.options[-1]) or any(map(_may_be_unset, value.options))
    return isinstance(value, Register) and value.may_be_unset


def _is_data(value: Value) -> bool:
    if isinstance(value, Constant):
        return not callable(value.value)
    return isinstance(value, Register) or getattr(value, "made", None) is not None
