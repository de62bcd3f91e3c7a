"""Labelled rectangles as SVG, for a notebook."""

from collections.abc import Sequence
from html import escape
from typing import Any

from statesearch.support.text import printable

MOST_RECTANGLES = 50_000  # a notebook is slow to open with more
_WIDTH, _HEIGHT, _LARGEST_CELL = 560, 360, 48  # in pixels, as are the two below
_SMALLEST_TEXT, _SMALLEST_PIECE = 7, 7


def svg_picture(scenery: Sequence[Any], pieces: Sequence[Any]) -> str | None:
    """Return the pieces over the scenery, or None if there are none or too many.

    Each has `x`, `y`, `width`, `height`, a `label`, and a `colour` of the form `#rrggbb`.
    """
    if not 0 < len(everything := [*scenery, *pieces]) <= MOST_RECTANGLES:
        return None
    left, top = min(one.x for one in everything), min(one.y for one in everything)
    width = max(one.x - left + one.width for one in everything)
    height = max(one.y - top + one.height for one in everything)
    cell = min(_LARGEST_CELL, _WIDTH / width, _HEIGHT / height)

    def element(one: Any, is_piece: bool) -> str:
        across, down = one.width * cell, one.height * cell
        x, y = (one.x - left) * cell + across / 2, (one.y - top) * cell + down / 2
        style = 'shape-rendering="crispEdges"'  # so that the parts of a map join up
        if is_piece:
            gap = min(3, across / 10, down / 10)
            across, down = max(across - gap, _SMALLEST_PIECE), max(down - gap, _SMALLEST_PIECE)
            style = f'rx="{2 * gap:.1f}" stroke="#0004"'
        return (
            f'<rect x="{x - across / 2:.2f}" y="{y - down / 2:.2f}" width="{across:.2f}"'
            f' height="{down:.2f}" fill="{escape(one.colour)}" {style}/>'
        ) + _label(printable(one.label), one.colour, x, y, across, down)

    size = f"{width * cell + 8:.0f}", f"{height * cell + 8:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{size[0]}" height="{size[1]}"'
        f' viewBox="-4 -4 {size[0]} {size[1]}" style="max-width:100%" text-anchor="middle"'
        ' font-family="system-ui,sans-serif" font-weight="600">'
        + "".join(element(one, is_piece=False) for one in scenery)
        + "".join(element(one, is_piece=True) for one in pieces)
        + "</svg>"
    )


def ink_on(colour: str) -> str:
    """Return a dark or a light colour, whichever can be read on `colour`."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#14171c" if 0.3 * red + 0.59 * green + 0.11 * blue > 125 else "#ffffff"


def _label(text: str, colour: str, x: float, y: float, across: float, down: float) -> str:
    if not text or (size := min(20, 0.7 * down, 1.4 * across / len(text))) < _SMALLEST_TEXT:
        return ""
    return (
        f'<text x="{x:.2f}" y="{y:.2f}" dy=".35em" font-size="{size:.1f}"'
        f' fill="{ink_on(colour)}">{escape(text)}</text>'
    )
