"""Splitting lines that hold several moves, by the spellings of the moves that are legal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from statesearch.errors import InputError
from statesearch.verdicts.possible_states import PossibleStates

IN_DOUBT = "the moves can be read in two ways (write them as solve --moves does)"
_GAP = r"""(?<![^\s,;([])'([^']++)'|[,;"()[\]]++|\.$"""  # quotes, but not the primes of R' U'

Lines = Iterable[tuple[int, str]]  # texts, each with the number of its line
Spelling = Callable[[str], Sequence[str]]


def readings(
    lines: list[tuple[int, str]], names: set[str], spellings: Spelling
) -> Iterator[Callable[[PossibleStates], Lines]]:
    """Read the lines word by word in each notation, and a lone word also letter by letter."""
    gap = _GAP + "|[-=]{1,3}>|→" if all(re.search(r"\w", name) for name in names) else _GAP
    words = cache(lambda text: re.sub(gap, r" \1 ", text.lower()).split())
    spell = cache(lambda split, notation, name: split([name, *spellings(name)][notation].lower()))
    word_lines = [(line, words(text)) for line, text in lines]
    run = word_lines[0][1][0] if [len(each) for _, each in word_lines] == [1] else ""
    for notation in range(1 + len(spellings(min(names))) if names else 0):
        yield partial(_names_in, word_lines, partial(spell, words, notation))
        if run.isalpha() and (notation or len(run) > 2):  # NE is one move, even where it is illegal
            yield partial(_names_in, [(lines[0][0], list(run))], partial(spell, list, notation))


def _names_in(lines: list[tuple[int, list[str]]], spell: Spelling, states: PossibleStates) -> Lines:
    """Give the names spelled, and other words as they are. The caller moves `states` on."""
    for line, parts in lines:
        start = 0
        while start < len(parts):
            legal = {name: spell(name) for name in states.legal_names()}
            fitting = [n for n, own in legal.items() if own == parts[start : start + len(own)]]
            if len(fitting) > 1 or not all(legal.values()):
                raise InputError(IN_DOUBT)
            end = start + min((len(legal[name]) for name in fitting or legal), default=1)
            yield line, fitting[0] if fitting else " ".join(parts[start:end])
            start = end
