"""Calls of functions. They are written in line, unless they recurse or are cached."""

import ast
import functools
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any

from statesearch.compiler.errors import SideEffectError
from statesearch.compiler.front import prelude
from statesearch.compiler.front.caches import CachedCall, is_up_to_date
from statesearch.compiler.front.displays import tuple_of
from statesearch.compiler.front.flow import Unreachable
from statesearch.compiler.front.iteration import ahead, is_lazy, iterate, iterate_ahead, watch
from statesearch.compiler.front.records import spread
from statesearch.compiler.front.scopes import Scope, body_of, parameters_of, summary_of
from statesearch.compiler.front.translator import CALLS, Arguments, Named, Translator, translates
from statesearch.compiler.front.values import (
    Closure,
    Consumer,
    Iterator,
    Keywords,
    Partial,
    Starred,
    Variable,
    are_same,
    is_plain,
    unset,
)
from statesearch.compiler.ir import (
    Constant,
    Effect,
    Function,
    Instruction,
    Register,
    Value,
)
from statesearch.support.sources import NoSourceError, definition_of, parse

_MOST_SUBROUTINES = 64
_MOST_ARGUMENTS = 32
_DEEPEST_INLINE = 40
_MOST_CALLABLES = 32
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # since Python 3.14


def closure_of(t: Translator, function: FunctionType) -> Closure:
    """Return a real function as the front end holds it."""
    if function.__module__ == prelude.__name__:
        definition = _from_prelude(function.__code__.co_firstlineno)
    elif _is_of_library(function) and not _is_derived_order(function):
        t.refuse(f"{function.__module__}.{function.__qualname__} is not compiled")
    else:
        try:
            definition = definition_of(function)
        except NoSourceError as error:
            t.refuse(str(error))
    positional = [a.arg for a in (*definition.args.posonlyargs, *definition.args.args)]
    defaults = dict(zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False))
    defaults |= function.__kwdefaults__ or {}
    return Closure(
        definition, Scope(function, None, ()), {k: Constant(v) for k, v in defaults.items()}
    )


def _is_of_library(function: FunctionType) -> bool:
    is_named = (function.__module__ or "").partition(".")[0] in sys.stdlib_module_names - {"test"}
    folders = str(Path(ast.__file__).parent), "<frozen"
    return is_named and function.__code__.co_filename.startswith(folders)


def _is_derived_order(function: FunctionType) -> bool:
    """Say whether it is one of the methods that `total_ordering` adds, which are plain Python."""
    return function.__module__ == "functools" and function.__code__.co_name[3:9] == "_from_"


@cache
def _prelude_lines() -> list[str]:
    return Path(prelude.__file__).read_text(encoding="utf-8").splitlines(keepends=True)


@cache
def _from_prelude(first: int) -> Any:
    """Parse one function of the prelude, which is far quicker than proving the whole file."""
    lines = _prelude_lines()
    ends = (n for n in range(first, len(lines)) if lines[n][0] not in " \n)")
    return parse("".join(lines[first - 1 : next(ends, None)])).body[0]


@translates(CALLS, Partial)
def _call_partial(t: Translator, function: Partial, arguments: Arguments, keywords: Named) -> Value:
    held = [*function.arguments, *function.keywords.values()]
    if any(isinstance(value, Constant) and value.value is _PLACEHOLDER for value in held):
        t.refuse("functools.Placeholder is not compiled")
    return t.call(
        function.function, [*function.arguments, *arguments], function.keywords | keywords
    )


@translates(CALLS, Register)
def _call_unknown(
    t: Translator, function: Register, arguments: Arguments, keywords: Named
) -> Value:
    """The function is one of those that the code holds as data, or else it is left to Python."""
    t.program.dispatched.add("__call__")
    candidates = list(t.world.callables)
    candidates += (
        layout.cls for layout in t.world.layouts.values() if layout.cls not in candidates
    )
    cause = "it calls a function that is known only at run time"
    if len(candidates) > _MOST_CALLABLES or not candidates:
        t.refuse(cause)
    cases = [(candidate, Constant(candidate)) for candidate in candidates]
    return t.switch(
        function, cases, lambda one: t.call(one, arguments, keywords), partial(t.give_up, cause)
    )


@translates(CALLS, Closure)
def call_closure(t: Translator, function: Closure, arguments: Arguments, keywords: Named) -> Value:
    bound = _bind(t, function, arguments, keywords)
    calls = list(t.scope.callers())
    is_ours = function.scope.function.__module__ == prelude.__name__
    outer = next((scope for scope in calls if scope.definition is function.definition), None)
    if outer is not None and not is_ours:
        return _call_subroutine(t, function, bound, outer.arguments)
    if len(calls) > _DEEPEST_INLINE:
        t.refuse("the calls are nested too deeply")
    return _inline(t, function, bound)


def call_cached(t: Translator, cached: Any, arguments: Arguments, keywords: Named) -> Value:
    """Call a function under `@cache`, with a memo of our own. If it does not compile, ask it."""
    if cached.cache_info().maxsize == 0:
        return t.call(Constant(cached.__wrapped__), arguments, keywords)
    given = [*arguments, *keywords.values()]
    if any(isinstance(a, Constant) and not isinstance(a.value, Hashable) for a in given):
        t.fail()
    if isinstance(cached.__wrapped__, FunctionType) and t.program.is_current.get(cached, True):
        with t.program.attempt():
            return _call_with_memo(t, cached, arguments, keywords)
    call = CachedCall(cached, (), "*", tuple(keywords))
    asking = Function(getattr(cached, "__name__", "cached"), 1 + len(keywords))
    asking.cache, inner = call.cache({}, ["*", *keywords]), Translator(t.program, asking)
    inner.place = t.place
    answer = inner.emit("ask", *asking.parameters)
    asking.code[-1].question = asking.cache.question
    inner.add(Instruction("give", args=[answer]))
    return t.emit("call", tuple_of(t, arguments), *keywords.values(), detail=asking)


def _call_with_memo(t: Translator, cached: Any, arguments: Arguments, keywords: Named) -> Value:
    function = closure_of(t, cached.__wrapped__)
    bound, spec = _bind(t, function, arguments, keywords), function.definition.args
    if summary_of(*body_of(function.definition)).yields:
        raise SideEffectError("a cached generator can be used only once", str(t.place))
    placed = tuple(
        name
        for name in (a.arg for a in (*spec.posonlyargs, *spec.args))
        if name not in keywords and bound[name] is not function.defaults.get(name)
    )
    call = CachedCall(cached, placed, spec.vararg.arg if spec.vararg else None, tuple(keywords))
    return _call_subroutine(t, function, bound, {}, call)


def _require_up_to_date(t: Translator, cached: Any) -> None:
    """This runs the function, so it must have compiled, which shows that it has no side effect."""
    if cached not in t.program.is_current:
        t.program.is_current[cached] = is_up_to_date(cached, t.program.poll)
    if not t.program.is_current[cached]:
        t.refuse("a cache holds results that its function would not give now")


def _bind(t: Translator, function: Closure, arguments: Arguments, keywords: Named) -> Named:
    """Match arguments to parameters. A call that Python would refuse is left to it."""
    spec = function.definition.args
    positional = [a.arg for a in (*spec.posonlyargs, *spec.args)]
    placed = arguments[: len(positional)] if spec.vararg else arguments
    if any(isinstance(argument, Starred) for argument in placed):
        if spec.vararg:
            t.refuse("the number of arguments is not known")
        wanted = [
            name for name in positional if name not in keywords and name not in function.defaults
        ]
        arguments = spread(t, arguments, max(len(wanted), len(arguments)))
    bound = dict(zip(positional, arguments, strict=False))
    if spec.vararg:
        bound[spec.vararg.arg] = tuple_of(t, arguments[len(positional) :])
    elif len(arguments) > len(positional):
        t.fail()
    by_name, extra = {a.arg for a in (*spec.args, *spec.kwonlyargs)}, {}
    for name, value in keywords.items():
        if name in by_name and name not in bound:
            bound[name] = value
        elif spec.kwarg and name not in by_name:
            extra[name] = value
        else:
            t.fail()
    if spec.kwarg:
        bound[spec.kwarg.arg] = Keywords(extra)
    for name in parameters_of(spec):
        if name not in bound:
            bound[name] = function.defaults.get(name) or t.fail()
    return bound


def _inline(t: Translator, function: Closure, bound: Named) -> Value:
    if not summary_of(*body_of(function.definition)).yields:
        return _run(t, function, bound, None)
    caller = t.scope

    def run(consumer: Consumer) -> None:
        here, t.scope = t.scope, caller
        try:
            _run(t, function, bound, consumer)
        finally:
            t.scope = here

    is_ours = function.scope.function.__module__ == prelude.__name__
    sources = [bound[name] for name in prelude.SOURCES if is_ours and name in bound]
    iterator = watch(t, t.iterator(run), *sources)
    iterator.source = sources[0] if function.scope.function is prelude.iter_ else None
    return iterator


def _run(t: Translator, function: Closure, bound: Named, consumer: Consumer | None) -> Value:
    """Translate a function's body here, and return what it returns."""
    definition = function.definition
    summary = summary_of(*body_of(definition))
    names = (summary.bound - summary.outer) | bound.keys()
    scope = Scope(function.scope.function, function.scope, sorted(names))
    scope.definition, scope.arguments, scope.caller = definition, bound, t.scope
    scope.consumer, scope.is_generator = consumer, summary.yields
    t.variables.update({scope.variables[name]: value for name, value in bound.items()})
    t.shared += (scope.variables[name] for name in sorted(summary.shared & names))
    caller, place, t.scope = t.scope, t.place, scope
    try:
        if isinstance(definition, ast.Lambda):
            t.note_line(definition.body)
            return t.evaluate(definition.body)
        t.execute(definition.body)
        t.jump(scope.exit, Constant(None))
        return t.land_value(scope.exit)
    finally:
        t.scope, t.place = caller, place
        if t.environment is not None and not scope.is_captured:
            for variable in scope.variables.values():
                t.environment.pop(variable, None)


def _is_static(value: Value, before: Value | None) -> bool:
    """Say whether a subroutine is made for this very argument, and so is not passed it."""
    if not isinstance(value, Constant):
        return not isinstance(value, Register) and getattr(value, "made", None) is None
    item = value.value
    is_unchanged = isinstance(before, Constant) and before.value is item
    return callable(item) or (not is_plain(item) and (before is None or is_unchanged))


def _identity(value: Value) -> Hashable:
    if isinstance(value, Partial):
        return tuple(map(_identity, (value.function, *value.arguments, *value.keywords.values())))
    if isinstance(value, Constant) and isinstance(value.value, MethodType):
        return id(value.value.__func__), id(value.value.__self__)
    return id(value.value) if isinstance(value, Constant) else value


def _captured(t: Translator, values: list[Value]) -> dict[Variable, Value]:
    """Return the variables that some closures read from outside, and what those read in turn."""
    found: dict[Variable, Value] = {}
    for value in values:  # the list grows as it is read
        if isinstance(value, Constant | Register) or getattr(value, "made", None):
            continue
        if not isinstance(value, Closure):
            t.refuse("a recursive or cached function is given an iterator or a bound method")
        summary = summary_of(*body_of(value.definition))
        if summary.outer or summary.shared:
            t.refuse("a recursive function assigns to a variable of another function")
        own = summary.bound | set(parameters_of(value.definition.args))
        if not all(isinstance(default, Constant) for default in value.defaults.values()):
            t.refuse("a recursive function has a default that is known only at run time")
        for name in sorted(summary.read - own):
            if (variable := value.scope.find(name)) and variable not in found:
                found[variable] = t.resolve(t.variables.get(variable) or unset())
                values.append(found[variable])
    return found


def _call_subroutine(
    t: Translator, function: Closure, bound: Named, outer: Named, call: CachedCall | None = None
) -> Value:
    static = {name: v for name, v in bound.items() if _is_static(v, outer.get(name))}
    captured = _captured(t, [function, *static.values()])
    fixed = {
        v: value
        for v, value in captured.items()
        if isinstance(value, Constant) or _is_static(value, None)
    }
    passed = [bound[name] for name in bound if name not in static]
    passed += [value for variable, value in captured.items() if variable not in fixed]
    statics = [*static.items(), *fixed.items()]
    key = (
        function.definition,
        function.scope.function,
        call,
        tuple(bound),
        *((k, _identity(v)) for k, v in statics),
    )
    if len(passed) > _MOST_ARGUMENTS or len(t.program.subroutines) > _MOST_SUBROUTINES:
        t.refuse("a recursive function takes too many different arguments")
    yields = summary_of(*body_of(function.definition)).yields
    if key not in t.program.subroutines:
        subroutine = Function(
            getattr(function.definition, "name", "lambda"), len(passed), is_subroutine=True
        )
        subroutine.cache = call and call.cache(static, [n for n in bound if n not in static])
        t.program.subroutines[key] = subroutine, statics  # which keeps their ids from being reused
        inner, registers = Translator(t.program, subroutine, t.role), iter(subroutine.parameters)
        arguments = {name: static.get(name) or next(registers) for name in bound}
        inner.environment = {v: fixed.get(v) or next(registers) for v in captured}
        inner.place = t.place
        body = partial(_inline, inner, function, arguments)
        finish(inner, (lambda: _frozen_items(inner, body())) if yields else body)
        if call:
            _require_up_to_date(t, call.cached)
    subroutine = t.program.subroutines[key][0]
    if not yields:
        return t.emit("call", *passed, detail=subroutine)
    # It runs to its end at once. So that laziness could not have mattered, nothing may change.
    frozen = [value if isinstance(value, Constant) else t.emit("freeze", value) for value in passed]

    def run(consumer: Consumer) -> None:
        now = {variable: t.resolve(t.variables.get(variable) or unset()) for variable in captured}
        is_changed = not all(are_same(now[variable], captured[variable]) for variable in now)
        if is_changed or not now.keys().isdisjoint([*consumer.assigned, *t.shared]):
            t.refuse("a recursive generator reads a variable that changes while it runs")
        iterate_ahead(t, lambda: t.emit("call", *frozen, detail=subroutine), consumer)

    return t.iterator(run)


def finish(t: Translator, result: Callable[[], Value], *, listing: bool = False) -> None:
    """Translate the whole of a function, which returns `result`.

    With `listing` it is an `__iter__`, and returns what the machine can walk instead.
    """
    with suppress(Unreachable):
        value = _walkable(t, result()) if listing else result()
        t.add(Instruction("give", args=[t.operand(value)], effect=Effect.NONE))


def _walkable(t: Translator, iterator: Value) -> Value:
    """Return the collection that an iterator is over, or else a frozen list of its items."""
    if isinstance(iterator, Iterator) and iterator.source and not is_lazy(iterator.source):
        return iterator.source
    return t.emit("freeze", ahead(t, lambda: _frozen_items(t, iterator))[0])


def _frozen_items(t: Translator, source: Value) -> Value:
    """Return a list of a generator's items. It must not change one that it has given."""
    items = t.new(list)
    iterate(t, source, t.consumer(lambda item: t.change("append", items, t.emit("freeze", item))))
    return items


def unwrapped(item: Any) -> Partial | None:
    """Return a bound method or a `functools.partial` as its function and arguments."""
    if isinstance(item, MethodType):
        return Partial(Constant(item.__func__), [Constant(item.__self__)])
    if type(item) is partial:
        keywords: Named = {name: Constant(value) for name, value in item.keywords.items()}
        return Partial(Constant(item.func), [Constant(a) for a in item.args], keywords)
    return None
