"""The ways to divide a solution file into its cases."""

import re
from collections.abc import Collection, Iterator
from itertools import cycle, islice, pairwise
from typing import Any, NamedTuple

from statesearch.inputs.source import Source
from statesearch.inputs.tokens import MAX_CASES, too_many_cases
from statesearch.model.model import model_of
from statesearch.problem import Problem
from statesearch.verdicts.possible_states import PossibleStates
from statesearch.verdicts.remarks import ASIDE, CASE, TOTAL

LONGEST_FREE_TEXT = 1 << 20  # a longer text must have one move per line, below its cost
_DIGITS = "[0-9]{0,100000}"  # reading many more would take minutes
_COST = rf"\?|-?[0-9]{_DIGITS}(/0{{0,99}}[1-9]{_DIGITS}|(\.{_DIGITS})?([eE][-+]?[0-9]{{1,4}})?)"
_NO_SOLUTION = r"(?:no solution(?: found| exists)?|unsolvable|impossible)[.!]?"
_COST_LINE = rf'[^\S\n]*+"?(?:(?P<cost>(?>{_COST}))|{_NO_SOLUTION})"?[,;]*+[^\S\n]*+$'
NO_MOVES = "0", "-1", "?"  # the costs that need none
_AT_COSTS, _AT_HEADINGS = rf"\n{_COST_LINE}", rf'\n(?="?(?:{CASE}|solution:))'
_AT_BLANK_LINES, _AT_TOTALS = r"\n[^\w\n]*+\n\s*+", rf'\n(?:[\s,;"]{{0,9}}+{TOTAL})++'
_NO_TOTAL = r"(?!(?=.*[0-9]).*\b(?:cost|total|length|depth|move|step|flip|push))"
_TITLE = rf"(?im)\A(\s*+)(?!{CASE}|solution:|no ){_NO_TOTAL}(?:.*:$|.++(?=\s++case #?[01]\b))"

Layout = tuple["Claim", ...]
Problems = Collection[Problem[Any]]


class Claim(NamedTuple):
    """One answer: the text of its moves, from `line` on, and the cost and case that it states."""

    line: int
    cost: str | None
    moves: str
    case: int | None = None

    def with_cost(self) -> "Claim":
        """Take as the cost a number that is alone on the first line, or else on the last."""
        if found := re.match(rf"(?im)(?:{CASE}|solution:$)?\n?{_COST_LINE}", self.moves):
            line, moves = self.line + found[0].count("\n"), self.moves[found.end() :]
            return Claim(line, found["cost"] or "-1", moves, self.case)
        moves, _, last = self.moves.rpartition("\n")
        found = re.match(_COST_LINE, last)
        return Claim(self.line, found["cost"] or "-1", moves, self.case) if found else self


def closest_layouts(source: Source, cases: int, chosen: Problems) -> list[Layout]:
    """Return the layouts that come nearest to a claim for every case, or for every chosen one."""
    layouts = []
    for pieces in _divisions(source, cases, chosen):
        layouts.append(claims := tuple(piece.with_cost() for piece in pieces))
        if any(claim.moves for claim in claims):  # then what look like costs may all be moves
            pairs = zip(pieces, claims, strict=True)
            layouts.append(tuple(new if new.cost in NO_MOVES else old for old, new in pairs))
    misses = [min(abs(len(each) - cases), abs(len(each) - len(chosen))) for each in layouts]
    return [each for each, miss in zip(layouts, misses, strict=True) if miss == min(misses)]


def _divisions(source: Source, cases: int, chosen: Problems) -> list[list[Claim]]:
    """Return each way to cut the file into answers, the likeliest first."""
    is_free = len(source.text) <= LONGEST_FREE_TEXT
    text = re.sub(ASIDE, "", source.text) if is_free else source.text
    by_costs, whole = _divided(source.text, _AT_COSTS), _divided(text, r"\A")
    if len(by_costs) > MAX_CASES and cases > 1:
        raise source.error(too_many_cases(), line=by_costs[MAX_CASES].line)
    if not is_free or cases == 1:
        return [whole, by_costs]
    text = re.sub(_TITLE, r"\1", text)
    marked = [_divided(text, at) for at in (_AT_HEADINGS, _AT_COSTS, _AT_BLANK_LINES, _AT_TOTALS)]
    divisions = [*(cut for cut in marked if len(cut) > 1), whole, by_costs, _divided(text, r"\n")]
    if len(by_costs) > len(chosen):
        divisions.append(list(islice(_divided_at_goals(source, chosen), len(chosen) + 1)))
    return divisions


def _divided(text: str, marker: str) -> list[Claim]:
    """Cut the text before each marker if it begins with one, and otherwise after each."""
    line = text.count("\n", 0, len(text) - len(text.lstrip()))
    text = "\n" + text.strip()
    found = list(islice(re.finditer(f"(?im){marker}", text), MAX_CASES + 1))
    cuts = [each.end() if found[0].start() else each.start() for each in found]
    claims = []
    for start, end in pairwise([0, *cuts, len(text)]):
        if moves := text[start:end].lstrip():
            first = line + text.count("\n", start, end - len(moves))
            heading = re.match(f'(?i)"?{CASE}', moves)
            claims.append(Claim(first, None, moves.rstrip(), int(heading[1]) if heading else None))
        line += text.count("\n", start, end)
    return claims


def _divided_at_goals(source: Source, problems: Problems) -> Iterator[Claim]:
    """Cut what solve --moves prints where each goal is reached, since moves may be numbers too."""
    lines = source.lines()
    for problem, cost in zip(cycle(problems), lines, strict=False):
        states, texts = PossibleStates(model_of(problem)), [cost.text]
        for move in () if cost.text.strip() in NO_MOVES else lines:
            texts.append(move.text)
            if not states.follow(move.text) or states.cost_at_goal() is not None:
                break
        yield Claim(cost.line, None, "\n".join(texts))
