"""Assigning to the things that can stand left of `=`."""

import ast
from collections.abc import Sequence

from statesearch.compiler.front.iteration import collected, known_items, listed, unpack
from statesearch.compiler.front.members import set_attribute
from statesearch.compiler.front.operators import (
    branch_on_comparison,
    length,
    own_operator,
    slice_of,
    subscript,
)
from statesearch.compiler.front.translator import Translator
from statesearch.compiler.ir import Constant, Value
from statesearch.compiler.machine import EXCEPTIONS


def assign(t: Translator, target: ast.expr, value: Value) -> None:
    if isinstance(target, ast.Name):
        t.store(target.id, value)
    elif isinstance(target, ast.Tuple | ast.List):
        stars = [place for place, part in enumerate(target.elts) if isinstance(part, ast.Starred)]
        count = len(target.elts)
        items = (
            around_star(t, value, stars[0], count - stars[0] - 1)
            if stars
            else unpack(t, value, count)
        )
        for part, item in zip(target.elts, items, strict=True):
            assign(t, part.value if isinstance(part, ast.Starred) else part, item)
    elif isinstance(target, ast.Attribute):
        set_attribute(t, t.evaluate(target.value), t.mangled(target.attr), value)
    else:
        assert isinstance(target, ast.Subscript)
        whole = t.evaluate(target.value)
        if isinstance(target.slice, ast.Slice):
            t.change("set_slice", whole, slice_bounds(t, target.slice), collected(t, value))
        else:
            set_item(t, whole, t.evaluate(target.slice), value)


def set_item(t: Translator, whole: Value, index: Value, value: Value) -> None:
    if own_operator(t, "setitem", whole, index, value) is None:
        t.change("setitem", whole, index, value)


def slice_bounds(t: Translator, node: ast.Slice) -> Value:
    bounds = (node.lower, node.upper, node.step)
    return t.make_tuple([t.evaluate(bound) if bound else Constant(None) for bound in bounds])


def around_star(t: Translator, value: Value, before: int, after: int) -> Sequence[Value]:
    """Return so many first items, a list of the middle ones, and so many last."""
    if (items := known_items(value)) is not None and len(items) >= before + after:
        end = len(items) - after
        return [*items[:before], t.build(list, items[before:end]), *items[end:]]
    whole = listed(t, value)
    with t.failing_unless(EXCEPTIONS[ValueError]) as enough:
        branch_on_comparison(t, ast.GtE(), length(t, whole), Constant(before + after), True, enough)
    return [
        *(subscript(t, whole, Constant(place)) for place in range(before)),
        slice_of(t, whole, [Constant(before), Constant(-after or None), Constant(None)]),
        *(subscript(t, whole, Constant(place)) for place in range(-after, 0)),
    ]
