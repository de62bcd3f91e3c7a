"""What a game answers to each line that its player types."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, NamedTuple

from statesearch.costs import format_cost, is_less
from statesearch.paths import find_move, list_moves, name_move
from statesearch.problem import S
from statesearch.result import Status, describe_reason, describe_stop
from statesearch.studies.game import Game, Plan
from statesearch.text import brief, counted, printable
from statesearch.views.terminal import Board

MOST_MOVES_DRAWN = 40
MOST_MOVES_PLAYED = 2**20


class Reply(NamedTuple):
    """Lines that are safe for a terminal. A frame may be drawn over the frame before it."""

    lines: list[str]
    is_frame: bool = False


def _say(text: str) -> Reply:
    return Reply([printable(text)])


class Dialogue(Generic[S]):
    """A legal move's name comes before a command's; a leading `/` gets the command."""

    def __init__(self, game: Game[S], board: Board[S]) -> None:
        self.is_over = False
        self._game, self._board = game, board
        self._commands: dict[str, Callable[[], Iterator[Reply]]] = {
            "hint": self._hint,
            "solve": self._solve,
            "undo": self._undo,
            "restart": self._restart,
            "goal": self._goal,
            "help": self._help,
            "quit": self.leave,
        }

    def begin(self) -> Iterator[Reply]:
        if self._game.abilities.goals:
            yield from self._goal()
        yield self._position("Start:")
        yield from self._verdict() if self._game.is_won else self._help()

    def answer(self, line: str) -> Iterator[Reply]:
        if not (typed := line.strip()):
            return
        moves = self._game.legal_moves()
        if (name := find_move(moves, typed)) is not None:
            yield self._move(moves[name])
            if self._game.is_won:
                yield from self._verdict()
            elif not self._game.legal_moves():
                yield _say("No move is legal from here: undo or restart.")
        elif command := self._commands.get(typed.lstrip("/").lower()):
            yield from command()
        else:
            yield _say(f"{brief(typed)} is not a legal move; {list_moves(moves)}")

    def leave(self) -> Iterator[Reply]:
        self.is_over = True
        yield _say(f"Left unsolved after {counted(self._game.moves_made, 'move')}.")

    def _help(self) -> Iterator[Reply]:
        moves = self._game.legal_moves()
        *others, last = (
            name if find_move(moves, name) is None else f"/{name}" for name in self._commands
        )
        yield _say(f"Type a move, or {', '.join(others)} or {last}.")
        listed = list_moves(moves)
        yield _say(listed[0].upper() + listed[1:])

    def _goal(self) -> Iterator[Reply]:
        goals = list(islice((self._game.abilities.goals or tuple)(), 2))
        if goals:
            title = "Goal:" if len(goals) == 1 else "One of the goals:"
            yield Reply([title, *self._board.lines(goals[0]), ""])
        else:
            yield _say("This puzzle lists no goal to show.")

    def _undo(self) -> Iterator[Reply]:
        game, before = self._game, self._game.state
        if game.moves_made:
            game.take_back(1)
            yield self._position(
                f"Took back {name_move(game.abilities, game.state, before)}", before
            )
        else:
            yield _say("There is no move to undo.")

    def _restart(self) -> Iterator[Reply]:
        self._game.take_back(self._game.moves_made)
        yield self._position("Start:")

    def _hint(self) -> Iterator[Reply]:
        game, plan = self._game, self._game.plan()
        if plan.ahead:
            name = name_move(game.abilities, game.state, plan.ahead[0])
            doubt = "" if plan.result.optimal else ", not proved the best way"
            yield _say(f"Hint: {name} ({counted(plan.moves_left, 'move')} to go{doubt})")
        else:
            yield self._no_way(plan)

    def _solve(self) -> Iterator[Reply]:
        game, plan = self._game, self._game.plan()
        moves = plan.moves_left
        if not plan.ahead:
            yield self._no_way(plan)
        elif moves > MOST_MOVES_PLAYED:
            yield _say(
                f"The {moves:,} moves to go are more than the {MOST_MOVES_PLAYED:,} that can be"
                " played out (statesearch solve --moves lists them)."
            )
        else:
            while plan.ahead:
                if moves <= MOST_MOVES_DRAWN:
                    yield self._move(plan.ahead[0])._replace(is_frame=True)
                else:
                    game.move_to(plan.ahead[0])
            if moves > MOST_MOVES_DRAWN:
                yield self._position(f"After {moves:,} more moves:", game.history[-2])
            yield from self._verdict()

    def _no_way(self, plan: Plan[S]) -> Reply:
        if plan.result.status is Status.STOPPED:
            return _say(f"No way on was found: {describe_stop(plan.result)}.")
        if self._game.state == self._game.problem.start or self._game.abilities.undirected:
            return _say("This puzzle has no solution.")
        return _say("This is a dead end: no goal can be reached from here. Try undo or restart.")

    def _move(self, successor: S) -> Reply:
        game, before = self._game, self._game.state
        game.move_to(successor)
        title = f"Move {game.moves_made:,}: {name_move(game.abilities, before, successor)}"
        if game.abilities.cost:
            title += f" (cost so far {format_cost(game.cost)})"
        return self._position(title, before)

    def _position(self, title: str, before: S | None = None) -> Reply:
        return Reply([printable(title), *self._board.lines(self._game.state, before), ""])

    def _verdict(self) -> Iterator[Reply]:
        game, self.is_over = self._game, True
        cost, weighted = game.cost, game.abilities.cost is not None
        least = "the least possible cost" if weighted else "the fewest possible"
        write = format_cost if weighted else "{:,}".format
        at_cost = f", at a cost of {format_cost(cost)}" if weighted else ""
        yield _say(f"Solved in {counted(game.moves_made, 'move')}{at_cost}.")
        best = game.best()
        if best.status is Status.UNSOLVABLE:
            yield _say("Yet the search finds no solution: statesearch check may show why.")
        elif not is_less(best.lower_bound, cost):
            yield _say(f"That is {least}.")
        elif best.optimal:
            yield _say(f"{least.capitalize()} is {write(best.lower_bound)}.")
        else:
            why = f" (the search {describe_reason(best.reason)})" if best.reason else ""
            yield _say(f"The best is not known{why}; it is at least {write(best.lower_bound)}.")
