"""The ways to divide a solution file into its cases."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from statesearch.inputs.source import Source
from statesearch.inputs.tokens import MAX_CASES, too_many_cases
from statesearch.verdicts.remarks import CASE, TOTAL

LONGEST_FREE_TEXT = 1 << 20  # a longer text must have one move per line, below its cost
_DIGITS = "[0-9]{0,100000}"  # reading many more would take minutes
_COST = rf"\?|-?[0-9]{_DIGITS}(/0{{0,99}}[1-9]{_DIGITS}|(\.{_DIGITS})?([eE][-+]?[0-9]{{1,4}})?)"
_NO_SOLUTION = r"(?:no solution(?: found| exists)?|unsolvable|impossible)[.!]?"
_COST_LINE = rf'[^\S\n]*+"?(?:(?P<cost>(?>{_COST}))|{_NO_SOLUTION})"?[,;]*+[^\S\n]*+$'
_MARKERS = (
    rf'\n(?="?(?:{CASE}|solution:))',
    r"\n[^\w\n]*+\n\s*+",  # blank lines
    rf"\n(?:[\s,;\"]{{0,9}}+{TOTAL})++",
    r"\A",
    r"\n\s*+",
)


class Claim(NamedTuple):
    """One case of a solution file: the text of its moves, from `line` on, and its stated cost."""

    line: int
    cost: str | None
    moves: str

    def with_cost(self) -> "Claim":
        """Take as the cost a number that is alone on the first line, or else on the last."""
        if found := re.match(rf"(?im)(?:{CASE}|solution:$)?\n?{_COST_LINE}", self.moves):
            line, moves = self.line + found[0].count("\n"), self.moves[found.end() :]
            return Claim(line, found["cost"] or "-1", moves)
        moves, _, last = self.moves.rstrip().rpartition("\n")
        found = re.match(_COST_LINE, last)
        return Claim(self.line, found["cost"] or "-1", moves) if found else self


def closest_layouts(source: Source, cases: int, chosen: int) -> list[list[Claim]]:
    """Return the divisions that come nearest to a claim for every case, or for every chosen one."""
    by_costs = _divided(source.text, rf"\n{_COST_LINE}")
    if len(by_costs) > MAX_CASES and cases > 1:
        raise source.error(too_many_cases(), line=by_costs[MAX_CASES].line)
    markers = _MARKERS if cases > 1 and len(source.text) <= LONGEST_FREE_TEXT else [r"\A"]
    found = [by_costs, list(_with_numbers_as_moves(iter(by_costs)))]
    found += (_divided(source.text, marker) for marker in markers)
    misses = {tuple(each): min(abs(len(each) - n) for n in (cases, chosen)) for each in found}
    return [list(claims) for claims, miss in misses.items() if miss == min(misses.values())]


def _divided(text: str, marker: str) -> list[Claim]:
    """Cut the text before each marker if it begins with one, and otherwise after each."""
    line = text.count("\n", 0, len(text) - len(text.lstrip()))
    text = "\n" + text.strip()
    found = list(islice(re.finditer(f"(?im){marker}", text), MAX_CASES + 1))
    cuts = [each.end() if found[0].start() else each.start() for each in found]
    claims = []
    for start, end in pairwise([0, *cuts, len(text)]):
        if moves := text[start:end].lstrip():
            claims.append(Claim(line + text.count("\n", start, end - len(moves)), None, moves))
        line += text.count("\n", start, end)
    return claims


def _with_numbers_as_moves(claims: Iterator[Claim]) -> Iterator[Claim]:
    """Take a cost with no moves to count the numbers below it, which are the names of moves."""
    for claim in claims:
        count = int(claim.moves) if re.fullmatch("[0-9]{1,9}", claim.moves) else 0
        yield claim._replace(moves="\n".join(c.moves for c in [claim, *islice(claims, count)]))
