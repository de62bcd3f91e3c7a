"""Calls of objects that are known while compiling, among them the standard library's functions.

Only what is listed here is compiled. Anything else might have a side effect.
"""

import bisect
import cmath
import functools
import heapq
import itertools
import math
import operator
import sys
import typing
from collections.abc import Callable, Collection
from enum import EnumType
from inspect import signature
from types import (
    BuiltinFunctionType,
    FunctionType,
    MethodDescriptorType,
    MethodWrapperType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any

from statesearch.compiler.front import iterators, members, prelude
from statesearch.compiler.front.calls import call_cached, call_closure, closure_of, unwrapped
from statesearch.compiler.front.iteration import collected, listed
from statesearch.compiler.front.methods import call_built_in_method, require_type
from statesearch.compiler.front.operators import folded, subscript
from statesearch.compiler.front.records import construct, spread
from statesearch.compiler.front.texts import written
from statesearch.compiler.front.translator import CALLS, Arguments, Named, Translator, translates
from statesearch.compiler.front.values import Iterator, Starred
from statesearch.compiler.ir import Constant, Value
from statesearch.compiler.layouts import class_member, own_method
from statesearch.compiler.machine import TYPE_NUMBERS
from statesearch.kernels.kernel import PLAIN_FORMS

Lowering = Callable[[Translator, Arguments, Named], Value]

LOWERINGS: dict[Any, Lowering] = iterators.LOWERINGS | {f: f for f in members.GENERATED.values()}
# The prelude has each of these by its own name. A built-in's ends in an underscore.
_IN_PRELUDE: dict[Any, Any] = {
    function: vars(prelude).get(f"{function.__name__}_") or getattr(prelude, function.__name__)
    for function in (
        *(all, any, divmod, enumerate, filter, iter, sorted, dict.fromkeys),
        *(functools.reduce, heapq.nlargest, heapq.nsmallest, math.prod),
        *(bisect.bisect_left, bisect.bisect_right, bisect.insort_left, bisect.insort_right),
        *(itertools.accumulate, itertools.chain.from_iterable, itertools.compress, itertools.cycle),
        *(itertools.dropwhile, itertools.filterfalse, itertools.groupby, itertools.islice),
        *(itertools.pairwise, itertools.repeat, itertools.starmap, itertools.takewhile),
        itertools.zip_longest,
    )
}
# Pure functions. The machine has a primitive for the usual case of some, and asks for the rest.
_WITH_PRIMITIVES = {
    f: f.__name__ for f in (int, float, str, ord, chr, round, math.sqrt, math.floor, math.ceil)
}
_OF_MATH = (  # or of cmath, in any version
    *("acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "comb", "copysign"),
    *("cos", "cosh", "degrees", "dist", "erf", "erfc", "exp", "exp2", "expm1", "fabs", "factorial"),
    *("fma", "fmod", "frexp", "fsum", "gamma", "gcd", "hypot", "isclose", "isfinite", "isinf"),
    *("isnan", "isqrt", "lcm", "ldexp", "lgamma", "log", "log10", "log1p", "log2", "modf"),
    *("nextafter", "perm", "phase", "polar", "pow", "radians", "rect", "remainder", "sin", "sinh"),
    *("sqrt", "sumprod", "tan", "tanh", "trunc", "ulp"),
)
_ASKED = {
    *(bin, hex, oct, repr, ascii, format, pow, str.maketrans, bytes.maketrans, int.from_bytes),
    *(vars(module)[name] for module in (math, cmath) for name in _OF_MATH if name in vars(module)),
}
_MAY_TAKE_LONG = (pow, math.comb, math.factorial, math.perm)  # so not run unless a rule gets there
_WITH_SIDE_EFFECTS = {"print", "input", "open", "write"}
_WITH_SIDE_EFFECTS |= {"random", "getrandbits", "time", "perf_counter"}


def lowers(
    *functions: Any, arity: int | None = None, by_name: Collection[str] = ()
) -> Callable[[Callable[..., Value]], Any]:
    """Register a function of the translator and a call's arguments. Some may come `by_name`."""

    def register(lower: Callable[..., Value]) -> Callable[..., Value]:
        def lowering(t: Translator, arguments: Arguments, keywords: Named) -> Value:
            arguments = spread(t, arguments, arity or lower.__code__.co_argcount - 1)
            code, given = lower.__code__, len(arguments) + 1
            names = {*code.co_varnames[given : code.co_argcount]} & {*by_name}
            needed = code.co_varnames[given : code.co_argcount - len(lower.__defaults__ or ())]
            if given > code.co_argcount or not set(needed) <= keywords.keys() <= names:
                t.refuse(f"{functions[0].__name__} is not compiled with these arguments")
            return lower(t, *arguments, **keywords)

        LOWERINGS.update(dict.fromkeys(functions, lowering))
        return lower

    return register


@translates(CALLS, Constant)
def _call_known(t: Translator, function: Constant, arguments: Arguments, keywords: Named) -> Value:
    item = function.value
    if isinstance(item, BuiltinFunctionType | FunctionType | type | WrapperDescriptorType):
        owner = getattr(item, "__self__", None)
        if isinstance(item, type) or isinstance(owner, ModuleType | type | None):
            if lowering := LOWERINGS.get(item):
                return lowering(t, arguments, keywords)
            if item in _IN_PRELUDE:
                return _call_prelude(t, item, arguments, keywords)
            if item in _WITH_PRIMITIVES or item in _ASKED or _is_pure_class(item):
                return ask(t, item, arguments, keywords)
    if isinstance(item, FunctionType):
        return call_closure(t, closure_of(t, item), arguments, keywords)
    if whole := unwrapped(item):
        return t.call(whole, arguments, keywords)
    if isinstance(item, members.CACHED_FUNCTION):
        return call_cached(t, item, arguments, keywords)
    if isinstance(item, MethodDescriptorType | WrapperDescriptorType) and arguments:
        first, *rest = arguments
        if isinstance(first, Starred):
            first, *rest = _first_and_rest(t, first)
        require_type(t, first, lambda cls: class_member(cls, item.__name__) is item)
        return call_built_in_method(t, first, item.__name__, rest, keywords)
    owner = getattr(item, "__self__", None)
    if isinstance(item, BuiltinFunctionType | MethodWrapperType) and type(owner) in TYPE_NUMBERS:
        return call_built_in_method(t, Constant(owner), item.__name__, arguments, keywords)
    if type(item) in (operator.itemgetter, operator.attrgetter):
        [value] = t.fail() if keywords or len(arguments) != 1 else spread(t, arguments, 1)
        return _get_each(t, item, value)
    library = (getattr(item, "__module__", None) or "builtins").lstrip("_")
    if isinstance(item, type) and library not in ("builtins", "enum", "itertools", "operator"):
        return construct(t, item, arguments, keywords)
    if isinstance(origin := typing.get_origin(item), type) and typing.Generic in origin.__mro__:
        return t.call(Constant(origin), arguments, keywords)
    if plain_form := PLAIN_FORMS.get(type(item)):
        return t.call(Constant(plain_form(item)), arguments, keywords)
    if method := own_method(type(item), "__call__"):
        return t.call(Constant(method), [function, *arguments], keywords)
    if isinstance(item, typing.NewType) and len(arguments) == 1 and not keywords:
        return spread(t, arguments, 1)[0]
    if not callable(item):
        t.fail()
    name = getattr(item, "__name__", type(item).__name__)
    if name in _WITH_SIDE_EFFECTS:
        t.refuse_side_effect(f"{name} has a side effect")
    return t.refuse(f"{library}.{name} is not compiled".removeprefix("builtins."))


def _call_prelude(t: Translator, function: Any, arguments: Arguments, keywords: Named) -> Value:
    try:
        signature(_IN_PRELUDE[function]).bind_partial(*arguments, **keywords)
    except TypeError:
        t.refuse(f"{function.__name__} is not compiled with these arguments")
    return t.call(Constant(_IN_PRELUDE[function]), arguments, keywords)


def _is_pure_class(item: Any) -> bool:
    """To call an enum without members is to define another."""
    is_fraction = item is getattr(sys.modules.get("fractions"), "Fraction", None)
    return is_fraction or (type(item) is EnumType and bool(item.__members__))


def ask(t: Translator, function: Any, arguments: Arguments, keywords: Named) -> Value:
    if type(function) is EnumType and t.world.layout_of(function) is None:
        t.refuse(f"the enum {function.__name__} is not compiled: {t.world.why_foreign(function)}")
    asked = function
    if any(isinstance(argument, Starred) for argument in arguments):
        if len(arguments) > 1 or keywords:
            t.refuse("the number of arguments is not known")
        arguments, asked = [listed(t, arguments[0].value)], lambda given: function(*given)  # type: ignore[attr-defined]
    elif keywords:
        first, names = len(arguments), tuple(keywords)
        arguments = [*arguments, *keywords.values()]

        def asked(*given: Any) -> Any:
            return function(*given[:first], **dict(zip(names, given[first:], strict=True)))

    if function not in _MAY_TAKE_LONG and (result := folded(asked, *arguments)):
        return result
    arguments = [
        collected(t, a) if isinstance(a, Iterator) and function in (math.fsum, math.dist) else a
        for a in arguments
    ]
    op = _WITH_PRIMITIVES.get(asked, "ask") if len(arguments) == 1 else "ask"
    if asked in (str, repr, ascii, format) and len(arguments) == 1:
        return written(t, op, asked, arguments[0])
    return t.emit(op, *arguments, ask=asked)


def _first_and_rest(t: Translator, star: Starred) -> list[Value]:
    items = listed(t, star.value)
    return [
        subscript(t, items, Constant(0)),
        Starred(t.emit("slice", items, Constant(1), Constant(None))),
    ]


def _get_each(t: Translator, getter: Any, value: Value) -> Value:
    """Call an `itemgetter` or an `attrgetter`."""
    kind, keys = getter.__reduce__()
    if kind is operator.itemgetter:
        found = [subscript(t, value, Constant(key)) for key in keys]
    else:
        step = functools.partial(members.attribute, t)
        found = [functools.reduce(step, key.split("."), value) for key in keys]
    return found[0] if len(found) == 1 else t.make_tuple(found)


def known(t: Translator, value: Value) -> Any:
    if not isinstance(value, Constant):
        t.refuse("a name, key or class that is given here must be known before the search")
    return value.value
