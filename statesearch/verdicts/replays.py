"""Making the moves of a written solution, in each way that its text can be read."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from statesearch.errors import InputError
from statesearch.model.model import model_of
from statesearch.model.move_names import list_moves, step_names
from statesearch.problem import Cost, Problem
from statesearch.result import Result, Status
from statesearch.solving.engine_choice import require_goal
from statesearch.support.text import brief, counted
from statesearch.transforms.steps import by_steps
from statesearch.verdicts.move_lists import IN_DOUBT, Reader, readings
from statesearch.verdicts.possible_states import PossibleStates
from statesearch.verdicts.remarks import Total, lines_of, split_remarks
from statesearch.verdicts.solution_files import LONGEST_FREE_TEXT, Claim

_MOST_SPARE_MOVES = 10_000
_FAR_TOO_LONG = f"there are over {_MOST_SPARE_MOVES:,} moves too many"

Search = Callable[[], Result[Any]]


class Replay(NamedTuple):
    """The legal moves of one reading, up to `line`. If they are no solution, `fault` says why."""

    names: list[str]
    line: int
    fault: str | None = None
    cost: Cost = 0
    totals: Sequence[Total] = ()


def replay(problem: Problem[Any], puzzle: Any, find_best: Search, claim: Claim) -> Replay:
    """Return the reading that is a solution, or else the one that gets furthest."""
    require_goal(model := model_of(problem))
    follow = partial(_follow, problem, puzzle, find_best, claim.line)
    plain = follow(lines_of(claim.moves, claim.line, numbered=False))
    if plain.fault in (None, _FAR_TOO_LONG):
        return plain
    known = {*PossibleStates(by_steps(model)).legal_names(), *plain.names}
    spellings, found = partial(getattr(puzzle, "spellings", lambda *_: ()), problem), list[Replay]()
    for text, totals in split_remarks(claim.moves, claim.line, known):
        found.append(follow(lines_of(text, claim.line, numbered=True))._replace(totals=totals))
        if found[-1].fault in (None, _FAR_TOO_LONG) or len(text) > LONGEST_FREE_TEXT:
            break
        readers = readings(list(lines_of(text, claim.line, numbered=True)), known, spellings)
        found += (follow(read)._replace(totals=totals) for read in readers)
    best = max(found, key=lambda r: (not r.fault, r.line, len(r.names)))
    is_in_doubt = len({each.cost for each in found if not each.fault}) > 1
    return best._replace(fault=IN_DOUBT) if is_in_doubt else best


def _follow(problem: Problem[Any], puzzle: Any, best: Search, line: int, read: Reader) -> Replay:
    model, names = model_of(problem), list[str]()
    states = PossibleStates(by_steps(model))
    translate = getattr(puzzle, "translate_moves", lambda _, lines: lines)

    def texts() -> Iterator[str]:
        nonlocal line
        for at, text in read(states) if callable(read) else read:
            line = at
            yield text

    try:
        for typed in step_names(model, translate(problem, texts())):
            if (name := states.follow(typed)) is None:
                return Replay(names, line, _rejection(typed[:40], states.legal_names(), len(names)))
            names.append(name)
            spare = len(names) - _MOST_SPARE_MOVES
            if spare > 0 and best().status is not Status.STOPPED and spare > (best().length or 0):
                return Replay(names, line, _FAR_TOO_LONG)
    except InputError as error:
        return Replay(names, line, str(error))
    if (cost := states.cost_at_goal()) is not None:
        return Replay(names, line, cost=cost)
    if not names:
        return Replay(names, line, "there are no moves (write them as solve --moves does)")
    return Replay(names, line, f"the goal is not reached after {counted(len(names), 'move')}")


def _rejection(typed: str, legal: list[str], made: int) -> str:
    """Text is surely meant as a move if it has words and numbers where a legal one has them."""
    shape, *shapes = (re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", n)) for n in (typed, *legal))
    cause = "illegal" if shape in shapes else "illegal or not understood"
    return f"move {made + 1}, {brief(typed, 40)}, is {cause} ({list_moves(legal)})"
