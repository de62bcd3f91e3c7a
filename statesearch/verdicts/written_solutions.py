"""Whether a written solution is legal, and shortest."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from statesearch.cases.setup import Setup
from statesearch.cases.watcher import Watcher
from statesearch.claims.allowance import Allowance
from statesearch.claims.claim import RefutedError
from statesearch.costs.arithmetic import format_cost, is_cheaper, is_equal, overestimates, reaches
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.inputs.tokens import MAX_CASES
from statesearch.limits import Limits
from statesearch.model.model import model_of
from statesearch.model.move_names import find_move, list_moves, step_names
from statesearch.problem import Cost, Problem
from statesearch.result import Reason, Result, Status
from statesearch.solving.engine_choice import require_goal
from statesearch.solving.solve import solve
from statesearch.support.text import brief, counted
from statesearch.transforms.steps import by_steps
from statesearch.verdicts.possible_states import PossibleStates
from statesearch.views.reports import describe_stop, describe_unproved

_DIGITS = "[0-9]{0,100000}"  # reading many more would take minutes
_COST = re.compile(
    rf"\?|-?[0-9]{_DIGITS}(/0{{0,99}}[1-9]{_DIGITS}|(\.{_DIGITS})?([eE][-+]?[0-9]{{1,4}})?)"
)
_COST_LINE = re.compile(rf"^[^\S\n]*+((?>{_COST.pattern}))[^\S\n]*+$", re.MULTILINE)
_NUMBERING = re.compile(r"^(?:step|move)? ?[0-9]{1,9}(?:[:)]|\.\s)\s*", re.IGNORECASE)
_TOTAL = re.compile(r"\b([0-9]{1,9}) (moves|pushes)\b,?")

Translate = Callable[[Problem[Any], Iterable[str]], Iterable[str]]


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


def verify_cases(
    setup: Setup, source: Source, solution: Source, limits: Limits, watch: Watcher
) -> Iterator[Verdict]:
    """Judge a solution file: one verdict per case, and one more if it has too many or too few.

    Each explanation names its case, and the place in the file of any fault.
    """
    problems, read_parts = setup.read(source), setup.method("read_solutions")
    parts = read_parts(solution) if read_parts else None
    claims = (
        read_claims(solution) if parts is None else [Claim(p.line, None, p.text) for p in parts]
    )
    if parts is not None:
        pass
    elif len(claims) > len(problems):
        claims = _with_numbers_as_moves(problems, claims)
        if len(problems) == 1:
            claims = _with_cost_last(claims)
    elif len(claims) == 1 < len(problems) and not claims[0].cost and model_of(problems[0]).steps:
        claims = _one_per_line(claims[0], len(problems))
    find_best = partial(solve, path=False, limits=limits, registry=setup.registry)
    translate, allowance = setup.method("translate_moves"), Allowance()
    for case, (problem, claim) in enumerate(zip(problems, claims, strict=False), 1):
        with watch(f"case {case}") as on_progress, allowance.shared():
            best = partial(find_best, problem, on_progress=on_progress)
            verdict = verify(problem, claim, best, translate, setup.method("totals"))
        where = "" if verdict.line is None else f"{solution.name}:{verdict.line}: "
        yield verdict._replace(explanation=f"{where}case {case}: {verdict.explanation}")
    if len(claims) != len(problems):
        answers, cases = counted(len(claims), "answer"), counted(len(problems), "case")
        yield Verdict("wrong", f"{solution.name}: it has {answers}, for {cases}")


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


def _one_per_line(claim: Claim, cases: int) -> list[Claim]:
    """Read a file without costs as whole solutions, if it has exactly one line for each case."""
    lines = list(islice(claim.numbered_moves(), cases + 1))
    return [Claim(line, None, text) for line, text in lines] if len(lines) == cases else [claim]


def _with_cost_last(claims: list[Claim]) -> list[Claim]:
    """Read moves, and then a cost with none, as one solution."""
    if len(claims) == 2 and claims[0].cost is None and not claims[1].moves.strip():
        return [claims[0]._replace(cost=claims[1].cost)]
    return claims


def _with_numbers_as_moves(problems: list[Problem[Any]], claims: list[Claim]) -> list[Claim]:
    """Rejoin the claims that were split at a move whose name, being a number, looks like a cost."""
    joined, rest = [], deque(claims)
    for problem in problems:
        if not rest:
            break
        piece = claim = rest.popleft()
        states, texts = PossibleStates(model_of(problem)), [claim.moves]
        while (
            rest
            and claim.cost not in ("?", "-1")
            and all(states.follow(name) for _, name in piece.numbered_moves())
            and not _is_complete(states, claim)
            and states.follow(number := rest[0].cost or "")
        ):
            piece = rest.popleft()
            texts += number, piece.moves
        joined.append(claim._replace(moves="".join(texts)))
    return [*joined, *rest]


def _is_complete(states: PossibleStates, claim: Claim) -> bool:
    cost = states.cost_at_goal()
    return cost is not None and (claim.cost is None or _is_written_as(cost, claim.cost))


def verify(
    problem: Problem[Any],
    claim: Claim,
    find_best: Callable[[], Result[Any]],
    translate: Translate | None = None,
    totals: Callable[[Problem[Any], list[str]], Mapping[str, int]] | None = None,
) -> Verdict:
    """Judge a claim. `find_best` is called for the least cost only if the moves are legal."""
    if claim.cost == "?":
        return Verdict("wrong", "no answer is given", claim.line)
    if claim.cost == "-1":
        return _verify_unsolvable(claim, find_best)
    stated = [(noun, int(n)) for n, noun in _TOTAL.findall(claim.moves)] if totals else []
    names: list[str] = []
    moves = _TOTAL.sub("", claim.moves) if totals else claim.moves
    cost = _play(problem, claim._replace(moves=moves), translate, names)
    if isinstance(cost, Verdict):
        return cost
    true = {"moves": len(names), **(totals(problem, names) if totals else {})}
    for noun, number in stated:
        if true.get(noun) != number:
            return Verdict("wrong", f"there are not {number} {noun}, as claimed", claim.line)
    if claim.cost is not None and not _is_right_to_its_digits(cost, claim.cost):
        message = f"the moves cost {format_cost(cost)}, not {claim.cost:.40} as claimed"
        return Verdict("wrong", message, claim.line)
    try:
        best = find_best()
    except RefutedError as error:
        message = f"legal, at cost {format_cost(cost)}, but the search says that {error}"
        return Verdict("wrong", message, claim.line)
    is_refuted = best.reason is Reason.REFUTED
    if best.status is Status.UNSOLVABLE or is_refuted or overestimates(best.lower_bound, cost):
        return Verdict("wrong", _describe_contradiction(cost, best), claim.line)
    if best.cost is not None and is_cheaper(best.cost, cost):
        return Verdict(
            "wrong",
            f"legal, but too long by {format_cost(cost - best.cost)}: it costs"
            f" {format_cost(cost)}, and the least is {format_cost(best.cost)}",
            claim.line,
        )
    if not best.optimal and not reaches(best.lower_bound, cost):
        why = describe_stop(best) if best.status is Status.STOPPED else describe_unproved(best)
        return Verdict("unproved", f"legal, but not proved shortest: {why}")
    return Verdict("right", f"legal and shortest, at cost {format_cost(cost)}")


def _describe_contradiction(cost: Cost, best: Result[Any]) -> str:
    """Say that legal moves do what a search has proved impossible."""
    proved = "there is no solution"
    if best.reason is Reason.REFUTED:
        proved = "it was misled"
    elif best.status is not Status.UNSOLVABLE:
        proved = f"any solution costs at least {format_cost(best.lower_bound)}"
    return (
        f"legal, at cost {format_cost(cost)}, but the search says that {proved}: the puzzle has"
        " a fault, perhaps in solvable or its heuristic (run statesearch check)"
    )


def _verify_unsolvable(claim: Claim, find_best: Callable[[], Result[Any]]) -> Verdict:
    if claim.moves.strip():
        return Verdict("wrong", "moves follow a claim that there is no solution", claim.line)
    best = find_best()
    if best.cost is not None:
        return Verdict(
            "wrong", f"there is a solution, of cost {format_cost(best.cost)}", claim.line
        )
    if best.status is Status.STOPPED:
        return Verdict("unproved", f"not proved unsolvable: {describe_stop(best)}")
    return Verdict("right", "unsolvable, as claimed")


def _play(
    problem: Problem[Any], claim: Claim, translate: Translate | None, made: list[str]
) -> Cost | Verdict:
    """Return the cost of the claim's moves, or what is wrong with them."""
    require_goal(model := model_of(problem))
    states, line, number = PossibleStates(by_steps(model)), claim.line, 0

    def lines() -> Iterator[str]:
        nonlocal line
        for at, text in claim.numbered_moves():
            line = at
            yield text

    names = step_names(model, translate(problem, lines()) if translate else lines())
    try:
        for number, name in enumerate(names, 1):
            before = states.legal_names() if model.steps else []
            if states.follow(name) or (not translate and states.follow(_NUMBERING.sub("", name))):
                made.append(find_move(before, name) or name)
                continue
            legal = list_moves(states.legal_names())
            message = f"move {number}, {brief(name[:40], 40)}, is illegal ({legal})"
            return Verdict("wrong", message, line)
    except InputError as error:
        if not translate:
            raise
        return Verdict("wrong", str(error), line)
    if (cost := states.cost_at_goal()) is not None:
        return cost
    if number == 0:
        return Verdict("wrong", "there are no moves (write them as solve --moves does)", line)
    return Verdict("wrong", f"the goal is not reached after {counted(number, 'move')}", line)


def _is_right_to_its_digits(cost: Cost, text: str) -> bool:
    """Say whether `text` is the cost: exact, rounded, or cut short after its decimal point."""
    if (exact := _is_written_as(cost, text)) or "/" in text or cost == float("inf"):
        return exact
    written = Decimal(text)
    if (place := int(written.as_tuple().exponent)) > 0 and not written:
        return False
    # A sum of floats may fall just short of a digit, as 0.7 + 0.1 does.
    true = Fraction(f"{cost:.15g}") if isinstance(cost, float) else Fraction(cost)
    excess = (true - Fraction(written)) / Fraction(10) ** place
    return abs(excess) <= Fraction(1, 2) or ("." in text and 0 <= excess < 1)


def _is_written_as(cost: Cost, text: str) -> bool:
    if isinstance(cost, Decimal):
        return Fraction(cost) == Fraction(text)
    try:
        return is_equal(cost, float(text) if set(text) & set(".eE") else Fraction(text))
    except OverflowError:  # one is a float, and the other is beyond every float
        return False
