"""The methods of the built-in types. The receiver's type is mostly found only at run time."""

import ast
from collections import Counter, deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from statesearch.compiler.front import prelude
from statesearch.compiler.front.iteration import (
    collected,
    extend,
    is_lazy,
    is_of_world,
    iterate,
    read_ahead,
)
from statesearch.compiler.front.operators import (
    SIZED,
    branch_on_truth,
    compare,
    folded,
    has_type,
    length,
    require_instance,
    subscript,
)
from statesearch.compiler.front.texts import filled_in
from statesearch.compiler.front.translator import Arguments, Named, Translator
from statesearch.compiler.front.values import Choice, Starred, View, is_plain, kind_of
from statesearch.compiler.ir import Constant, Effect, Value

# Each primitive, with the least and the most arguments that it takes besides its receiver.
_READING = {
    **dict.fromkeys(("keys", "values", "items", "copy", "bit_count", "bit_length"), (0, 0)),
    **dict.fromkeys(
        ("issubset", "issuperset", "isdisjoint", "symmetric_difference", "join"), (1, 1)
    ),
    **dict.fromkeys(("get", "index", "rindex", "find", "rfind", "count"), (1, 2)),
    **dict.fromkeys(("startswith", "endswith"), (1, 2)),
    **dict.fromkeys(("split", "strip", "lstrip", "rstrip"), (0, 1)),
    "replace": (2, 2),
}
_CHANGING = {
    **dict.fromkeys(("reverse", "clear", "popleft"), (0, 0)),
    **dict.fromkeys(("append", "appendleft", "remove", "discard", "add"), (1, 1)),
    **dict.fromkeys(("intersection_update", "difference_update"), (1, 1)),
    "symmetric_difference_update": (1, 1),
    "insert": (2, 2),
    "setdefault": (1, 2),
    "pop": (0, 2),
    "rotate": (0, 1),
}
_BY_ITEM = ("isdisjoint", "issuperset", "difference_update")
_COMBINING = ("union", "intersection", "difference")
_IN_PRELUDE: dict[str, type] = {
    **dict.fromkeys(("most_common", "elements", "total"), Counter),
    "sort": list,
    "popitem": dict,
    "extendleft": deque,
}
# Python can be asked for these, which are pure for every built-in type that has them.
_ASKED = {
    *("as_integer_ratio", "bit_count", "bit_length", "capitalize", "casefold", "center"),
    *("conjugate", "count", "decode", "encode", "endswith", "expandtabs", "find", "format"),
    *("format_map", "from_bytes", "fromhex", "hex", "index", "is_integer", "isalnum", "isalpha"),
    *("isascii", "isdecimal", "isdigit", "isidentifier", "islower", "isnumeric", "isprintable"),
    *("isspace", "istitle", "isupper", "join", "ljust", "lower", "lstrip", "maketrans"),
    *("partition", "removeprefix", "removesuffix", "replace", "rfind", "rindex", "rjust"),
    *("rpartition", "rsplit", "rstrip", "split", "splitlines", "startswith", "strip", "swapcase"),
    *("title", "to_bytes", "translate", "upper", "zfill"),
}
_SPECIAL = ("extend", "update", "__contains__", "__getitem__", "__len__", "__eq__", "item")
BUILT_IN_METHODS = frozenset((*_READING, *_CHANGING, *_COMBINING, *_IN_PRELUDE, *_SPECIAL, *_ASKED))
_MOST_VIEWED = 16


@cache
def method_caller(name: str, keywords: tuple[str, ...] = ()) -> Callable[..., Any]:
    """Return a function of the receiver and arguments. The last of those have these keywords."""

    def call(receiver: Any, *arguments: Any) -> Any:
        if callable(receiver):  # a class or a function of the user's may have a method so named
            raise NotImplementedError
        first = len(arguments) - len(keywords)
        return getattr(receiver, name)(
            *arguments[:first], **dict(zip(keywords, arguments[first:], strict=True))
        )

    call.__name__ = f".{name}"
    return call


def call_built_in_method(
    t: Translator, receiver: Value, name: str, arguments: Arguments, keywords: Named
) -> Value:
    """Return `receiver.name(...)`, for a receiver that is not of one of the rules' own classes."""
    if name not in BUILT_IN_METHODS:
        t.refuse(f"the method {name} is not compiled")
    if name in _COMBINING and not keywords:
        return _combined(t, receiver, name, arguments)
    if any(isinstance(argument, Starred) for argument in arguments):
        t.refuse(f"the number of arguments of {name} is not known")
    python = method_caller(name, tuple(keywords))
    everything = [receiver, *arguments, *keywords.values()]
    if result := folded(python, *everything):
        return result
    if name in _IN_PRELUDE:
        require_instance(t, receiver, _IN_PRELUDE[name])
        return t.call(Constant(getattr(prelude, name)), [receiver, *arguments], keywords)
    if name in _SPECIAL and name != "item":
        return _special(t, receiver, name, arguments, keywords)
    least, most = _READING.get(name) or _CHANGING.get(name) or (1, 0)
    if keywords or not least <= len(arguments) <= most:
        if name not in _ASKED and name != "item":
            t.refuse(f"the method {name} is not compiled with these arguments")
        text = None
        if name == "format" and isinstance(receiver, Constant) and type(receiver.value) is str:
            text = filled_in(t, receiver.value, arguments, keywords)
        return text or t.emit("ask", *everything, ask=python)
    if name in _BY_ITEM and is_lazy(arguments[0]):
        require_instance(t, receiver, set if name in _CHANGING else (set, frozenset))
        return t.call(Constant(getattr(prelude, name)), [receiver, *arguments])
    if name in ("issubset", "intersection_update"):
        arguments = [read_ahead(t, arguments[0])]
    if name in _CHANGING:
        given = [collected(t, a) for a in arguments] if name.endswith("update") else arguments
        taken = t.change("set_add" if name == "add" else name, receiver, *given)
        return taken if name in ("pop", "popleft", "setdefault") else Constant(None)
    if name.startswith(("is", "sym", "join")):
        arguments = [collected(t, argument) for argument in arguments]
    kind = {"join": str if kind_of(receiver) is str else None, "copy": kind_of(receiver)}.get(name)
    asked = python if name in _ASKED else None
    read = t.emit(
        name, receiver, *arguments, ask=asked, kind=kind, is_fresh=name in ("copy", "split")
    )
    read.of_world = name in ("keys", "values", "items") and is_of_world(receiver)
    if isinstance(receiver, Constant) and type(world := receiver.value) is dict:
        if read.of_world and len(world) <= _MOST_VIEWED:
            t.function.code[-1].effect = Effect.NONE
            return View([Constant(item) for item in python(world)], read)
        key = arguments[0] if name == "get" else None
        if isinstance(key, Constant) and is_plain(key.value) and key.value in world:
            return Constant(world[key.value])
    return read


def require_type(t: Translator, value: Value, suits: Callable[[type], bool]) -> None:
    """Leave the state to Python unless a value's exact type `suits`."""
    with t.failing_unless() as fits:
        branch_on_truth(t, has_type(t, value, suits), True, fits)


def _combined(t: Translator, receiver: Value, name: str, others: Arguments) -> Value:
    if not others or isinstance(others[0], Starred):
        require_instance(t, receiver, (set, frozenset))
    result = receiver if others else t.emit("copy", receiver, is_fresh=True)
    for other in others:
        if isinstance(other, Starred):
            result = t.call(Constant(prelude.combine_all), [result, Constant(name), other.value])
        else:
            items = (read_ahead if name == "intersection" else collected)(t, other)
            result = t.emit(name, result, items, is_fresh=True)
    return result


def update(t: Translator, receiver: Value, source: Value) -> None:
    """Update a set or dict. An iterator gives an item at a time, since it may see the changes."""
    if isinstance(source, Choice):
        t.choose(source, partial(update, t, receiver))
    elif is_lazy(source):
        each = t.consumer(lambda item: t.change("update", receiver, t.make_tuple([item])))
        iterate(t, source, each)
    else:
        t.change("update", receiver, source)


def _special(
    t: Translator, receiver: Value, name: str, arguments: Arguments, keywords: Named
) -> Value:
    if name == "update":
        if len(arguments) != 1 or keywords:
            require_instance(t, receiver, dict if keywords or not arguments else set)
        for source in arguments:
            update(t, receiver, source)
        for key, value in keywords.items():
            t.change("update", receiver, t.make_tuple([t.make_tuple([Constant(key), value])]))
        return Constant(None)
    if keywords or len(arguments) != (name != "__len__"):
        t.fail()
    if name == "extend":
        extend(t, receiver, arguments[0])
        return Constant(None)
    if name == "__contains__":
        require_instance(t, receiver, SIZED)
        return compare(t, ast.In(), arguments[0], receiver)
    if name == "__eq__":  # Python's would be NotImplemented for another type, which counts as true
        return t.emit("ask", receiver, *arguments, ask=method_caller(name))
    return subscript(t, receiver, arguments[0]) if arguments else length(t, receiver)
