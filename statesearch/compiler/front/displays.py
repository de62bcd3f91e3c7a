"""Displays of tuples, lists, sets and dicts, and f-strings."""

import ast
from collections.abc import Sequence

from statesearch.compiler.front.iteration import extend, is_lazy, known_items, listed
from statesearch.compiler.front.texts import converted, formatted, joined
from statesearch.compiler.front.translator import EXPRESSIONS, Translator, translates
from statesearch.compiler.front.values import Starred, kind_of
from statesearch.compiler.ir import Effect, Register, Value
from statesearch.compiler.layouts import own_method


def iterable(t: Translator, node: ast.expr) -> Value:
    """Return a value that is only looked through, so that a list may as well be a tuple."""
    if isinstance(node, ast.List):
        return _tuple(t, node)
    return t.evaluate(node)


def items_of(t: Translator, nodes: Sequence[ast.expr], then: Sequence[ast.AST] = ()) -> list[Value]:
    """Return the items of a display or a call. `then` is evaluated before they are used.

    A star of unknown length is copied as it is met, if what follows might change it.
    """
    items: list[Value] = []
    for place, node in enumerate(nodes, 1):
        if not isinstance(node, ast.Starred):
            items.append(t.evaluate(node))
            continue
        value = iterable(t, node.value)
        known = None if own_method(kind_of(value) or object, "__iter__") else known_items(value)
        later = (part for other in (*nodes[place:], *then) for part in ast.walk(other))
        is_safe = _is_slice(node.value) or not any(map(_may_change_something, later))
        items += (
            [Starred(value if is_safe and not is_lazy(value) else listed(t, value))]
            if known is None
            else known
        )
    return items


def _is_slice(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def _may_change_something(node: ast.AST) -> bool:
    """Even reading may: a defaultdict grows, and a property is a call."""
    kinds = ast.Call | ast.Yield | ast.YieldFrom | ast.Attribute | ast.Subscript
    return isinstance(node, kinds) and not _is_slice(node)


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
    items = items_of(t, node.elts)
    is_named_move = len(node.elts) == 3 and isinstance(node.elts[2], ast.JoinedStr)
    if t.role == "moves" and t.program.speculates and is_named_move:
        t.program.has_speculated = True
        items[-1] = t.emit("unread_text", effect=Effect.NONE)
    return tuple_of(t, items)


def tuple_of(t: Translator, items: Sequence[Value]) -> Value:
    """Return a tuple of items, some of which may be starred."""
    if any(isinstance(item, Starred) for item in items):
        return t.emit("tuple", _listed_items(t, items), kind=tuple)
    return t.make_tuple(items)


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
    return joined(t, [t.evaluate(part) for part in node.values])


@translates(EXPRESSIONS, ast.FormattedValue)
def _formatted(t: Translator, node: ast.FormattedValue) -> Value:
    conversion = chr(node.conversion) if node.conversion >= 0 else None
    value = converted(t, t.evaluate(node.value), conversion)
    return formatted(t, value, t.evaluate(node.format_spec) if node.format_spec else None)
