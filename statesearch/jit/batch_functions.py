"""Compiling translated rules into a kernel's functions over batches."""

import ast
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from numba import types
from numba.core import config
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import register_jitable

from statesearch.errors import InvalidProblemError
from statesearch.jit import arithmetic, tuples
from statesearch.jit.cache import CachedCFunc, digest
from statesearch.jit.program import Program

_WORDS, _REALS = types.CPointer(types.uint64), types.CPointer(types.float64)
_BATCH = (_WORDS, _WORDS, types.intp)
_STEP = types.intc(*_BATCH, _WORDS, types.CPointer(types.uint32), _REALS)
_SIGNATURES = {
    "successors": _STEP,
    "predecessors": _STEP,
    "is_goal": types.intc(*_BATCH, types.CPointer(types.uint8)),
    "heuristic": types.intc(*_BATCH, _REALS),
    "heuristic_to_start": types.intc(*_BATCH, _REALS),
    "flags": types.intc(_WORDS, types.intc),
}
_OPTIONS = {"_nrt": False, "boundscheck": True, "forceinline": True, "no_cfunc_wrapper": True}

_BUILT_INS = """
def _ss_In(item, items):
    for other in items:
        if _ss_Eq(item, other):
            return True
    return False
def _ss_NotIn(item, items):
    return not _ss_In(item, items)
def _ss_span(start, stop, step):
    _ss_index(_ss_abs(_ss_Sub(stop, start)))  # Numba's count of the items must not wrap
    return range(start, stop, step)
def _ss_first_count(start):
    _ss_index(_ss_Add(start, start))  # this leaves room to count up
    return _ss_index(start)
def _ss_divmod(a, b):
    return _ss_FloorDiv(a, b), _ss_Mod(a, b)
"""
# The context's slots are max_successors, the goal, and then the parameters.
_NEIGHBOURS = """
def _ss_{role}(context, states, count, out, ends, costs):
    {read}
    most, written = _ss_index(_ss_read_int(context, 0)), 0
    for i in range(count):
        state, first = _ss_widen(states[i]), written
        written = {rule}(out, first, first + most, state{parameters})
        ends[i] = written
        {weigh}
"""
_WEIGH = """if _ss_given(costs):
            for j in range(first, written):
                other = _ss_widen(out[j])
                costs[j] = _ss_float({rule}({move}{parameters}))"""
_VALUES = """
def _ss_{role}(context, states, count, out):
    {read}
    for i in range(count):
        state = _ss_widen(states[i])
        out[i] = {value}
"""
_GUARD = """
def {role}({arguments}):
    try:
        _ss_{role}({arguments})
    except Exception:
        return 0
    return 1
"""
# No rule runs here: only the types of their results are wanted.
_FLAGS = """
def flags(context, never):
    {read}
    state = _ss_widen(0)
    cost = {cost} if never else state
    ahead = {heuristic} if never else state
    behind = {heuristic_to_start} if never else state
    return _ss_is_whole(cost) + 2 * (_ss_is_whole(ahead) and _ss_is_whole(behind))
"""

Compiled = dict[str, Any]  # the C functions, by their names in `_SIGNATURES`

_compiled: dict[tuple[str, str], Compiled] = {}


def compile_program(program: Program, kinds: tuple[str, ...]) -> Compiled:
    """Return the compiled rules for parameters of these kinds."""
    sources = program.text(), _batches(program.entries, kinds)
    with global_compiler_lock:
        if sources not in _compiled:
            with _checks_on():
                name = f"statesearch_rules_{digest(sources)}"
                _compiled[sources] = _compile(program, sources[1], name)
        return _compiled[sources]


@contextmanager
def _checks_on() -> Iterator[None]:
    """Set aside the user's Numba settings that would stop compiling or drop checks of indexes."""
    config.reload_config()
    settings, ours = vars(config), {"BOUNDSCHECK": None, "DISABLE_JIT": 0}
    theirs = {name: settings[name] for name in ours}
    settings.update(ours)
    try:
        yield
    finally:
        settings.update(theirs)


def _batches(entries: dict[str, str], kinds: tuple[str, ...]) -> str:
    """Return the source of the functions that run the rules over batches."""
    read = "; ".join(f"p{i} = _ss_read_{kind}(context, {i + 2})" for i, kind in enumerate(kinds))
    parameters = "".join(f", p{i}" for i in range(len(kinds)))
    shared = {"read": read, "parameters": parameters}
    calls = {role: f"{rule}(state{parameters})" for role, rule in entries.items()}
    calls.setdefault("is_goal", "_ss_Eq(state, _ss_read_int(context, 1))")
    source = _BUILT_INS
    for role in calls:
        if role in ("successors", "predecessors"):
            move = "state, other" if role == "successors" else "other, state"
            cost = entries.get("cost")
            weigh = _WEIGH.format(rule=cost, move=move, **shared) if cost else ""
            source += _NEIGHBOURS.format(role=role, rule=entries[role], weigh=weigh, **shared)
            source += _GUARD.format(role=role, arguments="context, states, count, out, ends, costs")
        elif role != "cost":
            value = f"_ss_{'bool' if role == 'is_goal' else 'float'}({calls[role]})"
            source += _VALUES.format(role=role, value=value, **shared)
            source += _GUARD.format(role=role, arguments="context, states, count, out")
    results = {
        role: calls.get(role, "state") for role in ("cost", "heuristic", "heuristic_to_start")
    }
    results["cost"] = results["cost"].replace("(state", "(state, state")
    return source + _FLAGS.format(read=read, **results)


def _compile(program: Program, source: str, name: str) -> Compiled:
    sys.modules[name] = module = ModuleType(name)  # Numba finds a stored function's module by name
    scope = vars(module)
    exec(compile(source, f"<{name}>", "exec"), scope)
    for number, function in enumerate(program.functions):
        exec(compile(ast.Module([function.tree], []), f"rule_{number}_.py", "exec"), scope)
    for key, value in scope.items():
        if key.startswith("_ss_"):
            register_jitable(**_OPTIONS)(value)
    operations = arithmetic.OPERATIONS | {"Failure": ArithmeticError}
    operations |= tuples.operations(has_lists=program.has_lists)
    operations |= {kept.__name__: kept for kept in (bool, len, zip, range, enumerate)}
    operations |= {f"constant_{i}": arithmetic.constant(c) for i, c in enumerate(program.constants)}
    scope.update({f"_ss_{key}": value for key, value in operations.items()})
    functions = {}
    for role, signature in _SIGNATURES.items():
        if role in scope:
            try:
                functions[role] = CachedCFunc(scope[role], signature, f"{name}.{role}")
            except Exception as error:  # Numba's have no common base
                raise _refusal(program, role, error) from None
    return functions


def _refusal(program: Program, role: str, error: Exception) -> InvalidProblemError:
    """Return our error, at the innermost of the author's lines that Numba mentions."""
    advice = "check the types: states and indexes are ints, and a variable holds one kind of value"
    if "<intrinsic comparison>" in str(error):
        advice = "compare numbers; or tuples that are written out, if no rule uses a list"
    if found := re.search(r'rule_(\d+)_\.py(?:", line | \()(\d+)', str(error)):
        function, line = program.functions[int(found[1])], int(found[2])
        text = linecache.getline(function.file, line).strip()
        message = f"{function.file}:{line}: cannot compile {function.name} at `{text}` ({advice})"
    else:
        if role in ("successors", "predecessors") and "cost" in program.entries:
            role += " or cost"
        message = f"cannot compile {role}: it must give the right kind of value on every path"
    refusal = InvalidProblemError(message)
    refusal.__context__ = error
    return refusal
