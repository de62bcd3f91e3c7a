"""A path as data for the replay page: what changes at each move, rather than every picture.

`looks` lists each distinct [width, height, colour, label, motion]. `backdrop` holds three numbers
per shape: look, x, y. `steps` has a list for each state, with five numbers for each piece that
changed: piece, look, x, y, layer. A piece that left has no look. Without pictures there is only
`texts`.
"""

from collections.abc import Hashable, Iterable
from typing import Any

from statesearch.model.model import Model
from statesearch.problem import S
from statesearch.shape import Shape
from statesearch.support.text import printable
from statesearch.views.pages.shared.pictures import Numbering, checked_shapes, pieces_of, text_of

_DECIMALS = 4


def animation(model: Model[S], path: Iterable[S]) -> dict[str, Any]:
    """Return what the page needs to draw every state on `path`."""
    if model.picture is None:
        return {"texts": [text_of(state) for state in path]}
    encoder = _FrameEncoder()
    backdrop = checked_shapes(model.backdrop() if model.backdrop else ())
    places = [number for shape in backdrop for number in encoder.place(shape)]
    steps = [encoder.changes(pieces_of(model.picture(state), state)) for state in path]
    looks = [
        [round(width, _DECIMALS), round(height, _DECIMALS), colour, printable(label), motion]
        for width, height, colour, label, motion in encoder.looks
    ]
    return {"looks": looks, "backdrop": places, "steps": steps}


class _FrameEncoder:
    def __init__(self) -> None:
        self.looks: Numbering[tuple[float, float, str, str, str]] = Numbering()
        self._numbers: Numbering[Hashable] = Numbering()
        self._shown: dict[Hashable, tuple[Shape, int]] = {}

    def place(self, shape: Shape) -> tuple[int, float, float]:
        look = self.looks[shape.width, shape.height, shape.colour, shape.label, shape.motion]
        return look, round(shape.x, _DECIMALS), round(shape.y, _DECIMALS)

    def changes(self, pieces: dict[Hashable, Shape]) -> list[float | None]:
        """Return how `pieces` differ from the last ones. A piece keeps its layer if it can."""
        changes: list[float | None] = []
        before, self._shown, layer = self._shown, {}, 0
        for name, shape in pieces.items():
            old_shape, old_layer = before.pop(name, (None, 0))
            layer = max(layer + 1, old_layer)
            self._shown[name] = shape, layer
            if layer != old_layer or (shape is not old_shape and shape != old_shape):
                changes += (self._numbers[name], *self.place(shape), layer)
        for name in before:
            changes += (self._numbers[name], None, 0, 0, 0)
        return changes
