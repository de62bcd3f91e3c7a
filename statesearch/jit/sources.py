"""Finding the source of a function, and making sure that it is the code which runs."""

from __future__ import annotations

import ast
import dis
import linecache
from functools import lru_cache
from types import CodeType


class NoSourceError(Exception):
    """A function's source is missing, or has been edited since Python read it."""


def definition_of(code: CodeType) -> ast.FunctionDef | ast.Lambda:
    """Return the syntax tree of a function. It is shared, so change only a copy."""
    return _find(code, code.co_filename)


@lru_cache(maxsize=256)
def _find(code: CodeType, file: str) -> ast.FunctionDef | ast.Lambda:
    linecache.checkcache(file)
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:
        raise NoSourceError(code.co_name) from None
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            statement: ast.stmt = node
            line = min([node.lineno, *(part.lineno for part in node.decorator_list)])
        elif isinstance(node, ast.Lambda):
            statement, line = ast.copy_location(ast.Expr(node), node), node.lineno
        else:
            continue
        if line == code.co_firstlineno:
            try:
                module = compile(ast.Module([statement], []), file, "exec")
            except SyntaxError:  # `nonlocal`, which the translator refuses
                return node
            inner = (part for part in module.co_consts if isinstance(part, CodeType))
            if _outline(code) in map(_outline, inner):
                return node
    raise NoSourceError(code.co_name)


def _outline(code: CodeType) -> list[object]:
    """Return the names, constants and operators, which do not depend on the enclosing scope."""
    outline: list[object] = [code.co_varnames[: code.co_argcount]]
    for step in dis.get_instructions(code):
        if step.opname.startswith(("UNARY", "BINARY", "COMPARE", "CONTAINS", "YIELD", "RETURN")):
            outline.append((step.opname, step.arg))
        elif isinstance(step.argval, CodeType):
            outline += _outline(step.argval)
        elif step.opname.startswith(("LOAD", "STORE")) and step.opname != "LOAD_CLOSURE":
            outline.append(step.argval)
    return outline
