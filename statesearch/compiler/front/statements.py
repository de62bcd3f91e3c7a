"""Statements."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NoReturn

from statesearch.compiler.front.displays import items_of, iterable
from statesearch.compiler.front.expressions import branch, closure
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import iterate
from statesearch.compiler.front.members import attribute, set_attribute
from statesearch.compiler.front.operators import binary, name_of, subscript
from statesearch.compiler.front.scopes import summary_of
from statesearch.compiler.front.targets import assign, set_item, slice_bounds
from statesearch.compiler.front.translator import STATEMENTS, Translator, translates
from statesearch.compiler.front.values import Keywords, unset
from statesearch.compiler.ir import Constant, Effect, Instruction, Value
from statesearch.compiler.layouts import own_method
from statesearch.compiler.machine import EXCEPTIONS


@translates(STATEMENTS, ast.Pass, ast.Nonlocal)
def _nothing(t: Translator, node: ast.stmt) -> None:
    pass


@translates(STATEMENTS, ast.Global)
def _global(t: Translator, node: ast.Global) -> None:
    if any(t.scope.find(name) for name in node.names):
        t.refuse("global hides a variable of an enclosing function")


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
    decorators = [t.evaluate(decorator) for decorator in node.decorator_list]
    function = closure(t, node)
    for decorator in reversed(decorators):
        function = t.call(decorator, [function])
    t.store(node.name, function)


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
    if not (
        isinstance(raised, Constant)
        and isinstance(raised.value, type)
        and issubclass(raised.value, Exception)
    ):
        t.fail()
    _raise_class(t, raised.value, [*call.args, *(k.value for k in call.keywords)] if call else [])


def _raise_class(t: Translator, cls: type[Exception], arguments: list[ast.expr]) -> NoReturn:
    """The exception itself is never made. Its arguments matter only if it might be caught."""
    if t.handler is not None or t.function.is_subroutine:
        items_of(t, arguments)
    is_unusual = own_method(cls, "__init__") or issubclass(cls, (OSError, *t.world.interruptions))
    if is_unusual:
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
                _guarded(t, node.body, [(ast.Tuple(classes), None, [])], [])
                return
    t.refuse("with is not compiled, but for contextlib.suppress")


Handler = tuple[ast.expr | None, str | None, list[ast.stmt]]


def _guarded(
    t: Translator, body: list[ast.stmt], handlers: list[Handler], orelse: list[ast.stmt]
) -> None:
    outer, raised, done = t.handler, Join(t.scope), Join()
    t.handler = raised
    t.execute(body)
    t.handler = outer
    t.execute(orelse)
    t.jump(done)
    with suppress(Unreachable):
        if t.land(raised):
            error = t.emit("error", effect=Effect.NONE)
            for classes, name, statements in handlers:
                caught, other = t.evaluate(classes) if classes else Constant(BaseException), Join()
                if not isinstance(caught, Constant):
                    t.refuse("the class of an exception must be known before the search")
                is_caught = t.emit("ask", error, ask=partial(t.world.is_caught, caught.value))
                t.branch_if_is(is_caught, True, False, other)
                if name:
                    t.store(name, Keywords({}))  # nothing may use the exception
                t.scope.errors.append(error)
                t.execute(statements)
                t.scope.errors.pop()
                t.jump(done)
                t.land(other)
            _propagate(t, error)
    t.land(done)
