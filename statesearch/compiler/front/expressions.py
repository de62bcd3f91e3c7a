"""Expressions, as values and as conditions."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from statesearch.compiler.front.displays import items_of, iterable
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import is_lazy, iterate, listed, read_ahead
from statesearch.compiler.front.members import attribute
from statesearch.compiler.front.methods import require_type
from statesearch.compiler.front.operators import (
    as_bool,
    binary,
    branch_on_comparison,
    branch_on_truth,
    compare,
    name_of,
    slice_of,
    subscript,
    unary,
)
from statesearch.compiler.front.scopes import Scope, summary_of
from statesearch.compiler.front.translator import EXPRESSIONS, Named, Translator, translates
from statesearch.compiler.front.values import (
    UNKNOWN,
    Closure,
    Consumer,
    Keywords,
    Method,
    Tuple,
    kind_of,
    unset,
)
from statesearch.compiler.ir import Constant, Effect, Instruction, Register, Value
from statesearch.compiler.machine import TYPE_NUMBERS

_UNARY = {ast.USub: "neg", ast.UAdd: "pos", ast.Invert: "invert"}


def branch(t: Translator, node: ast.expr, sense: bool, join: Join) -> None:
    """Go to `join` if the condition's truth is `sense`, and otherwise go on."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        branch(t, node.operand, not sense, join)
    elif isinstance(node, ast.BoolOp | ast.Compare):
        decisive = isinstance(getattr(node, "op", None), ast.Or)  # the truth that ends it early
        decided = join if decisive == sense else Join()
        with suppress(Unreachable):
            if isinstance(node, ast.BoolOp):
                for part in node.values[:-1]:
                    branch(t, part, decisive, decided)
                branch(t, node.values[-1], sense, join)
            else:
                left = t.evaluate(node.left)
                for op, other in zip(node.ops, node.comparators, strict=True):
                    right, is_last = _compared(t, node, op, other), other is node.comparators[-1]
                    branch_on_comparison(
                        t, op, left, right, sense and is_last, join if is_last else decided
                    )
                    left = right
        if decided is not join and decided.arrivals:
            t.land(decided)
        if t.environment is None:
            raise Unreachable
    else:
        branch_on_truth(t, t.evaluate(node), sense, join)


def _compared(t: Translator, chain: ast.Compare, op: ast.cmpop, node: ast.expr) -> Value:
    if not isinstance(op, ast.In | ast.NotIn) or node is not chain.comparators[-1]:
        return t.evaluate(node)
    if isinstance(node, ast.Set) and all(isinstance(item, ast.Constant) for item in node.elts):
        return Constant(frozenset(ast.literal_eval(node)))
    return iterable(t, node)


@translates(EXPRESSIONS, ast.Constant)
def _constant(t: Translator, node: ast.Constant) -> Value:
    return Constant(node.value)


@translates(EXPRESSIONS, ast.Name)
def _name(t: Translator, node: ast.Name) -> Value:
    value = t.load(node.id)
    return t.fail() if value is UNKNOWN else value


@translates(EXPRESSIONS, ast.NamedExpr)
def _named(t: Translator, node: ast.NamedExpr) -> Value:
    t.store(node.target.id, value := t.evaluate(node.value))
    return value


@translates(EXPRESSIONS, ast.BinOp)
def _binary(t: Translator, node: ast.BinOp) -> Value:
    return binary(t, name_of(t, node.op), t.evaluate(node.left), t.evaluate(node.right))


@translates(EXPRESSIONS, ast.UnaryOp)
def _unary(t: Translator, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return as_bool(t, lambda join: branch(t, node, False, join))
    return unary(t, _UNARY[type(node.op)], t.evaluate(node.operand))


@translates(EXPRESSIONS, ast.BoolOp)
def _boolean(t: Translator, node: ast.BoolOp) -> Value:
    done = Join()
    with suppress(Unreachable):
        for part in node.values[:-1]:
            branch_on_truth(t, t.evaluate(part), isinstance(node.op, ast.Or), done, carry=True)
        t.jump(done, t.evaluate(node.values[-1]))
    return t.land_value(done)


@translates(EXPRESSIONS, ast.Compare)
def _comparison(t: Translator, node: ast.Compare) -> Value:
    left, done = t.evaluate(node.left), Join()
    if len(node.ops) == 1:
        return compare(t, node.ops[0], left, _compared(t, node, node.ops[0], node.comparators[0]))
    with suppress(Unreachable):
        for op, other in zip(node.ops, node.comparators, strict=True):
            verdict = compare(t, op, left, left := _compared(t, node, op, other))
            if other is not node.comparators[-1]:
                branch_on_truth(t, verdict, False, done, carry=True)
        t.jump(done, verdict)
    return t.land_value(done)


@translates(EXPRESSIONS, ast.IfExp)
def _conditional(t: Translator, node: ast.IfExp) -> Value:
    otherwise, done = Join(), Join()
    with suppress(Unreachable):
        branch(t, node.test, False, otherwise)
        t.jump(done, t.evaluate(node.body))
    with suppress(Unreachable):
        if t.land(otherwise):
            t.jump(done, t.evaluate(node.orelse))
    return t.land_value(done)


@translates(EXPRESSIONS, ast.Attribute)
def _attribute(t: Translator, node: ast.Attribute) -> Value:
    value = attribute(t, t.evaluate(node.value), t.mangled(node.attr))
    return _looked_up(t, value) if isinstance(value, Method) else value


def _looked_up(t: Translator, method: Method) -> Method:
    """Python looks for a method at once, and we otherwise only when it is called."""
    if isinstance(method.receiver, Register | Tuple):
        name, layout_of = method.name, t.world.layout_of
        require_type(
            t,
            method.receiver,
            lambda cls: (
                hasattr(cls, name)
                or (cls not in TYPE_NUMBERS and name in getattr(layout_of(cls), "fields", ()))
            ),
        )
    return method


@translates(EXPRESSIONS, ast.Subscript)
def _subscript(t: Translator, node: ast.Subscript) -> Value:
    is_looked_up = isinstance(node.value, ast.List) and not isinstance(node.slice, ast.Slice)
    whole = iterable(t, node.value) if is_looked_up else t.evaluate(node.value)
    if isinstance(part := node.slice, ast.Slice):
        bounds = (part.lower, part.upper, part.step)
        return slice_of(
            t, whole, [t.evaluate(bound) if bound else Constant(None) for bound in bounds]
        )
    index = t.evaluate(part)
    return subscript(
        t, listed(t, whole) if is_looked_up and kind_of(index) is slice else whole, index
    )


@translates(EXPRESSIONS, ast.Lambda)
def closure(t: Translator, node: ast.Lambda | ast.FunctionDef) -> Value:
    spec = node.args
    positional = [*spec.posonlyargs, *spec.args]
    optional = [*positional[len(positional) - len(spec.defaults) :], *spec.kwonlyargs]
    given = zip(optional, [*spec.defaults, *spec.kw_defaults], strict=True)
    return Closure(node, t.scope.capture(), {a.arg: t.evaluate(d) for a, d in given if d})


@translates(EXPRESSIONS, ast.Yield, ast.YieldFrom)
def _yield(t: Translator, node: ast.Yield | ast.YieldFrom) -> Value:
    if (consumer := t.scope.consumer) is None:
        t.refuse("yield is not compiled here")
    if t.handler is not None:
        consumer = consumer._replace(take=partial(_note_exits, t, t.scope, consumer))
    if isinstance(node, ast.YieldFrom):
        iterate(t, iterable(t, node.value), consumer)
        return UNKNOWN
    consumer.take(t.evaluate(node.value) if node.value else Constant(None))
    return Constant(None)


def _note_exits(t: Translator, generator: Scope, consumer: Consumer, item: Value) -> None:
    """Give an item, and note whether the consumer's code has a way out besides its end."""
    first = len(t.function.code)
    try:
        consumer.take(item)
    finally:
        steps = set(t.function.code[first:])
        generator.may_be_abandoned |= any(e.label not in steps for s in steps for e in s.edges())


@translates(EXPRESSIONS, ast.Call)
def _call(t: Translator, node: ast.Call) -> Value:
    if t.invariant is not None and _depends_on_state_alone(t, node):
        return _once(t, node)
    if isinstance(node.func, ast.Attribute):
        method = Method(t.evaluate(node.func.value), t.mangled(node.func.attr))
        may_be_hidden = t.handler is not None and (node.args or node.keywords)  # by their errors
        function: Value = _looked_up(t, method) if may_be_hidden else method
    else:
        function = t.evaluate(node.func)
    then = node.keywords if len(node.args) > 1 else ()  # Python opens a lone star last
    arguments, keywords = items_of(t, node.args, then), _keywords(t, node.keywords)
    t.note_line(node)
    return t.call(function, arguments, keywords)


def _keywords(t: Translator, nodes: Sequence[ast.keyword]) -> Named:
    keywords: Named = {}
    for node in nodes:
        value = t.evaluate(node.value)
        if node.arg is not None:
            more = {node.arg: value}
        elif isinstance(value, Keywords):
            more = value.values
        elif (
            isinstance(value, Constant)
            and type(value.value) is dict
            and {*map(type, value.value)} <= {str}
        ):
            more = {name: Constant(item) for name, item in value.value.items()}
        else:
            t.refuse("the keywords of ** are known only at run time")
        if keywords.keys() & more.keys():
            t.fail()
        keywords |= more
    return keywords


def _depends_on_state_alone(t: Translator, node: ast.Call) -> bool:
    summary = summary_of(node)
    variables = [variable for name in summary.read if (variable := t.scope.find(name))]
    values = [t.variables.get(variable) for variable in variables]
    is_costly = not (
        isinstance(node.func, ast.Name) and node.func.id in ("abs", "len", "min", "max")
    )
    return (
        is_costly
        and not (summary.bound or summary.yields)
        and t.invariant in values
        and all(value is t.invariant or isinstance(value, Constant) for value in values)
    )


def _once(t: Translator, node: ast.Call) -> Value:
    """Translate a call in `cost` so that it is made once for all the successors of a state."""
    t.program.has_speculated = True
    memo, known, invariant = Register(), Join(), t.invariant
    memo.is_memo = True
    t.function.code.insert(0, Instruction("move", [memo], [t.operand(unset())], Effect.NONE))
    t.branch_if_is(memo, unset().value, False, known)
    t.invariant, was_lazy = None, False
    with suppress(Unreachable):
        was_lazy = is_lazy(value := _call(t, node))
        frozen = t.emit("freeze", read_ahead(t, value))
        t.add(Instruction("move", [memo], [frozen], Effect.NONE))
    t.invariant = invariant
    t.land(known)
    return t.iterator(lambda consumer: iterate(t, memo, consumer)) if was_lazy else memo
