"""Finding the source of a function, and proving that it is the code which runs.

No text is trusted for its name or its date. It is compiled again, and is accepted only if that
gives the function's own instructions.
"""

from __future__ import annotations
import __future__

import ast
import dis
import linecache
import re
import sys
import threading
import warnings
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from inspect import CO_ASYNC_GENERATOR, CO_COROUTINE, CO_NESTED
from itertools import chain
from operator import attrgetter, eq
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda

_FUTURES = __future__.annotations.compiler_flag | __future__.barry_as_FLUFL.compiler_flag
_QUIET_FILE = "<statesearch source check>"
_LOCK = threading.RLock()  # some versions of `ast` keep one recursion count for all threads
_JUMPS = frozenset(dis.hasjrel)
_PADDING = ("NOP", "EXTENDED_ARG", "GET_ITER")  # patch releases differ in where they put these
_signature = attrgetter(
    *("co_name", "co_argcount", "co_posonlyargcount", "co_kwonlyargcount"),
    *("co_varnames", "co_cellvars", "co_freevars"),
)
_span = attrgetter("lineno", "end_lineno", "col_offset", "end_col_offset")
RECEIVED: dict[CodeType, Definition] = {}  # from another process, which has proved them


class NoSourceError(Exception):
    """A function's source cannot be had. The message names the function, and says why."""


def parse(text: str | bytes) -> ast.Module:
    """Return a syntax tree. Unlike `ast.parse`, this may be called by several threads at once."""
    with _LOCK:
        return ast.parse(text, _QUIET_FILE)


def definition_of(function: FunctionType) -> Definition:
    """Return the syntax tree of a function, as written. It is shared, so change only a copy.

    The proof covers the body and the arguments' names. Defaults, annotations and decorators are
    not part of the function's code, so read their values from the function. Private names are not
    yet mangled, and an `assert` is there even if `-O` has left it out.
    """
    return definition_of_code(function.__code__, function.__globals__)


def definition_of_code(code: CodeType, variables: dict[str, Any]) -> Definition:
    """Likewise for code, with whatever is known of its module's variables."""
    if code.co_flags & (CO_COROUTINE | CO_ASYNC_GENERATOR):
        raise NoSourceError(f"{code.co_name} is asynchronous")
    if code in RECEIVED:
        return RECEIVED[code]
    texts = filter(None, _texts(code, variables))
    for text in chain(texts, _cells(code.co_name.strip("<>"))):
        with _LOCK, suppress(SyntaxError, ValueError, RecursionError):
            # Unlike `catch_warnings`, this leaves the warnings of other threads alone.
            warnings.filterwarnings("ignore", module=_QUIET_FILE)
            if definition := _parsed(text).definition_of(code):
                return definition
    if any(_texts(code, variables)) and not code.co_filename.startswith("<"):
        cause = "is not the code that runs (was its file edited after it was imported?)"
    else:
        cause = "is missing (put it in a file)"
    raise NoSourceError(f"the source of {code.co_name} {cause}")


def _texts(code: CodeType, variables: dict[str, Any]) -> Iterator[bytes]:
    """Yield whatever may be the source: the file, a notebook's cell, or input at the prompt."""
    # cloudpickle erases the code's file name, but keeps the module's.
    for name in (code.co_filename, variables.get("__file__")):
        with suppress(OSError):
            if isinstance(name, str) and Path(name).is_file():
                yield Path(name).read_bytes()
    yield _encoded(linecache.getlines(code.co_filename, variables))
    if typed_lines := getattr(linecache, "_getlines_from_code", None):  # late 3.13, and after
        yield _encoded(typed_lines(code))


def _cells(word: str) -> Iterator[bytes]:
    """Yield the cells with this word that IPython has run, and the code given to their magics.

    Code that `%%time` has run, or that cloudpickle has copied, does not name its cell.
    """
    shell: Any = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    entries = reversed(list(linecache.cache.values())) if shell else ()
    cells = ["".join(entry[2]) for entry in entries if len(entry) > 2 and entry[1] is None]
    for cell in cells:  # the list grows as it is read
        if word in cell:
            yield _encoded([cell])
            cells += map(shell.transform_cell, _given_to_magics(cell))


def _given_to_magics(cell: str) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(parse(cell)):
            match node:
                case ast.Call(ast.Attribute(_, name), [*_, ast.Constant(str(code))]):
                    if name in ("run_cell_magic", "run_line_magic"):
                        yield re.sub(r"^(-\S+ +(\d+ +)?)*", "", code)  # without the options


def _encoded(lines: list[str]) -> bytes:
    return "".join(lines).encode(errors="replace")


class _Source:
    """One text, with the code that it gives in each of the ways that it may have been run."""

    def __init__(self, text: bytes) -> None:
        self.text, self.tree = text, ast.parse(text, _QUIET_FILE)
        self.modules: dict[Hashable, CodeType] = {}
        self.definitions: dict[tuple[str, int], list[Definition]] = defaultdict(list)
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef):
                first = node.decorator_list[0] if node.decorator_list else node
                self.definitions[node.name, first.lineno].append(node)
            elif isinstance(node, ast.Lambda):
                self.definitions["<lambda>", node.lineno].append(node)

    def definition_of(self, code: CodeType) -> Definition | None:
        candidates = self.definitions.get((code.co_name, code.co_firstlineno))
        if not candidates:
            return None
        for module in self._compilations(code):
            twins = [(p, c) for p, c in _nested(module) if c.co_firstlineno == code.co_firstlineno]
            for are_alike in (eq, _do_the_same):
                for parent, twin in twins:
                    if are_alike(twin, code):
                        return _maker(twin, parent, candidates)
        return None

    def _compilations(self, code: CodeType) -> Iterator[CodeType]:
        """Compile the text whole, as for a file, and then by statement, as for a prompt."""
        flags = code.co_flags & _FUTURES | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        names = {*code.co_names, *(name for _, inner in _nested(code) for name in inner.co_names)}
        rewritten, hooked = "@pytest_ar" in names, "_call_assertion_pass" in names
        statements = [s for s in self.tree.body if (s.end_lineno or 0) >= code.co_firstlineno]
        for statement in (None, *statements):
            if (key := (statement, flags, rewritten, hooked)) not in self.modules:
                if statement:
                    tree = ast.Module([statement], [])
                else:
                    tree = _as_pytest_runs(self.text, hooked) if rewritten else self.tree
                self.modules[key] = compile(tree, _QUIET_FILE, "exec", flags, dont_inherit=True)
            yield self.modules[key]
            if statement and statement.lineno > code.co_firstlineno:
                return


_parsed = lru_cache(maxsize=32)(_Source)


def _as_pytest_runs(text: bytes, hooked: bool) -> ast.Module:
    """Return the tree with its `assert`s rewritten by pytest, or as it is if that is absent."""
    tree = ast.parse(text, _QUIET_FILE)
    with suppress(ImportError):
        from _pytest.assertion.rewrite import AssertionRewriter

        rewriter = AssertionRewriter(None, None, text)
        rewriter.enable_assertion_pass_hook = hooked
        rewriter.run(tree)
    return tree


def _nested(parent: CodeType) -> Iterator[tuple[CodeType, CodeType]]:
    """Yield each code object inside this one, after the one that holds it."""
    for constant in parent.co_consts:
        if isinstance(constant, CodeType):
            yield parent, constant
            yield from _nested(constant)


def _do_the_same(one: CodeType, other: CodeType) -> bool:
    """A `.pyc` from another patch release has other columns, and pads its code otherwise."""
    return _identity(one) == _identity(other)


def _identity(value: Any) -> object:
    """Return a key for a constant that tells 1 from 1.0 and 0.0 from -0.0, but not NaN from NaN."""
    match value:
        case CodeType():
            return _signature(value), value.co_flags & ~CO_NESTED, *_instructions(value)
        case tuple() | frozenset():
            return type(value), type(value)(map(_identity, value))
        case float() | complex() | slice():
            return type(value), repr(value)
    return type(value), value


def _instructions(code: CodeType) -> Iterator[object]:
    """Yield the instructions but for padding, and then the handlers. Places count instructions."""
    bytecode: Any = dis.Bytecode(code)
    steps = [step for step in bytecode if step.opname not in _PADDING]
    place_of = partial(bisect_left, [step.offset for step in steps])
    for step in steps:
        if step.opcode in _JUMPS:
            yield step.opname, place_of(step.argval)
        elif step.opcode in dis.hasconst:
            yield step.opname, _identity(code.co_consts[step.arg])
        else:
            yield step.opname, step.arg, step.argrepr
    for entry in bytecode.exception_entries:
        yield *map(place_of, (entry.start, entry.end, entry.target)), entry.depth


def _maker(code: CodeType, parent: CodeType, candidates: list[Definition]) -> Definition:
    """Return which of the definitions on one line gave this code, by where its parent loads it."""
    if len(candidates) == 1:
        return candidates[0]
    spans = {_span(step.positions) for step in dis.get_instructions(parent) if step.argval is code}
    for candidate in candidates:
        if _span(candidate) in spans:
            return candidate
    raise NoSourceError(f"{code.co_name} cannot be told from the others on its line")
