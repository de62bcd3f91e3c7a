"""Which names a piece of code binds, and the scopes in which names are looked up."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache
from types import FunctionType
from typing import NamedTuple

from statesearch.compiler.front.flow import Join
from statesearch.compiler.front.values import Consumer, Variable
from statesearch.compiler.ir import Value

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_WEIGHT_OF_CALL = 6


class Summary(NamedTuple):
    """What some code does, in its own scope.

    `shared` are names that a nested function or a lazy comprehension may assign at any time.
    """

    bound: frozenset[str]
    read: frozenset[str]
    outer: frozenset[str]  # declared nonlocal or global
    shared: frozenset[str]
    yields: bool
    weight: int


@lru_cache(maxsize=1024)
def summary_of(*nodes: ast.AST) -> Summary:
    """Return the summary of statements or expressions."""
    bound, read, outer, shared = (set[str]() for _ in range(4))
    yields, weight = False, 0
    # Each node, with whether it is in a comprehension (1), a lazy one (2), or a function (3).
    pending = [(node, 0) for node in nodes]
    while pending:
        node, nesting = pending.pop()
        kind, weight = type(node), weight + 1
        if isinstance(node, ast.Name):
            if type(node.ctx) is ast.Load:
                read.add(node.id)
            elif not nesting:
                bound.add(node.id)
            continue
        if isinstance(node, ast.NamedExpr) and 0 < nesting < 3:
            bound.add(node.target.id)
            shared.update([node.target.id] * (nesting == 2))
        elif isinstance(node, ast.Nonlocal | ast.Global):
            (shared if nesting == 3 else outer).update(node.names)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read.add(node.target.id)
        elif kind is ast.Call:
            weight += _WEIGHT_OF_CALL
        elif nesting < 3 and kind in (ast.Yield, ast.YieldFrom):
            yields = True
        elif not nesting:
            bound.update(_names_bound_by(node))
        if kind in _COMPREHENSIONS:
            nesting = max(nesting, 1 + (kind is ast.GeneratorExp))
        for name in node._fields:
            child = getattr(node, name)
            inner = 3 if name == "body" and kind in _FUNCTIONS else nesting  # but not its defaults
            if type(child) is list:
                pending += [(part, inner) for part in child if isinstance(part, ast.AST)]
            elif isinstance(child, ast.AST) and child._fields:
                pending.append((child, inner))
    return Summary(*map(frozenset, (bound, read, outer, shared)), yields, weight)  # type: ignore[call-arg,arg-type]


def _names_bound_by(node: ast.AST) -> Iterable[str]:
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    name = getattr(node, "rest" if isinstance(node, ast.MatchMapping) else "name", None)
    return [name] if isinstance(name, str) else []


def body_of(definition: ast.FunctionDef | ast.Lambda) -> list[ast.AST]:
    return [definition.body] if isinstance(definition, ast.Lambda) else list(definition.body)


def parameters_of(arguments: ast.arguments) -> list[str]:
    stars = [star for star in (arguments.vararg, arguments.kwarg) if star]
    return [a.arg for a in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *stars)]


class Scope:
    """One call of a function, or one comprehension.

    `function` is the real one in whose text this lies. Names that no enclosing scope has are in
    its cells and globals.
    """

    def __init__(self, function: FunctionType, parent: Scope | None, names: Iterable[str]) -> None:
        self.function, self.parent = function, parent
        self.variables = {name: Variable() for name in names}
        self.definition: ast.AST | None = None
        self.arguments: dict[str, Value] = {}
        self.caller: Scope | None = None
        self.is_generator = False
        self.may_be_abandoned = False  # whether its consumer may leave it at a `yield`
        self.is_captured = False  # whether anything may read its variables after it has returned
        self.exit = Join()  # where `return` goes
        self.consumer: Consumer | None = None  # what `yield` does
        self.loops: list[tuple[Join, Join]] = []  # where `break` and `continue` go
        self.errors: list[Value] = []  # what a bare `raise` raises

    def find(self, name: str) -> Variable | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.variables:
                return scope.variables[name]
            scope = scope.parent
        return None

    def capture(self) -> Scope:
        """Note that a closure or a lazy comprehension refers to this scope."""
        scope: Scope | None = self
        while scope is not None:
            scope.is_captured, scope = True, scope.parent
        return self

    def callers(self) -> Iterator[Scope]:
        """Give this scope, and then those that it was called from."""
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.caller
