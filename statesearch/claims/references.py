"""The names that a function's bytecode reads, such as `WALLS` or `self.level.exits`."""

import dis
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

_STORES = frozenset({"STORE_GLOBAL", "STORE_ATTR", "STORE_SUBSCR"})
_GROWING = frozenset({"add", "append", "extend", "insert", "setdefault", "update"})
_TAKING = frozenset({"islice", "next", "send", "takewhile"})


class Reference(NamedTuple):
    """A variable and the attributes after it. It `is_searched` if it follows `in`, as a test."""

    names: tuple[str, ...]
    is_global: bool
    is_searched: bool


@lru_cache(maxsize=1024)
def references_in(code: CodeType) -> tuple[frozenset[Reference], bool]:
    """Return what the code and its inner functions read, and whether it may keep anything.

    That is so if it stores or adds to something that is no local variable, or takes items singly.
    """
    references, keeps_something = set(), not _TAKING.isdisjoint(code.co_names)
    names, kind = list[str](), ""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD") and names:
            names.append(step.argval)
            is_local = "LOAD_FAST" in kind and len(names) == 2
            keeps_something |= step.argval in _GROWING and not is_local
        elif step.opname != "EXTENDED_ARG":
            if names:
                is_searched = step.opname == "CONTAINS_OP"
                references.add(Reference(tuple(names), kind == "LOAD_GLOBAL", is_searched))
            names, kind = _variable_loaded(step), step.opname
            is_nonlocal = kind == "STORE_DEREF" and step.argval in code.co_freevars
            keeps_something |= kind in _STORES or is_nonlocal
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            more, keeps = references_in(inner)
            references |= more
            keeps_something |= keeps
    return frozenset(references), keeps_something


def _variable_loaded(step: dis.Instruction) -> list[str]:
    """From Python 3.13, one instruction may handle two variables. The last is what it leaves."""
    if step.opname not in ("LOAD_GLOBAL", "LOAD_DEREF") and "LOAD_FAST" not in step.opname:
        return []
    return [step.argval[-1] if isinstance(step.argval, tuple) else step.argval]
