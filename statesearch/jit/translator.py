"""Rewriting an author's functions into ones that Numba compiles with Python's meaning.

Operators become calls of `arithmetic`, constants are written in, helpers are followed, and
`yield` becomes a guarded store, as a real generator is several times slower.
"""

import ast
import builtins
import inspect
import math
from copy import copy, deepcopy
from functools import partial, reduce
from numbers import Integral
from types import CodeType, FunctionType, ModuleType
from typing import Any, NoReturn, Protocol

from statesearch.errors import InvalidProblemError
from statesearch.support.sources import definition_of, parse

_OPERATIONS = (abs, int, float, math.floor, math.ceil, math.sqrt)
_KEPT = (
    *(ast.If, ast.While, ast.For, ast.Break, ast.Continue, ast.Pass, ast.Assign, ast.IfExp),
    *(ast.BoolOp, ast.boolop, ast.NamedExpr, ast.expr_context, ast.keyword),
)
# What to do with each value, and then at the end.
_FOLDS: dict[Any, tuple[str, str]] = {
    sum: (
        "_ss_lost += _ss_lost_in_sum(_ss_fold, _ss_value); _ss_fold += _ss_value",
        "return _ss_restored(_ss_fold, _ss_lost)",
    ),
    any: ("if _ss_value: return True", "return False"),
    all: ("if not _ss_value: return False", "return True"),
} | {
    best: (
        f"_ss_fold = _ss_{best.__name__}(_ss_fold, _ss_value) if _ss_seen else _ss_value\n"
        "_ss_seen = True",
        "if not _ss_seen: raise\nreturn _ss_fold",
    )
    for best in (min, max)
}
_FOLD_VARIABLES = {"_ss_value", "_ss_fold", "_ss_lost", "_ss_seen"}
_LONGEST_TUPLE = 8  # Numba copies a tuple about, so a longer constant becomes a table


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_ss_{name}", ast.Load()), list(arguments), [])


def is_rounded(numbers: tuple[float, ...]) -> bool:
    """Say whether a table would change one of its ints, as one float makes floats of all."""
    ints = [n for n in numbers if isinstance(n, int)]
    return len(ints) < len(numbers) and any(abs(n) >= 2**53 for n in ints)


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _statements(text: str) -> list[Any]:
    """Parse code that takes the line number of whatever it replaces."""
    tree = parse(text)
    for node in ast.walk(tree):
        for attribute in node._attributes:
            delattr(node, attribute)
    return tree.body


class Output(Protocol):
    """Where translated functions and their constants go."""

    constants: list[Any]
    has_lists: bool

    def add(self, function: Any, *, yields: bool = False) -> str: ...

    def keep(self, tree: ast.FunctionDef, origin: CodeType) -> None: ...

    def new_name(self) -> str: ...


class Translator(ast.NodeTransformer):
    def __init__(self, program: Output, function: FunctionType, yields: bool) -> None:
        self.program, self.function, self.yields = program, function, yields
        self.code = function.__code__
        self.line = self.code.co_firstlineno
        cells = zip(self.code.co_freevars, function.__closure__ or (), strict=True)
        self.scope = vars(builtins) | function.__globals__ | {n: c.cell_contents for n, c in cells}
        self.locals = {*self.code.co_varnames, *self.code.co_cellvars}

    def translate(self, name: str) -> None:
        node = deepcopy(definition_of(self.function))
        if node.args.vararg or node.args.kwarg:
            self.refuse("name each argument, with no * or **")
        body: list[Any] = node.body if isinstance(node.body, list) else [ast.Return(node.body)]
        arguments = list(inspect.signature(self.function, follow_wrapped=False).parameters)
        if self.yields:
            arguments = ["_ss_out", "_ss_count", "_ss_limit", *arguments]
            body.append(ast.Return(None))
        self.define(name, arguments, body, node.lineno)

    def define(self, name: str, arguments: list[str], body: list[Any], line: int) -> None:
        tree: ast.FunctionDef = _statements(f"def {name}({', '.join(arguments)}): pass")[0]
        super().generic_visit(block := ast.Module(body, []))
        tree.body, tree.lineno = block.body, line
        for part in ast.walk(ast.fix_missing_locations(tree)):
            if hasattr(part, "lineno"):
                vars(part).update(end_lineno=part.lineno, col_offset=0, end_col_offset=0)
        self.program.keep(tree, self.code)

    def refuse(self, cause: str) -> NoReturn:
        raise InvalidProblemError(
            f"{self.code.co_filename}:{self.line}: cannot compile {self.code.co_name}: {cause}"
        )

    def visit(self, node: ast.AST) -> Any:
        self.line = getattr(node, "lineno", self.line)
        new = super().visit(node)
        for part in new if isinstance(new, list) else [new]:
            ast.copy_location(part, node)
        return new

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _KEPT):
            self.refuse(
                f"`{ast.unparse(node).splitlines()[0]}` is not supported"
                " (use numbers, tuples, loops and plain functions)"
            )
        return super().generic_visit(node)

    def outside(self, node: ast.expr) -> Any:
        """Return the value of a name that is defined outside the function."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            if node.id not in self.scope:
                self.refuse(f"{node.id} is not defined")
            return self.scope[node.id]
        if isinstance(node, ast.Attribute):
            owner = self.outside(node.value)
            if isinstance(owner, ModuleType | type) and hasattr(owner, node.attr):
                return getattr(owner, node.attr)
        return self.refuse(f"`{ast.unparse(node)}` is not supported")

    def constant(self, value: Any, what: str, *, as_table: bool = False) -> ast.expr:
        if isinstance(value, bool | float):
            return ast.Constant(value if isinstance(value, bool) else float(value))
        if isinstance(value, tuple | list | range):
            self.program.has_lists |= not isinstance(value, tuple)
            if value and not all(isinstance(n, int | float) for n in value):
                ragged = len({len(row) for row in value if hasattr(row, "__len__")}) > 1
                return ast.Tuple(
                    [self.constant(r, what, as_table=ragged) for r in value], ast.Load()
                )
            items = [self.constant(n, what) for n in value[:_LONGEST_TUPLE]]
            if not as_table and len(value) <= _LONGEST_TUPLE and len(set(map(type, value))) == 1:
                return ast.Tuple(items, ast.Load())
            value = numbers = tuple(value)
        elif isinstance(value, Integral):
            numbers = (value := int(value),)
        else:
            self.refuse(f"{what} is not a number, or a tuple or list of numbers")
        if any(isinstance(n, int) and n.bit_length() > 127 for n in numbers):
            self.refuse(f"{what} needs more than 127 bits")
        if is_rounded(numbers):
            self.refuse(f"{what} mixes floats with an int that is 2**53 or more")
        if repr(value) not in (known := list(map(repr, self.program.constants))):
            known.append(repr(value))
            self.program.constants.append(value)
        return _call(f"constant_{known.index(repr(value))}")

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return self.constant(node.value, ast.unparse(node))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return node if node.id in self.locals else self.constant(self.outside(node), node.id)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        return self.constant(self.outside(node), ast.unparse(node))

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> ast.expr:
        items = [self.visit(item) for item in node.elts]
        loading = isinstance(node.ctx, ast.Load)
        return ast.Tuple([_call("widen", item) if loading else item for item in items], node.ctx)

    def visit_List(self, node: ast.List) -> ast.expr:
        self.program.has_lists = True
        return self.visit_Tuple(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        if not isinstance(node.ctx, ast.Load):
            self.refuse(f"it may not change `{ast.unparse(node.value)}`")
        literal = isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, int)
        index = node.slice if literal else _call("index", self.visit(node.slice))
        return ast.Subscript(self.visit(node.value), index, node.ctx)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        return _call(type(node.op).__name__, self.visit(node.left), self.visit(node.right))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, _call("bool", self.visit(node.operand)))
        return _call(type(node.op).__name__, self.visit(node.operand))

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        sides = [self.visit(side) for side in (node.left, *node.comparators)]
        tests = [
            _call(type(sign).__name__, *deepcopy(sides[i : i + 2]))
            for i, sign in enumerate(node.ops)
        ]
        return ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        value = ast.BinOp(_statements(ast.unparse(node.target))[0].value, node.op, node.value)
        return self.visit(ast.Assign([node.target], value))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return self.visit(ast.Assign([node.target], node.value)) if node.value else ast.Pass()

    def visit_Raise(self, node: ast.Raise) -> Any:
        return _statements("raise _ss_Failure")

    def visit_Assert(self, node: ast.Assert) -> Any:
        # pytest's version of an assert names the error, and runs even under -O.
        if not __debug__ and "AssertionError" not in self.code.co_names:
            return ast.Pass()
        return ast.If(self.visit(node.test), [ast.Pass()], _statements("raise _ss_Failure"))

    def visit_Return(self, node: ast.Return) -> Any:
        if not self.yields:
            return ast.Return(node.value and _call("widen", self.visit(node.value)))
        if node.value is not None:
            self.refuse("`yield` each state, and `return` nothing")
        return _statements("return _ss_count")

    def visit_Expr(self, node: ast.Expr) -> Any:
        value = node.value
        if isinstance(value, ast.Constant):
            return ast.Pass()
        if not isinstance(value, ast.Yield | ast.YieldFrom) or value.value is None:
            return ast.Expr(self.visit(value))
        if not self.yields:
            self.refuse("only successors and predecessors themselves may yield")
        store = _statements(
            "if _ss_count >= _ss_limit: raise _ss_Failure\n"
            "_ss_out[_ss_count] = _ss_state(_ss_next)\n"
            "_ss_count += 1"
        )
        target, given = ast.Name("_ss_next", ast.Store()), self.visit(value.value)
        if isinstance(value, ast.YieldFrom):
            return ast.For(target, given, store, [])
        return [ast.Assign([target], given), *store]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        method = getattr(node.func, "attr", "")
        if isinstance(node.func, ast.Attribute) and method in ("bit_count", "bit_length"):
            return _call(method, self.visit(node.args[0] if node.args else node.func.value))
        if isinstance(node.func, ast.Name) and node.func.id.startswith("_ss_"):  # in a fold
            return ast.Call(node.func, [self.visit(part) for part in node.args], [])
        callee = self.outside(node.func)
        if callee in _FOLDS and len(node.args) == 1 and not node.keywords:
            return self.fold(callee, node.args[0])
        given = [self.visit(part) for part in node.args]
        if isinstance(callee, FunctionType):
            return self.call_helper(callee, given, node.keywords)
        if not node.keywords and given:
            if callee in (min, max) and len(given) > 1:
                best: ast.expr = reduce(partial(_call, callee.__name__), given)
                return best
            if callee in (*_OPERATIONS, bool, len, zip, divmod):
                return _call(callee.__name__, *given)
            if callee is math.hypot:
                return _call("hypot", ast.Tuple(given, ast.Load()))
            if callee is range:
                name = "range" if len(given) == 1 else "span"
                step = [ast.Constant(1)] * (len(given) == 2)
                return _call(name, *(_call("index", part) for part in (*given, *step)))
            if callee is enumerate:
                return _call("enumerate", given[0], *(_call("first_count", n) for n in given[1:]))
        return self.refuse(f"the call `{ast.unparse(node.func)}(...)` is not supported")

    def fold(self, callee: Any, items: ast.expr) -> ast.expr:
        """Turn a call such as `sum(x for x in xs)` into one of a new function with a loop."""
        if not isinstance(items, ast.GeneratorExp | ast.ListComp):
            items = _statements(f"(_ss_item for _ss_item in ({ast.unparse(items)}))")[0].value
        assert isinstance(items, ast.GeneratorExp | ast.ListComp)
        targets = {name for loop in items.generators for name in _names(loop.target)}
        used = (_names(items) - targets | _names(items.generators[0].iter)) & self.locals
        inner = copy(self)
        inner.yields, inner.locals = False, used | targets | _FOLD_VARIABLES
        loops = _statements(f"_ss_value = ({ast.unparse(items.elt)})\n{_FOLDS[callee][0]}")
        for loop in reversed(items.generators):
            for test in reversed(loop.ifs):
                loops = [ast.If(test, loops, [])]
            loops = [ast.For(loop.target, loop.iter, loops, [])]
        start = _statements("_ss_fold = 0; _ss_lost = 0; _ss_seen = False")
        body = start + loops + _statements(_FOLDS[callee][1])
        name = self.program.new_name()
        inner.define(name, sorted(used), body, self.line)
        return _call(name.removeprefix("_ss_"), *(ast.Name(n, ast.Load()) for n in sorted(used)))

    def call_helper(self, helper: Any, given: list[Any], keywords: list[ast.keyword]) -> ast.expr:
        named = {str(keyword.arg): self.visit(keyword.value) for keyword in keywords}
        try:
            bound = inspect.signature(helper, follow_wrapped=False).bind(*given, **named)
        except TypeError as error:
            self.refuse(f"{helper.__name__}(): {error}")
        bound.apply_defaults()
        name = self.program.add(helper).removeprefix("_ss_")
        values = (
            value if isinstance(value, ast.expr) else self.constant(value, key)
            for key, value in bound.arguments.items()
        )
        return _call(name, *(_call("widen", value) for value in values))
