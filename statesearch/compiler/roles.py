"""A problem's rules as functions of the intermediate code, one for each role in a kernel."""

import ast
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.front import prelude
from statesearch.compiler.front.calls import finish
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import is_lazy, iterate, known_items
from statesearch.compiler.front.methods import call_built_in_method
from statesearch.compiler.front.operators import (
    branch_on_comparison,
    branch_on_truth,
    is_instance,
    subscript,
)
from statesearch.compiler.front.texts import TRIALS, try_writing
from statesearch.compiler.front.translator import Program, Translator
from statesearch.compiler.front.values import Choice, kind_of, unset
from statesearch.compiler.ir import Constant, Effect, Function, Instruction, Place, Value
from statesearch.compiler.layouts import Layout

Members = Mapping[str, Any]
Give = Callable[[Value, Value], object]  # takes a neighbour, and the cost of its move

_ARITIES = {"__setitem__": 3, **dict.fromkeys(("__hash__", "__bool__", "__len__", "__iter__"), 1)}
_ARITIES |= dict.fromkeys(("__neg__", "__abs__", "__invert__"), 1)


def translate_roles(
    program: Program, members: Members, roles: Collection[str]
) -> dict[str, Function]:
    """Return the function for each role. Those for neighbours include the cost and the key."""
    functions = {}
    for role in ("successors", "predecessors", "is_goal", "heuristic", "heuristic_to_start"):
        if role in roles:
            function = functions[role] = Function(role, 1)
            member = "moves" if role == "successors" and "moves" in members else role
            t, [state] = Translator(program, function, member), function.parameters
            t.place = place_of(members.get(role) or members["moves"])
            if role.endswith("cessors"):
                finish(t, partial(_emit_neighbours, t, members, role, "cost" in roles, state))
            else:
                finish(t, partial(t.call, Constant(members[role]), [state]))
    return functions


def translate_methods(program: Program) -> dict[type, dict[str, Function]]:
    """Return the special methods of each known class, which the machine calls for itself."""
    methods: dict[type, dict[str, Function]] = {}
    while waiting := [
        layout for layout in program.world.layouts.values() if layout.cls not in methods
    ]:
        for layout in waiting:
            cls = layout.cls
            methods[cls] = {
                name: _method(program, cls, name, m) for name, m in layout.methods.items()
            }
            for name in TRIALS if program.tries_text and isinstance(layout, Layout) else ():
                methods[cls] |= _trial(program, cls, name)
    return methods


def _method(program: Program, cls: type, name: str, method: Any) -> Function:
    """A method that does not compile may never be needed. If it is, the search goes to Python."""

    def translate(body: Callable[[Translator], Value]) -> Function:
        function = Function(f"{cls.__name__}.{name}", _ARITIES.get(name, 2), is_subroutine=True)
        function.parameters[0].kind = cls
        t = Translator(program, function, name)
        t.place = place_of(method)
        finish(t, partial(body, t), listing=name == "__iter__")
        return function

    with program.attempt():
        try:
            return translate(lambda t: t.call(Constant(method), t.function.parameters))
        except NotCompiledError as error:
            cause = f"{cls.__name__}.{name} is needed, and is not compiled: {error}"
            raise
    return translate(lambda t: t.give_up(cause))


def _trial(program: Program, cls: type, name: str) -> dict[str, Function]:
    """Return the method that a guard on text calls. Without it, the guard fails."""
    function = Function(f"{cls.__name__}.{name}", 1, is_subroutine=True)
    function.parameters[0].kind = cls
    with program.attempt(may_have_effects=True):
        t = Translator(program, function, name)
        finish(t, partial(try_writing, t, cls, TRIALS[name]))
        return {name: function}
    return {}


def place_of(rule: Any) -> Place | None:
    """Return where a rule is defined, if it is written in Python."""
    while isinstance(rule, partial):
        rule = rule.func
    code = getattr(getattr(rule, "__func__", rule), "__code__", None)
    return code and Place(code.co_filename, code.co_firstlineno)


def _emit_neighbours(
    t: Translator, members: Members, role: str, with_costs: bool, state: Value
) -> Value:
    key, cost = members.get("key"), members.get("cost") if with_costs else None

    def emit(neighbour: Value, price: Value) -> None:
        identity = t.call(Constant(key), [neighbour]) if key else unset()
        operands = [t.operand(value) for value in (neighbour, identity, price)]
        t.add(Instruction("emit", args=operands, effect=Effect.EMITS))

    def priced(neighbour: Value) -> None:
        ends = [state, neighbour] if role == "successors" else [neighbour, state]
        price: Value = unset()
        if cost:
            t.invariant = state if t.program.speculates else None
            price, t.invariant = t.call(Constant(cost), ends), None
        elif with_costs and "moves" in members:
            pairs = t.iterator(
                lambda inner: _each_move(
                    t, members, neighbour, lambda *move: inner.take(t.make_tuple(move)), inner
                )
            )
            price = t.call(Constant(prelude.cheapest), [pairs, state])
        emit(neighbour, price)

    if role == "successors" and "moves" in members:
        _each_move(t, members, state, emit)
    else:
        weight = 2 + 30 * (bool(key) + bool(cost))
        iterate(
            t, t.call(Constant(members[role]), [state]), t.consumer(priced)._replace(weight=weight)
        )
    return Constant(None)


def _each_move(t: Translator, members: Members, state: Value, give: Give, then: Any = None) -> None:
    def take(move: Value) -> None:
        items = known_items(move) if kind_of(move) is not str else None
        if items is None:
            with t.failing_unless() as valid:
                size = t.emit("len", move)
                t.branch_if_is(size, 2, True, valid)
                branch_on_comparison(t, ast.Eq(), size, Constant(3), True, valid)
            items = [subscript(t, move, Constant(0)), subscript(t, move, Constant(1))]
        elif len(items) not in (2, 3):
            t.fail()
        give(items[0], items[1])

    def walk(moves: Value) -> None:
        if isinstance(moves, Choice):
            t.choose(moves, walk)
            return
        if not is_lazy(moves) and kind_of(moves) not in (list, tuple):
            done = Join()
            with suppress(Unreachable):
                branch_on_truth(t, is_instance(t, moves, dict), False, done, carry=False)
                t.jump(done, call_built_in_method(t, moves, "items", (), {}))
            done.arrivals = [
                (edge, variables, value or moves) for edge, variables, value in done.arrivals
            ]
            moves = t.land_value(done)
        iterate(t, moves, t.consumer(take, then=then)._replace(weight=2 + 30 * ("key" in members)))

    walk(t.call(Constant(members["moves"]), [state]))
