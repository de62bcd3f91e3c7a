"""Which numbers of a file are not pancakes: a first or a last column."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import statesearch

Extra = Literal["none", "first", "last", "both"]
STACK: dict[Extra, slice] = {
    "none": slice(None),
    "first": slice(1, None),
    "last": slice(-1),
    "both": slice(1, -1),
}
COLUMNS: dict[Extra, str] = {
    "first": "the first column",
    "last": "the last column",
    "both": "the first and last columns",
}
_FIRST = {"", "id", "index", "instance", "case", "problem", "no", "number", "n", "height"}
_LAST = {"length", "optimal", "flips", "moves", "cost", "depth", "distance", "solution", "answer"}


def extra_in_header(header: str) -> Extra | None:
    """Return the columns that a header names as something other than pancakes."""
    names = header.lower().replace("_", " ").replace(",", " , ").split()
    first = names[0].strip(",.") in _FIRST
    if [name for name in names if name != ","][-1] in _LAST:
        return "both" if first else "last"
    return "first" if first and "," in names else None


def extra_in_rows(rows: Sequence[list[str]], size: int | None) -> Extra:
    """Return the extra columns that the first rows show. Raise if they leave a doubt."""
    if all(len(row) == size for row in rows) or all(map(_is_permutation, rows)):
        return "none"
    fits = [e for e in COLUMNS if all(_is_permutation(row[STACK[e]], size) for row in rows)]
    firsts = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) < 10]
    has_firsts = len(firsts) == len(rows) > 1
    is_run = has_firsts and all(after == before + 1 for before, after in pairwise(firsts))
    is_height = has_firsts and firsts == [len(row) - 1 for row in rows]
    could_be_stacks = size is None and all(len(set(row)) == len(row) for row in rows)
    if (is_run or is_height) and (numbered := [extra for extra in fits if extra != "last"]):
        if could_be_stacks:
            raise _doubt(numbered[0])
        return numbered[0]
    fits = [extra for extra in fits if all(_could_be_extra(row, extra) for row in rows)]
    if could_be_stacks and (fits or (is_run and len(rows) > 2)):
        raise _doubt(fits[0] if fits else "first")
    return "none"


def hint(row: list[str]) -> str:
    """Return advice for a row that is no stack, if it holds one beside other columns."""
    for extra, columns in COLUMNS.items():
        if _is_permutation(row[STACK[extra]]):
            return f"; to leave out {columns}, give --extra {extra}"
    return ""


def _doubt(extra: Extra) -> statesearch.InputError:
    return statesearch.InputError(
        f"{COLUMNS[extra]} may hold pancakes (give --extra none),"
        f" or instance numbers or lengths (give --extra {extra})"
    )


def _could_be_extra(row: list[str], extra: Extra) -> bool:
    """An instance number is whole. So is a length, and no stack needs two flips a pancake."""
    first, last = (re.sub(r"\.0*$", "", word) for word in (row[0], row[-1]))
    is_length = last.isdecimal() and float(last) < 2 * len(row[STACK[extra]])
    return (extra == "last" or first.isdecimal()) and (extra == "first" or is_length)


def _is_permutation(row: list[str], size: int | None = None) -> bool:
    """Say whether the row has the numbers from 0 or from 1, each once."""
    numbers = [str(number) for number in range(len(row) + 1)]
    is_tall = len(row) > 1 and size in (None, len(row))
    return is_tall and set(row) in (set(numbers[1:]), set(numbers[:-1]))
