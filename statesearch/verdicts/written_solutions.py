"""Whether a written solution is legal, and shortest."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from statesearch.cases.setup import Setup, choose
from statesearch.cases.watcher import Watcher
from statesearch.claims.allowance import Allowance
from statesearch.claims.claim import RefutedError
from statesearch.costs.arithmetic import format_cost, is_cheaper, is_equal, overestimates, reaches
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.problem import Cost
from statesearch.result import Reason, Result, Status
from statesearch.solving.solve import solve
from statesearch.support.text import counted
from statesearch.verdicts.move_lists import IN_DOUBT
from statesearch.verdicts.replays import Replay, Search, replay
from statesearch.verdicts.solution_files import NO_MOVES, Claim, Layout, closest_layouts
from statesearch.views.reports import describe_stop, describe_unproved

_COSTS, _COUNTS = ("cost", "total", "length"), ("moves", "steps", "flips", "depth")
Totals = Callable[[list[str]], dict[str, int]]


class Verdict(NamedTuple):
    """`line` is that of the solution file which a fault is on."""

    outcome: Literal["right", "wrong", "unproved"]
    explanation: str
    line: int | None = None


def verify_cases(
    setup: Setup,
    source: Source,
    solution: Source,
    limits: Limits,
    watch: Watcher,
    only: Sequence[int] | None = None,
) -> Iterator[Verdict]:
    """Judge a solution file: one verdict per case, and one more if it has too many or too few."""
    in_file, allowance = setup.cases(source), Allowance()
    problems, cases = choose(in_file, only), len(in_file)
    search = partial(solve, path=False, limits=limits, registry=setup.registry)

    @cache
    def find_best(case: int) -> Result[Any]:
        with watch(f"case {case}") as on_progress, allowance.shared():
            return search(problems[case], on_progress=on_progress)

    @cache
    def play(claims: Layout) -> dict[int, tuple[Claim, Replay]]:
        numbers = range(1, cases + 1) if len(claims) == cases else problems
        return {
            case: (claim, replay(problems[case], setup.puzzle, partial(find_best, case), claim))
            for case, claim in zip(numbers, claims, strict=False)
            if case in problems
        }

    def merit(claims: Layout) -> tuple[int, bool]:
        legal = [(claim, moves) for claim, moves in play(claims).values() if not moves.fault]
        solved = sum(claim.cost not in NO_MOVES or not moves.cost for claim, moves in legal)
        return solved, solved > 0 and len(claims) == len(problems)  # this leaves no line unjudged

    if (parts := getattr(setup.puzzle, "read_solutions", lambda _: None)(solution)) is not None:
        claims = tuple(Claim(part.line, None, part.text.strip()).with_cost() for part in parts)
    else:
        claims = max(closest_layouts(solution, cases, problems.values()), key=merit)
    may_be_one = len(problems) == 1 and not any(claim.cost in NO_MOVES for claim in claims)
    for case, (claim, moves) in play(claims).items():
        is_bare_move = len(moves.names) == 1 and not (moves.fault or claim.cost or claim.case)
        if moves.fault == IN_DOUBT or (is_bare_move and may_be_one and len(claims) == cases > 1):
            raise solution.error(IN_DOUBT, line=moves.line, case=case)
    totals = setup.method("totals") or (lambda *_: {})
    for case, (claim, moves) in play(claims).items():
        verdict = verify(claim, moves, partial(find_best, case), partial(totals, problems[case]))
        heading = case - 1 if claims[0].case == 0 else case
        if cases > 1 and claim.case not in (None, heading):
            verdict = Verdict("wrong", f"the heading names case {claim.case}", claim.line)
        where = "" if verdict.line is None else f"{solution.name}:{verdict.line}: "
        yield verdict._replace(explanation=f"{where}case {case}: {verdict.explanation}")
    if len(claims) not in (len(problems), cases):
        found, wanted = counted(len(claims), "answer"), counted(len(problems), "case")
        yield Verdict("wrong", f"{solution.name}: it has {found}, for {wanted}")


def verify(claim: Claim, moves: Replay, find_best: Search, totals: Totals) -> Verdict:
    """Judge a claim. `find_best` is called for the least cost only if the moves are legal."""
    if claim.cost == "?":
        return Verdict("wrong", "no answer is given", claim.line)
    if claim.cost == "-1":
        return _verify_unsolvable(claim, find_best)
    if moves.fault:
        return Verdict("wrong", moves.fault, moves.line)
    cost, counts = moves.cost, totals(moves.names) if moves.totals else {}
    true = dict.fromkeys(_COSTS, cost) | dict.fromkeys(_COUNTS, len(moves.names)) | counts
    for line, noun, number, is_in_title in [(claim.line, "cost", claim.cost, False), *moves.totals]:
        value = true.get(noun, true.get(noun + "s", true.get(noun + "es")))
        to_check = None if noun in ("step", "steps") and number == str(len(moves.names)) else number
        if value is None and not is_in_title:
            return Verdict("wrong", f"a total of {noun} cannot be checked (remove it)", line)
        if value is not None and to_check and not _is_right_to_its_digits(value, to_check):
            is_cost = value == cost and noun in (*_COSTS, *_COUNTS)
            fact = "the moves cost" if is_cost else f"the total of {noun} is"
            message = f"{fact} {format_cost(value)}, not {number:.40} as claimed"
            return Verdict("wrong", message, line)
    try:
        best = find_best()
    except RefutedError as error:
        message = f"legal, at cost {format_cost(cost)}, but the search says that {error}"
        return Verdict("wrong", message, claim.line)
    is_refuted = best.reason is Reason.REFUTED
    if best.status is Status.UNSOLVABLE or is_refuted or overestimates(best.lower_bound, cost):
        return Verdict("wrong", _describe_contradiction(cost, best), claim.line)
    if best.cost is not None and is_cheaper(best.cost, cost):
        excess, own, least = map(format_cost, (cost - best.cost, cost, best.cost))
        message = f"legal, but too long by {excess}: it costs {own}, and the least is {least}"
        return Verdict("wrong", message, claim.line)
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


def _verify_unsolvable(claim: Claim, find_best: Search) -> Verdict:
    if claim.moves.strip():
        return Verdict("wrong", "moves follow a claim that there is no solution", claim.line)
    best = find_best()
    if best.cost is not None:
        message = f"there is a solution, of cost {format_cost(best.cost)}"
        return Verdict("wrong", message, claim.line)
    if best.status is Status.STOPPED:
        return Verdict("unproved", f"not proved unsolvable: {describe_stop(best)}")
    return Verdict("right", "unsolvable, as claimed")


def _is_right_to_its_digits(cost: Cost, text: str) -> bool:
    """Say whether `text` is the cost: exact, rounded, or cut short after its decimal point."""
    is_float = bool(set(text) & set(".eE")) and not isinstance(cost, Decimal)
    exact = is_equal(cost, float(text) if is_float else Fraction(text))
    if exact or "/" in text or cost == float("inf"):
        return exact
    written = Decimal(text)
    if (place := int(written.as_tuple().exponent)) > 0 and not written:
        return False
    # A sum of floats may fall just short of a digit, as 0.7 + 0.1 does.
    true = Fraction(f"{cost:.15g}") if isinstance(cost, float) else Fraction(cost)
    excess = (true - Fraction(written)) / Fraction(10) ** place
    return abs(excess) <= Fraction(1, 2) or ("." in text and 0 <= excess < 1)
