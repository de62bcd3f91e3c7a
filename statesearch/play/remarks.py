"""What a game tells its player, in the terminal and in the browser alike."""

from typing import Any

from statesearch.costs.arithmetic import format_cost, reaches
from statesearch.play.game import MOST_MOVES_PLAYED, Game, Plan
from statesearch.result import Result, Status
from statesearch.support.text import counted
from statesearch.views.reports import describe_reason, describe_stop

STUCK = "No move is legal from here: undo or restart."
NO_GOAL = "This puzzle has no goal to search for."
_MISLED = "a false promise of the puzzle misleads the search (statesearch check may show which)"


def hint(game: Game[Any], move: str, plan: Plan[Any]) -> str:
    doubt = "" if plan.result.optimal and not game.is_refuted else ", not proved the best way"
    return f"Hint: {move} ({counted(plan.moves_left, 'move')} to go{doubt})"


def too_long(plan: Plan[Any]) -> str:
    return (
        f"The {plan.moves_left:,} moves to go are more than the {MOST_MOVES_PLAYED:,} that can be"
        " played out (statesearch solve --moves lists them)."
    )


def no_way(game: Game[Any], plan: Plan[Any]) -> str:
    """Say why the plan has no next move."""
    if plan.result.status is Status.STOPPED:
        return f"No way on was found: {describe_stop(plan.result)}."
    if plan.result.status is Status.SOLVED:
        return "The way that was found cannot be played: statesearch check may show why."
    if game.is_refuted:
        return f"No way on was found, but {_MISLED}."
    if game.is_at_start or (game.model.undirected and game.can_walk_back()):
        return f"This puzzle has no solution{_from_here(game)}."
    return "This is a dead end: no goal can be reached from here. Try undo or restart."


def solved(game: Game[Any]) -> str:
    at_cost = f", at a cost of {format_cost(game.cost)}" if game.model.cost else ""
    return f"Solved in {counted(game.moves_made, 'move')}{at_cost}."


def against_best(game: Game[Any], best: Result[Any]) -> str:
    """Compare a won game with the answer from its start."""
    least = "the least possible cost" if game.model.cost else "the fewest possible"
    least += _from_here(game)
    if best.status is Status.UNSOLVABLE:
        return "Yet the search finds no solution: statesearch check may show why."
    if game.is_refuted:
        return f"The best is not known: {_MISLED}."
    if reaches(best.lower_bound, game.cost):
        return f"That is {least}."
    if best.optimal:
        return f"{least.capitalize()} is {_bound(game, best)}."
    why = f" (the search {describe_reason(best.reason)})" if best.reason else ""
    return f"The best is not known{why}; it is at least {_bound(game, best)}."


def par(game: Game[Any], best: Result[Any]) -> str:
    """Say what there is to beat."""
    if game.is_refuted:
        return "a false promise misleads the search"
    if best.status is Status.UNSOLVABLE:
        return "no solution"
    least = "least possible cost" if game.model.cost else "fewest possible"
    return f"{least}: {'' if best.optimal else 'at least '}{_bound(game, best)}"


def _bound(game: Game[Any], best: Result[Any]) -> str:
    return format_cost(best.lower_bound) if game.model.cost else f"{best.lower_bound:,}"


def _from_here(game: Game[Any]) -> str:
    return " from this start" if len(game.model.starts) > 1 else ""
