"""Discs on pegs that stand on a base."""

from collections.abc import Iterator, Sequence
from colorsys import hls_to_rgb
from functools import lru_cache

from bundled_hanoi.encoding import Encoding
from statesearch import Shape

_PEG_WIDTH = 0.6


def discs(encoding: Encoding, position: int) -> list[Shape]:
    """Return the discs, largest first."""
    count, heights, shapes = encoding.discs, [0] * encoding.pegs, []
    for disc in reversed(range(count)):
        peg = position >> disc * encoding.width & encoding.field
        shapes.append(_disc(count, disc, peg, heights[peg]))
        heights[peg] += 1
    return shapes


def stand(count: int, peg_names: Sequence[str]) -> Iterator[Shape]:
    """Give the pegs for so many discs, each on a length of base that bears its name."""
    span = _span(count)
    for peg, name in enumerate(peg_names):
        x = (peg + 0.5) * span - _PEG_WIDTH / 2
        yield Shape(x=x, y=0, width=_PEG_WIDTH, height=count + 1, colour="grey")
        yield Shape(x=peg * span, y=count + 1, width=span, label=name, colour="brown")


def _span(count: int) -> int:
    return count + 2


@lru_cache(maxsize=4096)  # a long solution puts the same discs in the same places again and again
def _disc(count: int, disc: int, peg: int, height: int) -> Shape:
    width = disc + 2
    rainbow = hls_to_rgb(0.76 * disc / max(count - 1, 1), 0.6, 0.66)
    return Shape(
        x=(peg + 0.5) * _span(count) - width / 2,
        y=count - height,
        width=width,
        key=disc,
        label=str(disc + 1),
        colour="#" + bytes(round(255 * part) for part in rainbow).hex(),
        motion="lift",
    )
