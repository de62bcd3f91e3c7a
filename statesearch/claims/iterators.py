"""Finding rules that read an iterator, such as a `zip`, which only their first call can do.

No later call shows the mistake, since the iterator is then empty every time.
"""

import dis
import itertools
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from statesearch.claims.faults import FaultError
from statesearch.model.model import Model

_RULES = ("successors", "moves", "is_goal", "cost", "key", "predecessors", "goals", "heuristic")
_ENDLESS = (itertools.count, itertools.cycle, itertools.repeat)
_MOST_FUNCTIONS = 50
# A function that does any of these may mean to take one item at a time, or to fill a cache.
_STORES = frozenset({"STORE_GLOBAL", "STORE_ATTR", "STORE_SUBSCR"})
_CALLS = frozenset({"next", "send", "add", "extend", "update", "setdefault"})


class _Reads(NamedTuple):
    globals: frozenset[str]
    attributes: frozenset[str]
    keeps_something: bool


def require_no_iterators(real: Model[Any]) -> None:
    """Neither the rules nor the functions that they name may read a one-shot iterator."""
    functions = [real.given[name] for name in _RULES if callable(real.given.get(name))]
    for function in itertools.islice(functions, _MOST_FUNCTIONS):  # the list grows as it is read
        for name, value in _named_by(function):
            if isinstance(value, FunctionType | MethodType | partial):
                functions += [value] * (value not in functions)
            elif _is_one_shot(value) and not _keeps_something(function):
                rule = getattr(function, "__name__", "a rule")
                raise FaultError(
                    f"{rule} reads {name}, which is an iterator ({type(value).__name__}), and so"
                    " is empty once it has been read",
                    advice="make it a list, a tuple or a set",
                )


def _is_one_shot(value: object) -> bool:
    is_standard = type(value).__module__ in ("builtins", "itertools")
    return is_standard and hasattr(type(value), "__next__") and not isinstance(value, _ENDLESS)


def _keeps_something(function: Any) -> bool:
    code = getattr(function, "__code__", None)
    return code is None or _reads_of(code).keeps_something


def _named_by(function: Any) -> Iterator[tuple[str, Any]]:
    """Give the values that a function reads from outside itself, with their names."""
    if isinstance(function, partial):
        yield "its function", function.func
    owner, function = getattr(function, "__self__", None), getattr(function, "__func__", function)
    if not isinstance(function, FunctionType):
        return
    code, reads = function.__code__, _reads_of(function.__code__)
    for name in reads.globals & function.__globals__.keys():
        yield name, function.__globals__[name]
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the cell is empty
            yield name, cell.cell_contents
    yield from (("a default argument", value) for value in function.__defaults__ or ())
    if owner is not None:
        own = getattr(owner, "__dict__", {})
        for name in reads.attributes:
            value = own.get(name, getattr(type(owner), name, None))
            if isinstance(value, FunctionType) and name not in own:
                value = MethodType(value, owner)
            yield f"self.{name}", value


@lru_cache(maxsize=1024)
def _reads_of(code: CodeType) -> _Reads:
    inner = [_reads_of(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    instructions = list(dis.get_instructions(code))
    names = frozenset(step.argval for step in instructions if step.opname == "LOAD_GLOBAL")
    stores = any(
        step.opname in _STORES or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars)
        for step in instructions
    )
    return _Reads(
        names.union(*(reads.globals for reads in inner)),
        (frozenset(code.co_names) - names).union(*(reads.attributes for reads in inner)),
        stores or not _CALLS.isdisjoint(code.co_names) or any(r.keeps_something for r in inner),
    )
