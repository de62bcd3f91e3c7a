"""`show`: one state, at a prompt or in a notebook."""

from html import escape
from typing import Any

from statesearch.model.model import model_of
from statesearch.problem import Problem, S
from statesearch.support.svg import svg_picture
from statesearch.views.pages.shared.pictures import checked_shapes
from statesearch.views.terminal.board import Board
from statesearch.views.terminal.canvas import Screen

_START: Any = object()  # None may be a state
_SCREEN = Screen(rows=60)


class Shown:
    """A state that prints as a board, and that a notebook displays as a picture."""

    def __init__(self, text: str, picture: str | None) -> None:
        self._text, self._picture = text, picture

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._picture or f"<pre>{escape(self._text)}</pre>"


def show(problem: Problem[S], state: S = _START) -> Shown:
    """Return `state`, or else the start, as something to print or to end a notebook's cell with.

    It is drawn by the problem's `picture`. Without one, it is the state's `str`.

    >>> from statesearch import make_problem
    >>> show(make_problem(start=(0, 0), successors=lambda cell: ()))
    (0, 0)
    """
    model, picture = model_of(problem), None
    if state is _START:
        state = model.start
    if model.picture:
        scenery = checked_shapes(model.backdrop()) if model.backdrop else ()
        picture = svg_picture([*scenery], [*checked_shapes(model.picture(state), state)])
    return Shown("\n".join(Board(model, _SCREEN).lines(state)), picture)
