"""One game as the page plays it. Nothing here searches: it only says which search it wants."""

from itertools import islice
from typing import Any, Generic, Literal

from statesearch.costs.arithmetic import format_cost
from statesearch.errors import InputError
from statesearch.model.moves import Move
from statesearch.play import remarks
from statesearch.play.game import MOST_MOVES_PLAYED, Game
from statesearch.problem import S
from statesearch.result import Status
from statesearch.support.text import brief, counted, printable
from statesearch.views.pages.game.page import Scene

MOST_MOVES_OFFERED = 1000
_MOST_MOVES_AT_ONCE = 2048


class WebGame(Generic[S]):
    """`wish` is what the player has asked of the solver. `fault` is why searching has ended."""

    def __init__(self, game: Game[S]) -> None:
        self.game = game
        goal = list(islice((game.model.goals or tuple)(), 1))
        self.scene = Scene(game.model, goal)
        self.wish: Literal["hint", "solve"] | None = None
        self.fault = "" if game.model.has_goal else remarks.NO_GOAL
        self._undone: list[Move] = []

    def move(self, name: str) -> None:
        if (move := self.game.legal_moves().get(name)) is None or self.game.is_won:
            raise InputError(f"{brief(name)} is not a legal move")
        self.game.make(move)
        self.wish, self._undone = None, []

    def undo(self, moves: int = 1) -> None:
        self._undone += islice(reversed(self.game.moves), moves)
        self.game.take_back(moves)
        self.wish = None

    def redo(self) -> None:
        if self._undone:
            self.game.make(self._undone.pop())
        self.wish = None

    def advance(self, moves: int) -> None:
        """Make some moves of the solution that is being played."""
        game, plan = self.game, self.game.known_plan
        if plan and self._moves_to_play():
            self._undone = []
            for _ in range(min(moves, _MOST_MOVES_AT_ONCE)):
                if move := game.next_move(plan):
                    game.make(move)

    def wanted_searches(self) -> list[S]:
        """Return the states from which an answer is wanted, the most urgent first."""
        game = self.game
        if self.fault:
            return []
        start = [game.model.start] if game.known_best is None else []
        here = [game.state] if game.known_plan is None and not game.is_won else []
        if self.wish:
            return here + start
        return start if game.model.undirected else start + here  # to find a dead end

    def position(self) -> dict[str, Any]:
        """Return all that the page shows of the game as it stands."""
        game, best, plan = self.game, self.game.known_best, self.game.known_plan
        moves = {} if game.is_won else game.legal_moves()
        hinted = game.next_move(plan) if plan and self.wish == "hint" else None
        count = counted(game.moves_made, "move")
        if game.model.cost:
            count += f", cost {format_cost(game.cost)}"
        successors = {n: m.successor for n, m in islice(moves.items(), MOST_MOVES_OFFERED)}
        return {
            **self.scene.position(game.state, successors),
            "count": count,
            "par": remarks.par(game, best) if best else "",
            "remark": printable(self._remark(hinted, is_stuck=not moves)),
            "hint": hinted and game.name_of(hinted),
            "wish": None if game.is_won or self.fault else self.wish,
            "movesToPlay": self._moves_to_play(),
            "isSearching": bool(self.wanted_searches()),
            "isWaiting": bool(self.wish and not (plan or self.fault or game.is_won)),
            "isWon": game.is_won,
            "canUndo": bool(game.moves),
            "canRedo": bool(self._undone),
        }

    def _moves_to_play(self) -> int:
        plan = self.game.known_plan
        if plan and self.wish == "solve" and self.game.next_move(plan):
            return plan.moves_left if plan.moves_left <= MOST_MOVES_PLAYED else 0
        return 0

    def _remark(self, hinted: Move | None, is_stuck: bool) -> str:
        game, best, plan = self.game, self.game.known_best, self.game.known_plan
        if game.is_won:
            verdict = remarks.against_best(game, best) if best else self.fault
            return f"{remarks.solved(game)} {verdict or 'Looking for a better way…'}"
        if is_stuck:
            return remarks.STUCK
        if plan is None:
            unasked = self.fault if game.is_refuted else ""
            return (self.fault or "Searching…") if self.wish else unasked
        if hinted:
            words = self.scene.words(game.name_of(hinted), game.state, hinted.successor)
            return remarks.hint(game, words, plan)
        if plan.result.status is Status.UNSOLVABLE or (self.wish and not game.next_move(plan)):
            return remarks.no_way(game, plan)
        if self._moves_to_play():
            return f"Solving: {counted(plan.moves_left, 'move')} to go"
        return remarks.too_long(plan) if self.wish else ""
