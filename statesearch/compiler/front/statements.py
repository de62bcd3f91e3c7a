"""Statements."""

import __future__

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NoReturn

from statesearch.compiler.front.displays import items_of, iterable, tuple_of
from statesearch.compiler.front.expressions import branch, closure
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import iterate
from statesearch.compiler.front.library import known
from statesearch.compiler.front.members import attribute, set_attribute
from statesearch.compiler.front.operators import binary, name_of, subscript
from statesearch.compiler.front.scopes import summary_of
from statesearch.compiler.front.targets import assign, set_item, slice_bounds
from statesearch.compiler.front.translator import STATEMENTS, Translator, translates
from statesearch.compiler.front.values import UNKNOWN, unset
from statesearch.compiler.ir import Constant, Effect, Instruction, Value
from statesearch.compiler.machine import EXCEPTIONS

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_IN_TYPES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript),
    *(ast.Tuple, ast.List, ast.BinOp, ast.BitOr, ast.UnaryOp, ast.USub, ast.Load),
)
_PLAIN_EXCEPTIONS = (  # these take any arguments, and are what they are called
    *(Exception, ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError),
    *(StopIteration, TypeError, ValueError, *EXCEPTIONS, NotImplementedError, OverflowError),
)


@translates(STATEMENTS, ast.Pass, ast.Nonlocal, ast.Global)
def _nothing(t: Translator, node: ast.stmt) -> None:
    pass


@translates(STATEMENTS, ast.Expr)
def _expression(t: Translator, node: ast.Expr) -> None:
    t.evaluate(node.value)


@translates(STATEMENTS, ast.Assign)
def _assign(t: Translator, node: ast.Assign) -> None:
    is_taken_apart = len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple | ast.List)
    value = iterable(t, node.value) if is_taken_apart else t.evaluate(node.value)
    for target in node.targets:
        assign(t, target, value)


@translates(STATEMENTS, ast.AnnAssign)
def _annotated(t: Translator, node: ast.AnnAssign) -> None:
    if node.value is not None:
        assign(t, node.target, t.evaluate(node.value))
    elif not node.simple:
        t.refuse("an annotation without a value is compiled only for a name")


@translates(STATEMENTS, ast.AugAssign)
def _augmented(t: Translator, node: ast.AugAssign) -> None:
    def updated(old: Value) -> Value:
        return binary(t, name_of(t, node.op), old, t.evaluate(node.value), in_place=True)

    target = node.target
    if isinstance(target, ast.Name):
        t.store(target.id, updated(t.load(target.id)))
    elif isinstance(target, ast.Attribute):
        whole, name = t.evaluate(target.value), t.mangled(target.attr)
        set_attribute(t, whole, name, updated(attribute(t, whole, name)))
    else:
        whole, index = t.evaluate(target.value), t.evaluate(target.slice)
        set_item(t, whole, index, updated(subscript(t, whole, index)))


@translates(STATEMENTS, ast.Delete)
def _delete(t: Translator, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Name) and not t.loops:
            t.load(target.id)
            t.store(target.id, unset())
            continue
        if not isinstance(target, ast.Subscript):
            t.refuse("del is compiled only for items, and for names outside loops")
        whole = t.evaluate(target.value)
        if isinstance(target.slice, ast.Slice):
            t.change("set_slice", whole, slice_bounds(t, target.slice))
        else:
            t.change("delitem", whole, t.evaluate(target.slice))


@translates(STATEMENTS, ast.FunctionDef)
def _define(t: Translator, node: ast.FunctionDef) -> None:
    if getattr(node, "type_params", None):
        t.refuse("an inner function with type parameters is not compiled")
    declared = {name for n in ast.walk(node) if isinstance(n, ast.Global) for name in n.names}
    if any(
        t.scope.find(name) or name in t.scope.function.__code__.co_freevars for name in declared
    ):
        t.refuse("global hides a variable of an enclosing function")
    decorators = [t.evaluate(decorator) for decorator in node.decorator_list]
    function = closure(t, node)
    if sys.version_info < (3, 14) and not t.scope.function.__code__.co_flags & _LAZY_ANNOTATIONS:
        parameters = (part for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg))
        for annotation in filter(None, [*(part.annotation for part in parameters), node.returns]):
            _check_annotation(t, annotation)
    for decorator in reversed(decorators):
        function = t.call(decorator, [function])
    t.store(node.name, function)


def _check_annotation(t: Translator, node: ast.expr) -> None:
    """Nothing reads its value, but Python works that out, and may fail to."""
    if not all(isinstance(part, _IN_TYPES) for part in ast.walk(node)):
        t.refuse("an annotation that is not a plain type is not compiled")
    names = {name: known(t, t.load(name)) for name in summary_of(node).read}
    try:
        eval(compile(ast.Expression(node), "<annotation>", "eval"), names)
    except Exception:
        t.fail()


@translates(STATEMENTS, ast.Return)
def _return(t: Translator, node: ast.Return) -> None:
    value = t.evaluate(node.value) if node.value else Constant(None)
    t.jump(t.scope.exit, value)


@translates(STATEMENTS, ast.If)
def _if(t: Translator, node: ast.If) -> None:
    otherwise, done = Join(), Join()
    with suppress(Unreachable):
        branch(t, node.test, False, otherwise)
        t.execute(node.body)
    if node.orelse:
        t.jump(done)
        if t.land(otherwise):
            t.execute(node.orelse)
    t.land(done if node.orelse else otherwise)


def _turn(t: Translator, body: list[ast.stmt], broken: Join) -> None:
    t.scope.loops.append((broken, turned := Join()))
    t.execute(body)
    t.scope.loops.pop()
    t.land(turned)


@translates(STATEMENTS, ast.For)
def _for(t: Translator, node: ast.For) -> None:
    broken = Join()

    def take(item: Value) -> None:
        assign(t, node.target, item)
        _turn(t, node.body, broken)

    iterate(t, iterable(t, node.iter), t.consumer(take, node.target, *node.body))
    t.execute(node.orelse)
    t.land(broken)


@translates(STATEMENTS, ast.While)
def _while(t: Translator, node: ast.While) -> None:
    broken, finished = Join(), Join()
    loop = t.begin_loop([*t.assigned_in(node.test, *node.body), *t.shared])
    with suppress(Unreachable):
        t.add(Instruction("poll", effect=Effect.NONE))
        branch(t, node.test, False, finished)
        _turn(t, node.body, broken)
    t.end_loop(loop)
    if t.land(finished):
        t.execute(node.orelse)
    t.land(broken)


@translates(STATEMENTS, ast.Break, ast.Continue)
def _leave_turn(t: Translator, node: ast.Break | ast.Continue) -> None:
    t.jump(t.scope.loops[-1][isinstance(node, ast.Continue)])


@translates(STATEMENTS, ast.Assert)
def _assert(t: Translator, node: ast.Assert) -> None:
    if __debug__:
        holds = Join()
        with suppress(Unreachable):
            branch(t, node.test, True, holds)
            _raise_class(t, AssertionError, [node.msg] if node.msg else [])
        t.land(holds)


@translates(STATEMENTS, ast.Raise)
def _raise(t: Translator, node: ast.Raise) -> None:
    if node.exc is None:
        _propagate(t, t.scope.errors[-1] if t.scope.errors else t.fail())
    call = node.exc if isinstance(node.exc, ast.Call) else None
    raised = t.evaluate(call.func if call else node.exc)
    if not (isinstance(raised, Constant) and _is_plain_exception(raised.value)):
        t.fail()
    if (call and call.keywords) or not _is_plain_cause(t, node.cause):
        t.fail()
    _raise_class(t, raised.value, call.args if call else [])


def _is_plain_exception(cls: object) -> bool:
    """Say whether making an instance can neither fail nor run any code."""
    return (
        type(cls) is type
        and issubclass(cls, Exception)
        and all(
            base in _PLAIN_EXCEPTIONS or not {"__new__", "__init__"} & vars(base).keys()
            for base in cls.__mro__[:-2]
        )
    )


def _is_plain_cause(t: Translator, node: ast.expr | None) -> bool:
    if isinstance(node, ast.Name):
        return bool(t.scope.errors) and t.load(node.id) is UNKNOWN
    return node is None or (isinstance(node, ast.Constant) and node.value is None)


def _raise_class(t: Translator, cls: type[Exception], arguments: list[ast.expr]) -> NoReturn:
    """The exception itself is never made. Its arguments matter only if it might be caught."""
    if t.handler is not None or t.function.is_subroutine:
        tuple_of(t, items_of(t, arguments))
    if issubclass(cls, t.world.interruptions):
        t.fail()
    _propagate(t, Constant(t.world.error_code(cls)))


def _propagate(t: Translator, error: Value) -> NoReturn:
    """Raise an error. StopIteration must be caught before it could leave a generator."""
    catcher = t.handler and t.handler.scope
    last = next((s for s in t.scope.callers() if s is catcher or s.is_generator), None)
    if last is None or last is not catcher:
        t.fail_if_is(error, EXCEPTIONS[StopIteration])
    t.fail(error)


@translates(STATEMENTS, ast.Try)
def _try(t: Translator, node: ast.Try) -> None:
    handlers = [(handler.type, handler.name, handler.body) for handler in node.handlers]
    if not node.finalbody:
        _guarded(t, node.body, handlers, node.orelse)
    elif summary_of(node).yields:
        t.refuse("finally is not compiled around a yield")
    else:
        _finally(t, partial(_guarded, t, node.body, handlers, node.orelse), node.finalbody)


def _finally(t: Translator, protected: Callable[[], None], last: list[ast.stmt]) -> None:
    """Translate `last` once for each way out of what is protected."""
    scope, returned, raised, done = t.scope, Join(), Join(t.scope), Join()
    outer, exit_, loops = t.handler, scope.exit, scope.loops
    t.handler, scope.exit, scope.loops = raised, returned, [(Join(), Join()) for _ in loops[-1:]]
    protected()
    onward = [(Join(), done), *zip(chain(*scope.loops), chain(*loops[-1:]), strict=True)]
    t.handler, scope.exit, scope.loops = outer, exit_, loops
    for join, target in onward:
        if t.land(join):
            t.execute(last)
            t.jump(target)
    with suppress(Unreachable):
        value = t.land_value(returned)
        t.execute(last)
        t.jump(exit_, value)
    with suppress(Unreachable):
        if t.land(raised):
            scope.errors.append(error := t.emit("error", effect=Effect.NONE))
            t.execute(last)
            scope.errors.pop()
            _propagate(t, error)
    t.land(done)


@translates(STATEMENTS, ast.With)
def _with(t: Translator, node: ast.With) -> None:
    match node.items:
        case [ast.withitem(ast.Call(function, classes, []), None)]:
            if getattr(t.evaluate(function), "value", None) is suppress:
                now = ast.Constant(known(t, tuple_of(t, items_of(t, classes))))
                _guarded(t, node.body, [(ast.copy_location(now, node), None, [])], [])
                return
    t.refuse("with is not compiled, but for contextlib.suppress")


Handler = tuple[ast.expr | None, str | None, list[ast.stmt]]


def _caught_classes(t: Translator, node: ast.expr | None) -> tuple[type, ...]:
    if node is None:
        return (BaseException,)
    t.note_line(node)
    given = known(t, t.evaluate(node))
    classes = given if type(given) is tuple else (given,)
    if not all(type(cls) is type and issubclass(cls, BaseException) for cls in classes):
        t.fail()
    return classes


def _guarded(
    t: Translator, body: list[ast.stmt], handlers: list[Handler], orelse: list[ast.stmt]
) -> None:
    outer, raised, done = t.handler, Join(t.scope), Join()
    around_yield = handlers if summary_of(*body).yields else ()
    sees_closing = any(issubclass(GeneratorExit, _caught_classes(t, h[0])) for h in around_yield)
    t.handler = raised
    t.execute(body)
    t.handler = outer
    if sees_closing and t.scope.may_be_abandoned:
        t.refuse("a generator that may be left unfinished catches GeneratorExit")
    t.execute(orelse)
    t.jump(done)
    with suppress(Unreachable):
        if t.land(raised):
            error = t.emit("error", effect=Effect.NONE)
            for classes, name, statements in handlers:
                caught, other = _caught_classes(t, classes), Join()
                is_caught = t.emit("ask", error, ask=partial(t.world.is_caught, caught))
                t.branch_if_is(is_caught, True, False, other)
                if name:
                    t.store(name, UNKNOWN)
                t.scope.errors.append(error)
                t.execute(statements)
                t.scope.errors.pop()
                if name and t.environment is not None:
                    t.store(name, UNKNOWN)  # Python deletes it
                t.jump(done)
                t.land(other)
            _propagate(t, error)
    t.land(done)
