"""Reading and writing stacks: one a line, top first."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

import statesearch
from statesearch_pancake.encoding import MOST_PANCAKES, stack_of

_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,6})?", re.ASCII | re.IGNORECASE)
_MOST_SHOWN = 30
_LONGEST_SIZE = 100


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
        raise source.error("there is no case (give a stack a line, top first, such as 3 1 2)")
    return stacks


def write_stacks(stacks: Iterable[bytes]) -> str:
    """Return text that `read_stacks` turns back into `stacks`."""
    return "".join(" ".join(str(size + 1) for size in stack) + "\n" for stack in stacks)


def _read_stack(tokens: statesearch.Tokens) -> tuple[bytes, list[str]]:
    labels: dict[Decimal, str] = {}
    while not tokens.at_end:
        word = tokens.word("the size of a pancake")
        if len(word) > _LONGEST_SIZE:
            raise tokens.error(f"the size of a pancake has more than {_LONGEST_SIZE} characters")
        size, shown = _size_and_label(word)
        if size is None:
            raise tokens.error(f"expected a number for the size of a pancake, found {shown!r}")
        if size in labels:
            raise tokens.error(
                f"pancakes {list(labels).index(size) + 1} and {len(labels) + 1} both have the size"
                f" {shown} (sizes must be distinct)"
            )
        if len(labels) == MOST_PANCAKES:
            raise tokens.error(f"a stack has at most {MOST_PANCAKES} pancakes (give one a line)")
        labels[size] = shown
    return stack_of(list(labels)), [labels[size] for size in sorted(labels)]


@lru_cache(maxsize=1024)  # so that stacks share their labels
def _size_and_label(word: str) -> tuple[Decimal | None, str]:
    shown = word if len(word) <= _MOST_SHOWN else word[:_MOST_SHOWN] + "..."
    return Decimal(word) if _NUMBER.fullmatch(word) else None, shown
