"""Whether a written solution is legal, and shortest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, Literal, NamedTuple

from statesearch.abilities import Abilities
from statesearch.costs import Cost, format_cost, is_equal, is_less
from statesearch.paths import find_move, legal_moves, list_moves
from statesearch.plugin.source import MAX_CASES, Source
from statesearch.problem import Problem
from statesearch.result import Result, Status, describe_stop
from statesearch.text import brief, counted

_COST = re.compile(
    r"\?|-?[0-9]{1,4000}(/0{0,99}[1-9][0-9]{0,3999}|(\.[0-9]{0,99})?([eE][-+]?[0-9]{1,3})?)"
)
_COST_LINE = re.compile(rf"^[^\S\n]*+((?>{_COST.pattern}))[^\S\n]*+$", re.MULTILINE)
_LONGEST_TYPED_MOVE = 10_000


class Claim(NamedTuple):
    """One case of a solution file: its cost as written, on `line`, and the text that follows."""

    line: int
    cost: str | None
    moves: str

    def numbered_moves(self) -> Iterator[tuple[int, str]]:
        for line in Source(text=self.moves).lines():
            yield self.line + line.line - 1, line.text.strip()


class Verdict(NamedTuple):
    """`line` is that of the solution file which a fault is on."""

    outcome: Literal["right", "wrong", "unproved"]
    explanation: str
    line: int | None = None


def read_claims(source: Source) -> list[Claim]:
    """Split the output of `solve --moves` into cases. The first may lack its cost."""
    text, claims = source.text, []
    line, start, cost = 1, 0, None
    for match in chain(_COST_LINE.finditer(text), [None]):
        moves = text[start : match.start() if match else len(text)]
        if cost is not None or moves.strip():
            claims.append(Claim(line, cost, moves))
        if len(claims) > MAX_CASES:
            cause = f"there are more than {MAX_CASES:,} cases (split the file)"
            raise source.error(cause, line=line)
        if match:
            line, start, cost = line + moves.count("\n"), match.end(), match[1]
    return claims


def verify(problem: Problem[Any], claim: Claim, solve: Callable[[], Result[Any]]) -> Verdict:
    """Judge a claim. `solve` is called for the least cost only if the moves are legal."""
    if claim.cost == "?":
        return Verdict("wrong", "no answer is given", claim.line)
    if claim.cost == "-1":
        return _verify_unsolvable(claim, solve)
    cost = _play(problem, claim)
    if isinstance(cost, Verdict):
        return cost
    if claim.cost is not None and not _is_written_as(cost, claim.cost):
        message = f"the moves cost {format_cost(cost)}, not {claim.cost:.40} as claimed"
        return Verdict("wrong", message, claim.line)
    best = solve()
    if best.cost is not None and is_less(best.cost, cost):
        return Verdict(
            "wrong",
            f"legal, but too long by {format_cost(cost - best.cost)}: it costs"
            f" {format_cost(cost)}, and the least is {format_cost(best.cost)}",
            claim.line,
        )
    if best.status is Status.STOPPED and is_less(best.lower_bound, cost):
        return Verdict("unproved", f"legal, but not proved shortest: {describe_stop(best)}")
    return Verdict("right", f"legal and shortest, at cost {format_cost(cost)}")


def _verify_unsolvable(claim: Claim, solve: Callable[[], Result[Any]]) -> Verdict:
    if claim.moves.strip():
        return Verdict("wrong", "moves follow a claim that there is no solution", claim.line)
    best = solve()
    if best.cost is not None:
        return Verdict(
            "wrong", f"there is a solution, of cost {format_cost(best.cost)}", claim.line
        )
    if best.status is Status.STOPPED:
        return Verdict("unproved", f"not proved unsolvable: {describe_stop(best)}")
    return Verdict("right", "unsolvable, as claimed")


def _play(problem: Problem[Any], claim: Claim) -> Cost | Verdict:
    """Return the cost of the claim's moves, or what is wrong with them."""
    abilities = Abilities(problem)
    state, line, number = problem.start, claim.line, 0
    cost: Cost = 0
    for number, (line, name) in enumerate(claim.numbered_moves(), 1):
        moves = legal_moves(problem, abilities, state)
        found = (
            find_move(moves, name) if name in moves or len(name) <= _LONGEST_TYPED_MOVE else None
        )
        if found is None:
            message = f"move {number}, {brief(name[:40], 40)}, is illegal ({list_moves(moves)})"
            return Verdict("wrong", message, line)
        cost += abilities.cost(state, moves[found]) if abilities.cost else 1
        state = moves[found]
    if problem.is_goal(state):
        return cost
    if number == 0:
        return Verdict("wrong", "there are no moves (write them as solve --moves does)", line)
    return Verdict("wrong", f"the goal is not reached after {counted(number, 'move')}", line)


def _is_written_as(cost: Cost, text: str) -> bool:
    try:
        return is_equal(cost, float(text) if set(text) & set(".eE") else Fraction(text))
    except OverflowError:  # one is a float, and the other is beyond every float
        return False
