"""A state as lines for a terminal: how large its picture is drawn, and which part of it."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Generic

from statesearch.model.model import model_of
from statesearch.problem import Problem, S
from statesearch.shape import Shape
from statesearch.support.text import printable
from statesearch.views.terminal.canvas import Box, Canvas, Screen

_TALLEST_ENLARGED = 18
_WIDEST_CELL = 6


class Board(Generic[S]):
    """Draws the states of one problem, asking for its backdrop only once."""

    def __init__(self, problem: Problem[S], screen: Screen) -> None:
        model = model_of(problem)
        self._picture, self._screen = model.picture, screen
        self._backdrop = list(model.backdrop()) if model.backdrop else []
        self._first = list(self._picture(model.start)) if self._picture else []
        self._frame = [_bounds(self._backdrop)] if self._backdrop else []
        # Without colour, each colour keeps one texture from picture to picture.
        self._textures = {
            colour: number
            for number, colour in enumerate(sorted({shape.colour for shape in self._backdrop}))
        }

    def lines(self, state: S, before: S | None = None) -> list[str]:
        """Return the picture; if it is too large, the part round what moved since `before`."""
        if self._picture is None:
            return [printable(line.expandtabs()) for line in str(state).splitlines()]
        pieces = list(self._picture(state))
        if not (everything := [*self._frame, *self._first, *pieces]):
            return ["(empty)"]
        whole = _bounds(everything)
        across, down = self._scale(whole, [*self._first, *pieces])

        def place(shape: Shape) -> Box:
            left, right = _span(shape.x - whole.x, shape.width, across)
            top, bottom = _span(shape.y - whole.y, shape.height, down)
            return Box(left, top, right, bottom)

        window = full = place(whole)
        if full.width > self._screen.columns or full.height > self._screen.rows:
            still = set() if before is None else set(self._picture(before))
            moved = [piece for piece in pieces if piece not in still] or pieces or [whole]
            window = self._window(full, place(_bounds(moved)), place(moved[0]))
        canvas = Canvas(window, self._screen, self._textures)
        for index, shape in enumerate(self._backdrop):
            is_ground = index == 0 and 2 * shape.width * shape.height > whole.width * whole.height
            canvas.add_scenery(
                shape, place(shape), ground_cell=(across, down) if is_ground else None
            )
        for shape in pieces:
            canvas.add_piece(shape, place(shape))
        if window == full:
            return canvas.lines()
        columns = _range(window.left, window.right, full.width, across)
        rows = _range(window.top, window.bottom, full.height, down)
        return [*canvas.lines(), f"(x {columns}, y {rows})"]

    def _scale(self, whole: Shape, pieces: Sequence[Shape]) -> tuple[float, int]:
        """Return the characters and the lines per cell."""
        room = self._screen.columns / whole.width
        narrowest = min((piece.width for piece in pieces), default=1)
        if narrowest < 2:
            for zoom in 3, 2:
                fits = whole.height * zoom <= min(self._screen.rows, _TALLEST_ENLARGED)
                if fits and 2 * zoom <= room:
                    return 2 * zoom, zoom
        labels = [ceil((len(p.label) + 2) / p.width) for p in pieces if len(p.label) > 1]
        wanted = min(max([2, *labels]), _WIDEST_CELL)
        least = wanted if narrowest < 2 else 2 / narrowest
        return max(least, min(wanted, room)), 1

    def _window(self, full: Box, moved: Box, first: Box) -> Box:
        width = min(full.width, self._screen.columns)
        height = min(full.height, max(1, self._screen.rows - 1))
        focus = moved if moved.width <= width and moved.height <= height else first
        left = min(max(0, (focus.left + focus.right - width) // 2), full.width - width)
        top = min(max(0, (focus.top + focus.bottom - height) // 2), full.height - height)
        return Box(left, top, left + width, top + height)


def _bounds(shapes: Sequence[Shape]) -> Shape:
    x, y = min(shape.x for shape in shapes), min(shape.y for shape in shapes)
    width = max(shape.x - x + shape.width for shape in shapes)
    return Shape(x=x, y=y, width=width, height=max(shape.y - y + shape.height for shape in shapes))


def _span(start: float, size: float, scale: float) -> tuple[int, int]:
    """Return the nearest whole characters, and at least one."""
    first, end = floor(start * scale + 0.5), floor((start + size) * scale + 0.5)
    if first < end:
        return first, end
    middle = floor((start + size / 2) * scale)
    return middle, middle + 1


def _range(first: int, end: int, size: int, scale: float) -> str:
    return f"{floor(first / scale)} to {ceil(end / scale) - 1} of {round(size / scale)}"
