"""Operators, comparisons, truth, indexing and slicing."""

import ast
import operator
from abc import ABCMeta
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, EnumType
from types import ClassMethodDescriptorType, UnionType
from typing import Any, Generic

from statesearch.compiler.front import prelude
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import (
    collected,
    extend,
    is_lazy,
    is_of_world,
    known_items,
)
from statesearch.compiler.front.translator import Translator
from statesearch.compiler.front.values import (
    Choice,
    Closure,
    Iterator,
    Method,
    Partial,
    Range,
    Tuple,
    are_same,
    is_plain,
    kind_of,
    plain_values,
)
from statesearch.compiler.ir import Constant, Effect, Instruction, Question, Register, Value
from statesearch.compiler.layouts import class_member, own_method

BINARY = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.Mod: "mod",
    ast.FloorDiv: "floordiv",
    ast.Pow: "pow",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
}
COMPARISONS = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
SIZED = (tuple, list, str, bytes, bytearray, dict, set, frozenset, deque, range)

_MUTABLE = (list, set, dict, bytearray, deque)
_LARGEST_COUNT = 1024
_LINEAR = {min, max, int, float, *filter(callable, vars(operator).values())}
_LINEAR -= {operator.mul, operator.pow, operator.lshift}


def name_of(t: Translator, op: ast.operator) -> str:
    return BINARY.get(type(op)) or t.refuse("the operator @ is not compiled")


def python_operator(name: str) -> Callable[..., Any]:
    return getattr(operator, f"__{name}__")  # type: ignore[no-any-return]


def folded(function: Callable[..., Any], *values: Value) -> Constant | None:
    """Return the result of a pure function of plain constants, unless it raises or is mutable."""
    if (arguments := plain_values(values)) is None or not _is_cheap(function, arguments):
        return None
    try:
        result = function(*arguments)
    except Exception:  # it will be met again at run time, if control gets there
        return None
    return Constant(result) if is_plain(result) else None


def _is_cheap(function: Callable[..., Any], arguments: list[Any]) -> bool:
    """A large int may be an exponent, a count or a width, unless the function is a linear one."""
    is_arithmetic = function is operator.mul and all(type(a) in (int, float) for a in arguments)
    if is_arithmetic or function in _LINEAR:
        return True
    counts = arguments[function in (operator.pow, operator.lshift) :]
    return all(type(count) is not int or abs(count) < _LARGEST_COUNT for count in counts)


def own_operator(t: Translator, name: str, value: Value, *others: Value) -> Value | None:
    """Call a method in line, if the value's class is known to have it and it cannot decline."""
    method = own_method(kind, f"__{name}__") if (kind := kind_of(value)) else None
    if method is None or "NotImplemented" in method.__code__.co_names:
        return None
    if others and name in BINARY.values() and kind_of(others[0]) is not kind:
        t.program.dispatched.add(f"__r{name}__")
        classes = [*(layout.cls for layout in t.world.layouts.values()), kind_of(others[0])]
        if any(c and c is not kind and issubclass(c, kind or object) for c in classes):
            return None  # a subclass's reflected method might come first
    return t.call(Constant(method), [value, *others])


def binary(t: Translator, name: str, left: Value, right: Value, *, in_place: bool = False) -> Value:
    kind = kind_of(left)
    if in_place and kind is not None and not hasattr(kind, f"__i{name}__"):
        in_place = False
    if in_place:
        if isinstance(left, Constant):
            t.refuse_side_effect("it changes an object that outlives the rule")
        if name == "add" and isinstance(right, Iterator):
            require_instance(t, left, (list, deque))
            extend(t, left, right)
            return left
        right = collected(t, right)
        result = t.emit(name, left, right, detail="in place")
        return left if kind in _MUTABLE else result
    if constant := folded(python_operator(name), left, right):
        return constant
    if name == "add" and kind is tuple and kind_of(right) is tuple:
        first, second = known_items(left, 8), known_items(right, 8)
        if first is not None and second is not None:
            return t.make_tuple([*first, *second])
    if own := own_operator(t, name, left, right):
        if kind_of(own) in (None, type(NotImplemented)):
            t.fail_if_is(own, NotImplemented)
        return own
    return t.emit(name, left, right, is_fresh=kind in _MUTABLE and not t.world.layouts)


def unary(t: Translator, name: str, value: Value) -> Value:
    function = python_operator(name)
    if result := folded(function, value) or own_operator(t, name, value):
        return result
    return t.emit("ask" if name == "pos" else name, value, ask=function)


def known_truth(value: Value) -> bool | None:
    if isinstance(value, Tuple) and value.is_sequence:
        return bool(value.items)
    if isinstance(value, Constant):
        item = value.value
        if is_plain(item) or type(item) in SIZED:
            return bool(item)
        if not hasattr(type(item), "__bool__") and not hasattr(type(item), "__len__"):
            return True
    return True if isinstance(value, Closure | Iterator | Partial) else None


def decide(
    t: Translator, verdict: bool, sense: bool, join: Join, value: Value | None = None
) -> None:
    """Go to `join` if a test that is already decided came out as `sense`."""
    if verdict == sense:
        t.jump(join, value)
        raise Unreachable


def branch_on_truth(
    t: Translator, value: Value, sense: bool, join: Join, carry: bool = False
) -> None:
    """Go to `join` if the value's truth is `sense`. With `carry`, the value is brought along."""
    brought = value if carry else None
    if (truth := known_truth(value)) is not None:
        decide(t, truth, sense, join, brought)
    else:
        t.branch(Instruction("if_true", args=[t.operand(value)]), sense, join, brought)


def as_bool(t: Translator, branch_if_false: Callable[[Join], None]) -> Value:
    """Return a test as a value."""
    if_false, done = Join(), Join()
    with suppress(Unreachable):
        branch_if_false(if_false)
        t.jump(done, Constant(True))
    if t.land(if_false):
        t.jump(done, Constant(False))
    return t.land_value(done)


def compare(t: Translator, op: ast.cmpop, left: Value, right: Value) -> Value:
    """Return the result of a comparison, which need not be a bool."""
    if (name := COMPARISONS.get(type(op))) is None:
        return as_bool(t, lambda join: branch_on_comparison(t, op, left, right, False, join))
    function = python_operator(name)
    return folded(function, left, right) or t.emit(name, left, right, ask=function)


def branch_on_comparison(
    t: Translator, op: ast.cmpop, left: Value, right: Value, sense: bool, join: Join
) -> None:
    sense ^= isinstance(op, ast.NotEq | ast.IsNot | ast.NotIn)
    if isinstance(op, ast.Is | ast.IsNot):
        _branch_on_identity(t, left, right, sense, join)
    elif isinstance(op, ast.In | ast.NotIn):
        _branch_on_membership(t, left, right, sense, join)
    else:
        name = "eq" if isinstance(op, ast.NotEq) else COMPARISONS[type(op)]
        if verdict := folded(python_operator(name), left, right):
            decide(t, verdict.value, sense, join)
        else:
            t.branch(
                Instruction(f"if_{name}", args=[t.operand(left), t.operand(right)]), sense, join
            )


def _is_singleton(value: Value) -> bool:
    return isinstance(value, Constant) and (
        value.value is None
        or value.value is NotImplemented
        or type(value.value) in (bool, object, type, EnumType)
        or isinstance(value.value, Enum)
    )


def _branch_on_identity(t: Translator, left: Value, right: Value, sense: bool, join: Join) -> None:
    if _is_singleton(left) and not _is_singleton(right):
        left, right = right, left
    if not _is_singleton(right):
        is_short_cut = t.role == "__eq__" and all(
            side is left or side is right for side in t.function.parameters
        )
        same = t.emit("is_self" if is_short_cut else "is_same", left, right)
        t.branch_if_is(same, True, sense, join)
        return
    assert isinstance(right, Constant)
    if isinstance(left, Constant):
        decide(t, left.value is right.value, sense, join)
    elif (
        isinstance(left, Tuple | Range | Closure | Iterator | Partial)
        or kind_of(left) is list
        or (isinstance(left, Method) and kind_of(left.receiver) in SIZED)
    ):
        decide(t, False, sense, join)
    elif isinstance(left, Choice) and not any(
        isinstance(option, Register | Choice) for option in left.options
    ):
        places = (n for n, option in enumerate(left.options) if are_same(option, right))
        t.branch_if_is(left.selector, next(places, -1), sense, join)
    else:
        t.branch_if_is(left, right.value, sense, join)


def _branch_on_membership(
    t: Translator, item: Value, whole: Value, sense: bool, join: Join
) -> None:
    if isinstance(whole, Constant) and type(whole.value) is range and whole.value.step == 1:
        whole = Range(Constant(whole.value.start), Constant(whole.value.stop), Constant(1), None)
    if verdict := folded(operator.contains, whole, item):
        decide(t, verdict.value, sense, join)
    elif isinstance(whole, Range) and plain_values([whole.step]) == [1]:
        test = t.call(
            Constant(prelude.is_between), [t.emit("as_index", item), whole.start, whole.stop]
        )
        branch_on_truth(t, test, sense, join)
    elif is_lazy(whole) or (
        isinstance(whole, Tuple) and whole.layout is None and len(whole.items) < 4
    ):
        if isinstance(whole, Constant):
            t.refuse("`in` an enum is not compiled")
        if not isinstance(whole, Iterator | Tuple | Range):
            t.refuse("`in` is applied to an iterator or to something else, by turns")
        branch_on_truth(t, t.call(Constant(prelude.is_among), [item, whole]), sense, join)
    elif own := own_operator(t, "contains", whole, item):
        branch_on_truth(t, own, sense, join)
    else:
        step = Instruction("if_in", args=[t.operand(item), t.operand(whole)])
        step.question = Question(operator.contains)
        t.branch(step, sense, join)


def is_instance(t: Translator, value: Value, classes: Any) -> Value:
    """Return `isinstance(value, classes)`."""
    parts = [classes]
    for part in parts:  # the list grows as it is read
        if isinstance(part, tuple | UnionType):
            parts += part if isinstance(part, tuple) else part.__args__
        elif type(part) not in (type, ABCMeta, EnumType):
            t.refuse(f"{part!r} has its own way of telling its instances")
    if isinstance(value, Iterator) and classes in (dict, Mapping):
        return Constant(False)
    return has_type(t, value, lambda kind: issubclass(kind, classes))


def has_type(t: Translator, value: Value, test: Callable[[type], bool]) -> Value:
    """Return `test(type(value))`."""
    if kind := kind_of(value):
        return Constant(test(kind))
    type_of_kind = t.world.type_of_kind
    return t.emit("ask", t.emit("kind", value), ask=lambda kind: test(type_of_kind(kind)))


def require_instance(t: Translator, value: Value, classes: Any) -> None:
    """Leave the state to Python unless the value is of one of these classes."""
    with t.failing_unless() as fits:
        branch_on_truth(t, is_instance(t, value, classes), True, fits)


def subscript(t: Translator, whole: Value, index: Value) -> Value:
    """Return `whole[index]`."""
    if isinstance(index, Constant) and type(index.value) is slice:
        parts = (index.value.start, index.value.stop, index.value.step)
        return slice_of(t, whole, [Constant(part) for part in parts])
    if own := own_operator(t, "getitem", whole, index):
        return own
    if isinstance(whole, Constant) and type(whole.value) is EnumType:
        return t.emit("ask", index, ask=whole.value.__getitem__)
    if isinstance(whole, Constant) and isinstance(index, Constant) and _is_generic(whole.value):
        with suppress(TypeError):
            return Constant(whole.value[index.value])
    if isinstance(index, Constant) and is_plain(index.value):
        try:
            if isinstance(whole, Tuple) and whole.is_sequence:
                return whole.items[index.value]  # type: ignore[no-any-return]
            if isinstance(whole, Constant) and type(whole.value) in SIZED:
                return Constant(whole.value[index.value])
        except (LookupError, TypeError):
            pass
    item = t.emit("getitem", whole, index, ask=operator.getitem)
    item.of_world = is_of_world(whole)
    return item


def _is_generic(item: Any) -> bool:
    """Say whether a subscript of this is the library's way to give a class its type arguments."""
    hook = class_member(item, "__class_getitem__") if type(item) in (type, ABCMeta) else None
    return hook is vars(Generic)["__class_getitem__"] or type(hook) is ClassMethodDescriptorType


def slice_of(t: Translator, whole: Value, parts: Sequence[Value]) -> Value:
    """Return `whole[start:stop:step]`."""
    kind, bounds = kind_of(whole), plain_values(parts)
    if (
        bounds is not None
        and all(type(bound) in (int, type(None)) for bound in bounds)
        and bounds[2] != 0
    ):
        if isinstance(whole, Tuple) and whole.is_sequence:
            return t.make_tuple(whole.items[slice(*bounds)])
        if isinstance(whole, Constant) and kind in (tuple, str, bytes, range):
            return Constant(whole.value[slice(*bounds)])
    kind = kind if kind in (list, tuple, str) else None
    if plain_values(parts[2:]) in ([None], [1]):
        return t.emit("slice", whole, *parts[:2], kind=kind, is_fresh=True)
    return t.emit("stride", whole, t.make_tuple(parts), kind=kind, is_fresh=True)


def length(t: Translator, value: Value) -> Value:
    if own := own_operator(t, "len", value):
        size = t.emit("as_index", own, kind=int)
        with t.failing_unless() as is_size:
            branch_on_comparison(t, ast.GtE(), size, Constant(0), True, is_size)
        return size
    if isinstance(value, Constant) and type(value.value) in (*SIZED, EnumType):
        return Constant(len(value.value))
    if (items := known_items(value)) is not None:
        return Constant(len(items))
    effect = Effect.NONE if kind_of(value) is list else Effect.FAILS
    return t.emit("len", value, kind=int, ask=len, effect=effect)
