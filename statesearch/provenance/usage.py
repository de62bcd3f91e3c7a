"""What a function's code does with the names in it, as its instructions show."""

import dis
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

ENVIRONMENT = {"environ", "getenv"}

_GLOBALS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}
_ATTRIBUTES = {"LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM"}
_LOADS = {*_GLOBALS, *_ATTRIBUTES, "LOAD_DEREF", "LOAD_CLASSDEREF", "LOAD_FROM_DICT_OR_DEREF"}
_STORES = {"STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "STORE_SUBSCR"}
_PARTS_OF_A_TARGET = {"LOAD_ATTR", "BINARY_SUBSCR", "BINARY_OP", "COPY", "SWAP"}
_LONGEST_STATEMENT = 50  # in instructions; a longer one counts as reading
_TELL_NOTHING = {"append", "appendleft", "add", "extend", "update", "clear", "shuffle"}
_WRITING_MODES = ("w", "a", "x", "wb", "ab", "xb", "wt", "at")
READ_FILES = {
    *("read_text", "read_bytes", "loadtxt", "genfromtxt", "fromfile", "memmap", "imread"),
    *("read_csv", "read_json", "read_excel", "read_edgelist", "getline", "ConfigParser"),
    *("listdir", "scandir", "iterdir", "glob", "sqlite3"),
}
# These may as well be a door's or a lorry's, or find that there is no file.
_MAY_READ_FILES = {"open", "load", "connect", "Source", "exists", "isfile", "is_file"}


class Import(NamedTuple):
    """An `import` statement, as the arguments of `__import__`."""

    module: str
    members: tuple[str, ...]
    level: int


class Usage(NamedTuple):
    """`read` and `updated` have the names of variables and of attributes alike.

    A name is only updated by `calls += 1`, `self.calls[kind] += 1` or `log.append(state)`.
    """

    globals: list[str]
    read: set[str]
    updated: set[str]
    imports: list[Import]
    reads_files: bool
    may_read_files: bool


@lru_cache(maxsize=4096)
def usage_of(code: CodeType, *, open_is_data: bool = False) -> Usage:
    """Return the usage of some code, with that of the functions inside it.

    A maze may well have a variable called `open`, which hides the function.
    """
    steps = [step for step in _instructions(code) if step.opname != "EXTENDED_ARG"]
    names, read, updated, imports = set[str](), set[str](), set[str](), []
    for place, step in enumerate(steps):
        if step.opname in _GLOBALS:
            names.add(step.argval)
        if step.opname in _LOADS:
            (updated if _only_updates(steps, place) else read).add(step.argval)
        elif step.opname == "IMPORT_NAME":
            level, members = (before.argval for before in steps[place - 2 : place])
            imports.append(Import(step.argval, members or (), level))
    opens = [step.opname for step in steps if step.opname in _LOADS and step.argval == "open"]
    written = sum(step.opname == "LOAD_CONST" and step.argval in _WRITING_MODES for step in steps)
    calls = read if len(opens) > written and not open_is_data else read - {"open"}
    reads_files = bool(calls & READ_FILES) or ("open" in calls and "LOAD_GLOBAL" in opens)
    has_reader = any(name.startswith("read_") for name in calls)
    may_read_files = reads_files or has_reader or bool(calls & _MAY_READ_FILES)
    return Usage(sorted(names), read, updated, imports, reads_files, may_read_files)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _only_updates(steps: Sequence[dis.Instruction], place: int) -> bool:
    """Follow the expressions that begin where a name does in the source, from the inside out."""
    if (start := _start(steps[place])) is None:
        return False
    if steps[place + 1].opname in _ATTRIBUTES and steps[place + 1].argval in _TELL_NOTHING:
        return True
    for step in steps[place + 1 : place + _LONGEST_STATEMENT]:
        if _start(step) == start and step.opname not in _PARTS_OF_A_TARGET:
            return step.opname in _STORES
    return False


def _start(step: dis.Instruction) -> tuple[int | None, int] | None:
    span = step.positions
    return None if span is None or span.col_offset is None else (span.lineno, span.col_offset)
