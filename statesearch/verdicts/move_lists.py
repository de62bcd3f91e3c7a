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
Reader = Lines | Callable[[PossibleStates], Lines]


def readings(lines: list[tuple[int, str]], names: set[str], spelled: Spelling) -> Iterator[Reader]:
    """Read the lines word by word in each notation, and runs of letters one letter at a time."""
    arrows = "|[-=]{1,3}>|→" if all(re.search(r"\w", name) for name in names) else ""

    @cache
    def words(text: str) -> list[str]:
        return re.sub(_SEPARATOR + arrows, r" \1 ", text.lower()).split()

    @cache
    def spell(split: Spelling, form: str, notation: int, name: str) -> Sequence[str]:
        return split(form.format([name, *spelled(name)][notation]).lower())

    runs = [(line, " ".join(words(text))) for line, text in lines]
    for notation in range(1 + len(spelled(min(names))) if names else 0):
        for form in "{}", "move {}":
            yield partial(_names_in, lines, words, partial(spell, words, form, notation))
        # NE is one move, even where it is illegal. So is UR, in a column of such moves.
        shortest_run = 3 if not notation or (len(lines) > 1 and min(names).isalpha()) else 1
        if runs and runs[0][1].isalpha() and len(runs[0][1]) >= shortest_run:
            yield partial(_names_in, runs, list, partial(spell, list, "{}", notation))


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
