"""Reading and writing stacks: one a line, top first."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

import statesearch
from statesearch_pancake.encoding import MOST_PANCAKES, stack_of

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,6})?", re.ASCII | re.IGNORECASE)
_MOST_SHOWN = 30


def read_stacks(source: statesearch.Source, pancakes: int | None) -> list[tuple[bytes, list[str]]]:
    """Return every stack in `source`, with its sizes as written, smallest first.

    Each must have so many `pancakes`, if that is given.
    """
    stacks = []
    for case, tokens in enumerate(source.lines(), 1):
        tokens.case = case
        stack, labels = _read_stack(tokens)
        if pancakes not in (None, len(stack)):
            raise tokens.error(f"expected a stack of {pancakes}, found {len(stack)} (drop --size)")
        stacks.append((stack, labels))
    if not stacks:
        raise source.error("there is no stack (give one a line, top first, such as 3 1 2)")
    return stacks


def write_stacks(stacks: Iterable[bytes]) -> str:
    """Return text that `read_stacks` turns back into `stacks`."""
    return "".join(" ".join(str(size + 1) for size in stack) + "\n" for stack in stacks)


def _read_stack(tokens: statesearch.Tokens) -> tuple[bytes, list[str]]:
    sizes: list[Decimal] = []
    labels: dict[Decimal, str] = {}
    while not (sizes and tokens.at_end):
        word = tokens.word("the size of a pancake")
        shown = word if len(word) <= _MOST_SHOWN else word[:_MOST_SHOWN] + "..."
        if not _NUMBER.fullmatch(word):
            raise tokens.error(f"expected a number for the size of a pancake, found {shown!r}")
        if (size := Decimal(word)) in sizes:
            raise tokens.error(
                f"pancakes {sizes.index(size) + 1} and {len(sizes) + 1} both have the size"
                f" {shown} (sizes must be distinct)"
            )
        if len(sizes) == MOST_PANCAKES:
            raise tokens.error(f"a stack has at most {MOST_PANCAKES} pancakes (give one a line)")
        sizes.append(size)
        labels[size] = shown
    return stack_of(sizes), [labels[size] for size in sorted(sizes)]
