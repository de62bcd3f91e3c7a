"""The page on which a game is played, and positions as data for it.

A shape has the fields of a `Shape`, with a number as its `key`. Each of a position's `moves` has
its `shifts`, the pieces that it moves as they will then be, and its `spots`, where else the picture
changes. From these alone the page tells which move a drag, a click or an arrow means.
"""

from collections.abc import Hashable, Mapping
from typing import Any, Generic

import attrs

from statesearch.model.model import Model
from statesearch.problem import S
from statesearch.shape import Shape
from statesearch.support.text import printable
from statesearch.views.pages.shared.document import BOARD, document
from statesearch.views.pages.shared.pictures import Numbering, checked_shapes, pieces_of, text_of

_SCRIPTS = ("game/destinations.js", "game/dragging.js", "game/game.js")


def game_page(title: str) -> str:
    """Return the page, which asks its server for all the rest."""
    return document("play", (*BOARD, "game/game.html", "game/game.css", *_SCRIPTS), title=title)


class Scene(Generic[S]):
    """Draws the states of one problem. `outline` is what stays the same throughout a game."""

    def __init__(self, model: Model[S], goal: list[S]) -> None:
        self._picture, self._describe_move = model.picture, model.describe_move
        self._numbers: Numbering[Hashable] = Numbering()
        backdrop = checked_shapes(model.backdrop() if model.backdrop else ())
        self.outline = {
            "backdrop": list(map(_plain, backdrop)) if self._picture else None,
            "goal": self.position(goal[0], {})["picture"] if goal else None,
        }

    def position(self, state: S, successors: Mapping[str, S]) -> dict[str, Any]:
        """Return the picture of a state, or its text, and what each named move does to that."""
        pieces = self._pieces(state)
        moves = [
            {"name": name, "label": self.words(name, state, after)}
            | self._changes(pieces, self._pieces(after))
            for name, after in successors.items()
        ]
        if self._picture is None:
            return {"picture": text_of(state), "moves": moves}
        return {"picture": [self._piece(*named) for named in pieces.items()], "moves": moves}

    def words(self, name: str, state: S, after: S) -> str:
        """Return a move in the puzzle's words, or else its name."""
        return printable(str(self._describe_move(state, after)) if self._describe_move else name)

    def _pieces(self, state: S) -> dict[Hashable, Shape]:
        return pieces_of(self._picture(state), state) if self._picture else {}

    def _piece(self, name: Hashable, shape: Shape) -> dict[str, Any]:
        return _plain(shape) | {"key": self._numbers[name]}

    def _changes(self, old: dict[Hashable, Shape], new: dict[Hashable, Shape]) -> dict[str, Any]:
        shifts, spots = [], [_plain(shape) for name, shape in old.items() if name not in new]
        for name, shape in new.items():
            before = old.get(name)
            if before and (before.x, before.y) != (shape.x, shape.y):
                shifts.append(self._piece(name, shape))
            elif before != shape:
                spots.append(_plain(shape))
        return {"shifts": shifts, "spots": spots}


def _plain(shape: Shape) -> dict[str, Any]:
    return attrs.asdict(shape, recurse=False) | {"key": None, "label": printable(shape.label)}
