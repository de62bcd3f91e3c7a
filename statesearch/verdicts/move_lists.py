"""Splitting lines that hold several moves, by the spellings of the moves that are legal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from statesearch.errors import InputError
from statesearch.verdicts.possible_states import PossibleStates

IN_DOUBT = "the moves can be read in two ways (write them as solve --moves does)"
_QUOTED = r"(?<![^\s,;([])'([^']++)'"  # but not the primes of R' U'
_SEPARATOR = rf'{_QUOTED}|[,;"()[\]]++|\.$|(?<!\S)[0-9]++\. (?=[a-z])'  # the last is numbering

Lines = Iterable[tuple[int, str]]  # texts, each with the number of its line
Spelling = Callable[[str], Sequence[str]]
Reader = Callable[[PossibleStates], Lines]


def readings(lines: list[tuple[int, str]], names: set[str], spelled: Spelling) -> Iterator[Reader]:
    """Read the lines word by word in each notation, and a lone word also letter by letter."""
    arrows = "|[-=]{1,3}>|→" if all(re.search(r"\w", name) for name in names) else ""

    @cache
    def words(text: str) -> list[str]:
        return re.sub(_SEPARATOR + arrows, r" \1 ", text.lower()).split()

    @cache
    def spell(split: Spelling, notation: int, name: str) -> Sequence[str]:
        return split([name, *spelled(name)][notation].lower())

    run = words(lines[0][1]) if len(lines) == 1 else []
    for notation in range(1 + len(spelled(min(names))) if names else 0):
        yield partial(_names_in, lines, words, partial(spell, words, notation))
        shortest_run = 1 if notation else 3  # NE is one move, even where it is illegal
        if len(run) == 1 and run[0].isalpha() and len(run[0]) >= shortest_run:
            yield partial(_names_in, [(lines[0][0], run[0])], list, partial(spell, list, notation))


def _names_in(lines: Lines, split: Spelling, spell: Spelling, states: PossibleStates) -> Lines:
    """Give the names spelled, and other words as they are. The caller moves `states` on."""
    for line, text in lines:
        parts, start = split(text), 0
        while start < len(parts):
            legal = {name: spell(name) for name in states.legal_names()}
            fitting = [n for n, own in legal.items() if own == parts[start : start + len(own)]]
            if len(fitting) > 1 or not all(legal.values()):
                raise InputError(IN_DOUBT)
            end = start + min((len(legal[name]) for name in fitting or legal), default=1)
            yield line, fitting[0] if fitting else " ".join(parts[start:end])
            start = end
