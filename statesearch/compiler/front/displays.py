"""Displays of tuples, lists, sets and dicts, and f-strings."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from statesearch.compiler.front.iteration import extend, is_lazy, known_items, listed
from statesearch.compiler.front.operators import folded
from statesearch.compiler.front.translator import EXPRESSIONS, Translator, translates
from statesearch.compiler.front.values import Starred, kind_of, plain_values
from statesearch.compiler.ir import Constant, Effect, Register, Value
from statesearch.compiler.layouts import own_method

_CONVERSIONS: dict[int, Callable[[Any], str]] = {ord("s"): str, ord("r"): repr, ord("a"): ascii}


def iterable(t: Translator, node: ast.expr) -> Value:
    """Return a value that is only looked through, so that a list may as well be a tuple."""
    if isinstance(node, ast.List):
        return _tuple(t, node)
    return t.evaluate(node)


def items_of(t: Translator, nodes: Sequence[ast.expr]) -> list[Value]:
    """Return the items of a display or a call. A star of unknown length is copied as it is met."""
    items: list[Value] = []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            items.append(t.evaluate(node))
            continue
        value = iterable(t, node.value)
        known = None if own_method(kind_of(value) or object, "__iter__") else known_items(value)
        is_safe = node is nodes[-1] or not any(
            isinstance(n, ast.Call)
            for later in nodes[nodes.index(node) + 1 :]
            for n in ast.walk(later)
        )
        items += (
            [Starred(value if is_safe and not is_lazy(value) else listed(t, value))]
            if known is None
            else known
        )
    return items


def _listed_items(t: Translator, items: Sequence[Value]) -> Register:
    if not any(isinstance(item, Starred) for item in items):
        return t.build(list, items) if items else t.new(list)
    result = t.new(list)
    for item in items:
        if isinstance(item, Starred):
            extend(t, result, item.value)
        else:
            t.change("append", result, item)
    return result


@translates(EXPRESSIONS, ast.Tuple)
def _tuple(t: Translator, node: ast.Tuple | ast.List) -> Value:
    nodes = node.elts
    if t.role == "moves" and t.program.speculates and len(nodes) == 3 and _is_label(nodes[2]):
        t.program.has_speculated = True
        items = [*items_of(t, nodes[:2]), t.emit("unread_text", effect=Effect.NONE)]
    else:
        items = items_of(t, nodes)
    return tuple_of(t, items)


def tuple_of(t: Translator, items: Sequence[Value]) -> Value:
    """Return a tuple of items, some of which may be starred."""
    if any(isinstance(item, Starred) for item in items):
        return t.emit("tuple", _listed_items(t, items), kind=tuple)
    return t.make_tuple(items)


def _is_label(node: ast.expr) -> bool:
    """Say whether this is an f-string that runs nothing, and so need not be made."""
    parts = ast.walk(node) if isinstance(node, ast.JoinedStr) else None
    return parts is not None and not any(
        isinstance(part, ast.Call | ast.NamedExpr) for part in parts
    )


@translates(EXPRESSIONS, ast.List)
def _list(t: Translator, node: ast.List) -> Value:
    return _listed_items(t, items_of(t, node.elts))


@translates(EXPRESSIONS, ast.Set)
def _set(t: Translator, node: ast.Set) -> Value:
    items, result = items_of(t, node.elts), t.new(set)
    for item in items:
        if isinstance(item, Starred):
            t.change("update", result, item.value)
        else:
            t.change("set_add", result, item)
    return result


@translates(EXPRESSIONS, ast.Dict)
def _dict(t: Translator, node: ast.Dict) -> Value:
    result = t.new(dict)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            t.change("update", result, t.emit("items", t.evaluate(value)))
        else:
            t.change("setitem", result, t.evaluate(key), t.evaluate(value))
    return result


@translates(EXPRESSIONS, ast.JoinedStr)
def _f_string(t: Translator, node: ast.JoinedStr) -> Value:
    parts = [t.evaluate(part) for part in node.values] or [Constant("")]
    if (texts := plain_values(parts)) is not None:
        return Constant("".join(texts))
    whole = t.make_tuple(parts)
    return t.emit("join", Constant(""), whole, kind=str, effect=_effect_of_text(t))


@translates(EXPRESSIONS, ast.FormattedValue)
def _formatted(t: Translator, node: ast.FormattedValue) -> Value:
    value, effect = t.evaluate(node.value), _effect_of_text(t)
    if convert := _CONVERSIONS.get(node.conversion):
        value = folded(convert, value) or t.emit("ask", value, ask=convert, effect=effect)
    given = [value, *([t.evaluate(node.format_spec)] if node.format_spec else [])]
    op = "ask" if node.format_spec else "format"
    return folded(format, *given) or t.emit(op, *given, ask=format, effect=effect)


def _effect_of_text(t: Translator) -> Effect:
    """Text that is never read is not made, unless a handler is waiting for that to fail."""
    return Effect.NONE if t.handler is None else Effect.FAILS
