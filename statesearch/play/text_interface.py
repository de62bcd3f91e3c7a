"""What a game answers to each line that its player types."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, NamedTuple

from statesearch.costs.arithmetic import format_cost
from statesearch.model.move_names import find_move, list_moves
from statesearch.model.moves import Move
from statesearch.play import remarks
from statesearch.play.game import MOST_MOVES_PLAYED, Game
from statesearch.problem import S
from statesearch.support.text import brief, counted, printable
from statesearch.views.terminal.board import Board

MOST_MOVES_DRAWN = 40


class Reply(NamedTuple):
    """Lines that are safe for a terminal. A frame may be drawn over the frame before it."""

    lines: list[str]
    is_frame: bool = False


def _say(text: str) -> Reply:
    return Reply([printable(text)])


class TextInterface(Generic[S]):
    """A legal move's name comes before a command's; a leading `/` gets the command."""

    def __init__(self, game: Game[S], board: Board[S]) -> None:
        self.is_over = False
        self._game, self._board = game, board
        self._commands: dict[str, Callable[[], Iterator[Reply]]] = {
            "hint": self._hint if game.model.has_goal else self._no_goal,
            "solve": self._solve if game.model.has_goal else self._no_goal,
            "undo": self._undo,
            "restart": self._restart,
            "goal": self._goal,
            "help": self._help,
            "quit": self.leave,
        }

    def begin(self) -> Iterator[Reply]:
        if self._game.model.goals:
            yield from self._goal()
        yield self._position("Start:")
        yield from self._verdict() if self._game.is_won else self._help()

    def answer(self, line: str) -> Iterator[Reply]:
        if not (typed := line.strip()):
            return
        if find_move(self._game.legal_moves(), typed) is not None:
            yield from self._make([typed])
        elif command := self._commands.get(typed.lstrip("/").lower()):
            yield from command()
        else:
            yield from self._make(self._game.steps_in(typed))

    def _make(self, typed_names: list[str]) -> Iterator[Reply]:
        """Make these moves, until one is illegal or the game is won."""
        is_animated = 1 < len(typed_names) <= MOST_MOVES_DRAWN
        for typed in typed_names:
            moves = self._game.legal_moves()
            if (name := find_move(moves, typed)) is None:
                yield _say(f"{brief(typed)} is not a legal move; {list_moves(moves)}")
                return
            yield self._move(moves[name])._replace(is_frame=is_animated)
            if self._game.is_won:
                yield from self._verdict()
                return
        if not self._game.legal_moves():
            yield _say(remarks.STUCK)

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
        goals = list(islice((self._game.model.goals or tuple)(), 2))
        if goals:
            title = "Goal:" if len(goals) == 1 else "One of the goals:"
            yield Reply([title, *self._board.lines(goals[0]), ""])
        else:
            yield _say("This puzzle lists no goal to show.")

    def _undo(self) -> Iterator[Reply]:
        game, before = self._game, self._game.state
        if game.moves_made:
            move = game.moves[-1]
            game.take_back(1)
            yield self._position(f"Took back {game.name_of(move)}", before)
        else:
            yield _say("There is no move to undo.")

    def _restart(self) -> Iterator[Reply]:
        self._game.take_back(self._game.moves_made)
        yield self._position("Start:")

    def _no_goal(self) -> Iterator[Reply]:
        yield _say(remarks.NO_GOAL)

    def _hint(self) -> Iterator[Reply]:
        game, plan = self._game, self._game.plan()
        if move := game.next_move(plan):
            yield _say(remarks.hint(game, game.name_of(move), plan))
        else:
            yield _say(remarks.no_way(self._game, plan))

    def _solve(self) -> Iterator[Reply]:
        game, plan = self._game, self._game.plan()
        moves = plan.moves_left
        if not plan.ahead:
            yield _say(remarks.no_way(self._game, plan))
        elif moves > MOST_MOVES_PLAYED:
            yield _say(remarks.too_long(plan))
        else:
            if moves <= MOST_MOVES_DRAWN:
                while move := game.next_move(plan):
                    yield self._move(move)._replace(is_frame=True)
            else:
                game.play_out()
                before = game.state_after(game.moves_made - 1)
                yield self._position(f"After {moves:,} more moves:", before)
            yield from self._verdict() if game.is_won else [_say(remarks.no_way(self._game, plan))]

    def _move(self, move: Move) -> Reply:
        game, before = self._game, self._game.state
        title = f"Move {game.moves_made + 1:,}: {game.name_of(move)}"
        game.make(move)
        if game.model.cost:
            title += f" (cost so far {format_cost(game.cost)})"
        return self._position(title, before)

    def _position(self, title: str, before: S | None = None) -> Reply:
        return Reply([printable(title), *self._board.lines(self._game.state, before), ""])

    def _verdict(self) -> Iterator[Reply]:
        self.is_over = True
        yield _say(remarks.solved(self._game))
        yield _say(remarks.against_best(self._game, self._game.best()))
