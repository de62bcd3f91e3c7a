"""Finding rules that read an iterator, such as a `zip`, which only their first call can do.

No later call shows the mistake, since the iterator is then empty every time. So this looks at what
the rules' code names.
"""

import itertools
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from statesearch.claims.faults import FaultError
from statesearch.claims.references import Reference, references_in
from statesearch.model.model import Model

_RULES = ("successors", "moves", "is_goal", "cost", "key", "predecessors", "goals", "heuristic")
_ENDLESS = (itertools.count, itertools.cycle, itertools.repeat)
_MOST_FUNCTIONS = 50


def require_no_iterators(real: Model[Any]) -> None:
    """Neither the rules nor the functions that they name may read a one-shot iterator.

    A function that keeps something may be filling a cache, but never by means of `in`.
    """
    functions = [real.given[name] for name in _RULES if callable(real.given.get(name))]
    for function in itertools.islice(functions, _MOST_FUNCTIONS):  # the list grows as it is read
        if isinstance(function, partial):
            functions.append(function.func)
        for reference, value, keeps_something in _named_by(function):
            if isinstance(value, FunctionType | MethodType | partial):
                functions += [value] * (value not in functions)
            elif _is_one_shot(value) and (reference.is_searched or not keeps_something):
                raise FaultError(
                    f"{function.__name__} reads {'.'.join(reference.names)}, which is an iterator"
                    f" ({type(value).__name__}), and so is empty once it has been read",
                    advice="make it a list, a tuple or a set",
                )


def _is_one_shot(value: object) -> bool:
    is_standard = type(value).__module__ in ("builtins", "itertools")
    return is_standard and hasattr(type(value), "__next__") and not isinstance(value, _ENDLESS)


def _named_by(rule: Any) -> Iterator[tuple[Reference, Any, bool]]:
    """Give the values that a rule reads from outside itself, and whether it keeps anything."""
    function = rule.__func__ if isinstance(rule, MethodType) else rule
    if not isinstance(function, FunctionType) or function.__module__ in sys.stdlib_module_names:
        return
    code, defaults = function.__code__, function.__defaults__ or ()
    parameters = code.co_varnames[: code.co_argcount]
    scope = dict(zip(reversed(parameters), reversed(defaults), strict=False))
    if isinstance(rule, MethodType) and parameters:
        scope[parameters[0]] = rule.__self__
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the cell is empty
            scope[name] = cell.cell_contents
    references, keeps_something = references_in(code)
    for reference in references:
        name, *attributes = reference.names
        if (value := (function.__globals__ if reference.is_global else scope).get(name)) is None:
            continue
        for attribute in attributes:
            value = _attribute(value, attribute)
        yield reference, value, keeps_something


def _attribute(owner: object, name: str) -> object:
    """Return an attribute, or None, without running a property."""
    if name in (own := getattr(owner, "__dict__", {})):
        return own[name]
    value = getattr(type(owner), name, None)
    return MethodType(value, owner) if isinstance(value, FunctionType) else value
