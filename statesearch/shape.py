"""What pictures are made of."""

from __future__ import annotations

import re
from collections.abc import Hashable
from math import isfinite
from typing import Any

import attrs

from statesearch.errors import InvalidProblemError
from statesearch.support.text import brief

# Each can be told from the others, and from both a light and a dark background.
COLOURS = {
    "red": "#e0483e",
    "orange": "#f08a3c",
    "yellow": "#eec643",
    "green": "#58b368",
    "teal": "#2fa9a0",
    "blue": "#4a8fe2",
    "purple": "#9470d6",
    "pink": "#e277b1",
    "brown": "#a47551",
    "grey": "#8a919c",
    "white": "#e9ebef",
    "black": "#3d434d",
}


def _hex_colour(colour: str) -> str:
    name = str(colour).lower().replace("gray", "grey")
    if name in COLOURS or re.fullmatch("#[0-9a-f]{6}", name):
        return COLOURS.get(name, name)
    raise InvalidProblemError(
        f"the colour {brief(colour)} is neither #rrggbb nor one of {', '.join(COLOURS)}"
    )


def _motion(_: object, __: object, motion: object) -> None:
    if motion not in ("slide", "lift", "flip"):
        raise InvalidProblemError(
            f"a shape's motion must be 'slide', 'lift' or 'flip', not {brief(motion)}"
        )


def _number(_: object, field: attrs.Attribute[Any], value: Any) -> None:
    is_size = field.name in ("width", "height")
    if not (isinstance(value, int | float) and isfinite(value) and (value > 0 or not is_size)):
        wanted = "a number above 0" if is_size else "a finite number"
        raise InvalidProblemError(f"a shape's {field.name} must be {wanted}, not {brief(value)}")


@attrs.frozen(kw_only=True)
class Shape:
    """A labelled, coloured rectangle on a grid of square cells: x runs right, and y down.

    Shapes with the same `key` in two pictures are one piece, which glides between them.
    Later shapes lie over earlier ones. `colour` is a name or `#rrggbb`, and is kept as the latter.
    `motion` is how the piece travels: it can "slide" straight there, "lift" over the picture,
    or "flip" over together with the rest of a pile.
    """

    x: float = attrs.field(validator=_number)
    y: float = attrs.field(validator=_number)
    width: float = attrs.field(default=1, validator=_number)
    height: float = attrs.field(default=1, validator=_number)
    key: Hashable = None
    label: str = attrs.field(default="", converter=str)
    colour: str = attrs.field(default="blue", converter=_hex_colour)
    motion: str = attrs.field(default="slide", validator=_motion)
