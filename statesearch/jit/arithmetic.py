"""Python's numbers in compiled code: each operation gives Python's answer, or fails.

Numba's own integers wrap, and turn into floats where signed meets unsigned. So every integer
here is one type of 128 bits, signed, which LLVM narrows wherever it can see that 64 will do.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.np.arrayobj import populate_array

from statesearch.jit import reals
from statesearch.jit.reals import REAL, WORD

WIDE = ir.IntType(128)
_NARROW = (types.Integer, types.Boolean)


def _unify(whole: Any, context: Any, other: Any) -> Any:
    if isinstance(other, _NARROW):
        return whole
    return other if isinstance(other, types.Float) else None


Whole: Any = type("Whole", (types.Type,), {"unify": _unify, "__module__": __name__})
whole, real, boolean = Whole("int"), types.float64, types.boolean
extending.register_model(Whole)(lambda m, kind: extending.models.PrimitiveModel(m, kind, WIDE))


class Code:
    """An LLVM builder that can also fail the running rule."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.builder = context, builder

    def __getattr__(self, name: str) -> Any:
        return getattr(self.builder, name)

    def fail_if(self, condition: Any) -> None:
        with self.if_then(condition, likely=False):
            self.context.call_conv.return_user_exc(self.builder, ArithmeticError, ())

    def negative(self, a: Any) -> Any:
        return self.icmp_signed("<", a, WIDE(0))

    def nonzero(self, a: Any) -> Any:
        return self.icmp_signed("!=", a, WIDE(0))

    def magnitude(self, a: Any) -> Any:
        return self.select(self.negative(a), self.neg(a), a)

    def word(self, a: Any, bits: int = 64) -> Any:
        self.fail_if(self.icmp_unsigned(">=", a, WIDE(1 << bits)))
        return self.trunc(a, WORD)

    def index(self, a: Any) -> Any:
        self.fail_if(self.icmp_signed("!=", self.sext(self.trunc(a, WORD), WIDE), a))
        return self.trunc(a, WORD)

    def to_real(self, a: Any) -> Any:
        """Fail where the float might not be exact."""
        self.word(self.magnitude(a), 53)
        return self.sitofp(self.trunc(a, WORD), REAL)

    def to_whole(self, a: Any) -> Any:
        self.fail_if(self.fcmp_unordered(">=", a, REAL(2.0**63)))
        self.fail_if(self.fcmp_unordered("<=", a, REAL(-(2.0**63))))
        return self.sext(self.fptosi(a, WORD), WIDE)

    def checked(self, pair: Any) -> Any:
        self.fail_if(self.extract_value(pair, 1))
        return self.extract_value(pair, 0)

    def times(self, a: Any, b: Any) -> Any:
        x, y = (self.zext(self.word(self.magnitude(n)), WIDE) for n in (a, b))
        product = self.mul(x, y)
        self.fail_if(self.negative(product))
        return self.select(self.negative(self.xor(a, b)), self.neg(product), product)

    def divided(self, a: Any, b: Any) -> tuple[Any, Any]:
        """Return the quotient, rounded down, and the remainder."""
        self.fail_if(self.not_(self.nonzero(b)))
        x, y = (self.word(self.magnitude(n)) for n in (a, b))
        quotient, rest = self.zext(self.udiv(x, y), WIDE), self.zext(self.urem(x, y), WIDE)
        unlike = self.negative(self.xor(a, b))
        quotient = self.select(unlike, self.neg(quotient), quotient)
        rest = self.select(self.negative(a), self.neg(rest), rest)
        down = self.and_(unlike, self.nonzero(rest))
        return self.sub(quotient, self.zext(down, WIDE)), self.select(down, self.add(rest, b), rest)

    def left(self, a: Any, b: Any) -> Any:
        self.word(b, 7)
        shifted = self.shl(a, b)
        self.fail_if(self.icmp_signed("!=", self.ashr(shifted, b), a))
        return shifted

    def right(self, a: Any, b: Any) -> Any:
        self.fail_if(self.negative(b))
        return self.ashr(a, self.select(self.icmp_signed("<", b, WIDE(127)), b, WIDE(127)))


def _cast(source: Any, target: Any, emit: Callable[..., Any]) -> None:
    extending.lower_cast(source, target)(
        lambda context, builder, kind, _, value: emit(Code(context, builder), kind, value)
    )


_cast(types.Boolean, Whole, lambda c, _, a: c.zext(a, WIDE))
_cast(types.Integer, Whole, lambda c, kind, a: (c.sext if kind.signed else c.zext)(a, WIDE))
_cast(Whole, types.Float, lambda c, _, a: c.to_real(a))
extending.type_callable(bool)(lambda _: lambda a: boolean if a == whole else None)
extending.lower_builtin(bool, Whole)(lambda c, b, _, values: Code(c, b).nonzero(values[0]))


def intrinsic(count: int, typer: Callable[..., Any], name: str = "operation") -> Any:
    """`typer` gives a signature and a function that writes the code, or None for wrong types."""

    def define(*kinds: Any) -> Any:
        if found := typer(*kinds):
            return found[0], lambda c, builder, _, values: found[1](Code(c, builder), *values)
        return None

    shapes = (lambda _: define(), lambda _, a: define(a), lambda _, a, b: define(a, b))
    shapes[count].__name__ = name  # which Numba's errors give
    return extending.intrinsic(shapes[count])


def _operation(count: int, on_wholes: Any, on_reals: Any = None, result: Any = None) -> Any:
    def typer(*kinds: Any) -> Any:
        if on_wholes and all(isinstance(kind, (Whole, *_NARROW)) for kind in kinds):
            return (result or whole)(*[whole] * count), on_wholes
        if on_reals and all(isinstance(kind, (Whole, types.Float, *_NARROW)) for kind in kinds):
            return (result or real)(*[real] * count), on_reals
        return None

    return intrinsic(count, typer)


def _on_reals(function: Any) -> Any:
    """Return a writer of Numba's own version, which for floats is Python's."""

    def emit(c: Code, *values: Any) -> Any:
        typing = c.context.typing_context
        kind = typing.resolve_value_type(function)
        signature = kind.get_call_type(typing, (real,) * len(values), {})
        return c.context.get_function(kind, signature)(c.builder, values)

    return emit


def _choice(sign: str) -> Any:
    return _operation(
        2,
        lambda c, a, b: c.select(c.icmp_signed(sign, b, a), b, a),
        lambda c, a, b: c.select(c.fcmp_ordered(sign, b, a), b, a),
    )


def _rounding(name: str) -> Any:
    return _operation(
        1, _same, lambda c, a: c.to_whole(reals.call(c, f"llvm.{name}.f64", a)), whole
    )


def _same(c: Code, a: Any) -> Any:
    return a


def _widen(kind: Any) -> Any:
    if isinstance(kind, _NARROW):
        return whole(whole), _same
    return kind(kind), lambda c, a: impl_ret_borrowed(c.context, c.builder, kind, a)


def _table(c: Code, kind: Any, data: Any, length: Any) -> Any:
    table = c.context.make_array(kind)(c.context, c.builder)
    size = WORD(16 if kind.dtype == whole else 8)
    data = c.bitcast(data, table.data.type)
    populate_array(table, data, shape=[length], strides=[size], itemsize=size, meminfo=None)
    return table._getvalue()


def _table_of(item: Any) -> Any:
    return types.Array(item, 1, "C", readonly=True, aligned=False)


def constant(value: int | tuple[float, ...]) -> Any:
    """Return a function of no arguments that gives this integer or table."""
    if isinstance(value, int):
        return intrinsic(0, lambda: (whole(), lambda c: WIDE(value)))
    item, stored = (whole, WIDE) if all(isinstance(n, int) for n in value) else (real, REAL)
    items = [stored(int(n) if item == whole else float(n)) for n in value]

    def emit(c: Code) -> Any:
        array = ir.Constant(ir.ArrayType(stored, len(items)), items)
        data = cgutils.global_constant(c.builder, "table", array)
        return _table(c, _table_of(item), data, WORD(len(items)))

    return intrinsic(0, lambda: (_table_of(item)(), emit))


def _reader(item: Any, is_table: bool) -> Any:
    """Read a slot of the context: 16 bytes of a number, or of a table's address and length."""

    def emit(c: Code, context: Any, slot: Any) -> Any:
        place = c.gep(context, [c.mul(slot, WORD(2))])
        if not is_table:
            return c.load(c.bitcast(place, (WIDE if item == whole else REAL).as_pointer()), align=8)
        data = c.inttoptr(c.load(place), WORD.as_pointer())
        return _table(c, _table_of(item), data, c.load(c.gep(place, [WORD(1)])))

    result = _table_of(item) if is_table else item
    return intrinsic(2, lambda context, _: (result(context, types.int64), emit))


def _minus(c: Code, a: Any, b: Any) -> Any:
    return c.checked(c.ssub_with_overflow(a, b))


def _bit_length(c: Code, a: Any) -> Any:
    return c.sub(WIDE(128), c.ctlz(c.magnitude(a), cgutils.false_bit))


def _root(c: Code, a: Any) -> Any:
    c.fail_if(c.fcmp_ordered("<", a, REAL(0)))
    return _on_reals(math.sqrt)(c, a)


def _power(c: Code, a: Any, b: Any) -> Any:
    c.word(b, 7)
    product = cgutils.alloca_once_value(c.builder, WIDE(1))
    with cgutils.for_range(c.builder, c.trunc(b, WORD)):
        c.store(c.times(c.load(product), a), product)
    return c.load(product)


# Translated code calls these by name, after `_ss_`. Operators have the names of their AST nodes.
OPERATIONS: dict[str, Any] = {
    "Add": _operation(
        2, lambda c, a, b: c.checked(c.sadd_with_overflow(a, b)), _on_reals(operator.add)
    ),
    "Sub": _operation(2, _minus, _on_reals(operator.sub)),
    "Mult": _operation(2, Code.times, _on_reals(operator.mul)),
    "Div": _operation(2, None, _on_reals(operator.truediv)),
    "FloorDiv": _operation(2, lambda c, a, b: c.divided(a, b)[0], _on_reals(operator.floordiv)),
    "Mod": _operation(2, lambda c, a, b: c.divided(a, b)[1], _on_reals(operator.mod)),
    "Pow": _operation(2, _power, reals.power),
    "LShift": _operation(2, Code.left),
    "RShift": _operation(2, Code.right),
    "BitAnd": _operation(2, lambda c, a, b: c.and_(a, b)),
    "BitOr": _operation(2, lambda c, a, b: c.or_(a, b)),
    "BitXor": _operation(2, lambda c, a, b: c.xor(a, b)),
    "Invert": _operation(1, lambda c, a: c.not_(a)),
    "USub": _operation(1, lambda c, a: _minus(c, WIDE(0), a), _on_reals(operator.neg)),
    "UAdd": _operation(1, _same, _same),
    "min": _choice("<"),
    "max": _choice(">"),
    "abs": _operation(1, lambda c, a: _minus(c, WIDE(0), c.neg(c.magnitude(a))), _on_reals(abs)),
    "int": _operation(1, _same, Code.to_whole, whole),
    "float": _operation(1, None, _same),
    "floor": _rounding("floor"),
    "ceil": _rounding("ceil"),
    "sqrt": _operation(1, None, _root),
    "lost_in_sum": _operation(2, lambda c, a, b: WIDE(0), reals.lost_in_sum),
    "restored": _operation(2, lambda c, total, lost: total, reals.restored),
    "bit_count": _operation(1, lambda c, a: c.ctpop(c.magnitude(a))),
    "bit_length": _operation(1, _bit_length),
    "index": _operation(1, Code.index, result=types.int64),
    "state": _operation(1, Code.word, result=types.uint64),
    "is_whole": _operation(
        1, lambda c, a: cgutils.true_bit, lambda c, a: cgutils.false_bit, boolean
    ),
    "widen": intrinsic(1, _widen),
    "given": intrinsic(1, lambda p: (boolean(p), lambda c, a: cgutils.is_not_null(c.builder, a))),
    "read_int": _reader(whole, False),
    "read_float": _reader(real, False),
    "read_ints": _reader(whole, True),
    "read_floats": _reader(real, True),
}
