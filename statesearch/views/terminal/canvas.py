"""Painting shapes in characters, with colour or without."""

from itertools import groupby
from typing import Literal, NamedTuple
from unicodedata import combining, east_asian_width

from statesearch.shape import Shape
from statesearch.support.svg import ink_on
from statesearch.support.text import printable


class Screen(NamedTuple):
    """The room for a picture, and what the terminal can show."""

    columns: int = 80
    rows: int = 20
    colour_bits: Literal[0, 8, 24] = 0
    unicode: bool = True


class Box(NamedTuple):
    """A rectangle of characters, less its right and bottom edges."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


class _Glyphs(NamedTuple):
    outline: str  # three rows of three
    textures: str
    dot: str
    pole: str
    shelf: str


_UNICODE = _Glyphs("╭─╮│ │╰─╯", "█▒░▓╳~:%", "·", "│", "▀")
_ASCII = _Glyphs("+-+| |+-+", "#%:~x&*o", ".", "|", "=")
GLYPHS = "".join(_UNICODE) + "▏"
_CUBE = (0, 95, 135, 175, 215, 255)

_Style = tuple[str | None, str | None]  # the ink, and the paper


class Canvas:
    """The characters in a window. `textures` numbers the colours, and gains any new one."""

    def __init__(self, window: Box, screen: Screen, textures: dict[str, int]) -> None:
        self._window, self._screen, self._textures = window, screen, textures
        self._glyphs = _UNICODE if screen.unicode else _ASCII
        blank: tuple[str, _Style] = " ", (None, None)
        self._rows = [[blank] * window.width for _ in range(window.height)]

    def add_scenery(self, shape: Shape, box: Box, ground_cell: tuple[float, int] | None) -> None:
        """Paint part of the backdrop. If it is the ground, give the size of a cell."""
        if self._screen.colour_bits:
            self._fill(box, " ", (None, shape.colour))
        elif ground_cell:
            across, down = max(2, round(ground_cell[0])), ground_cell[1]
            seen = self._clip(box)
            for y in range(seen.top, seen.bottom):
                for x in range(seen.left, seen.right):
                    if x % across == (across - 1) // 2 and y % down == (down - 1) // 2:
                        self._fill(Box(x, y, x + 1, y + 1), self._glyphs.dot)
        elif shape.label and box.width <= len(shape.label) + 5:
            self._fill(box, " ")
        elif min(shape.width, shape.height) < 1:
            self._fill(box, self._glyphs.pole if shape.width < 1 else self._glyphs.shelf)
        else:
            self._fill(box, self._texture(shape))
        self._label(shape, box)

    def add_piece(self, shape: Shape, box: Box) -> None:
        """Paint a piece, with edges that part it from its neighbours."""
        left, top, right, bottom = box
        coloured = bool(self._screen.colour_bits)
        style = _darker(shape.colour), shape.colour
        inside = " " if coloured or shape.label else self._texture(shape, first=2)
        if box.height > 1 and box.width < 3:  # too thin for an outline
            for y in range(top, bottom):
                self.add_piece(shape, Box(left, y, right, y + 1))
        elif box.height > 1:
            xs, ys = (left, left + 1, right - 1, right), (top, top + 1, bottom - 1, bottom)
            for index, glyph in enumerate(self._glyphs.outline.replace(" ", inside)):
                row, column = divmod(index, 3)
                self._fill(Box(xs[column], ys[row], xs[column + 1], ys[row + 1]), glyph, style)
        else:
            self._fill(box, "=" if inside == " " and not coloured else inside, style)
            if coloured and self._screen.unicode:
                self._fill(box._replace(right=left + 1), "▏", style)
            elif box.width >= len(shape.label) + 2 + (not shape.label):
                self._fill(box._replace(right=left + 1), "[", style)
                self._fill(box._replace(left=right - 1), "]", style)
            elif shape.label:
                self._fill(box, " ", style)
            else:
                self._fill(box._replace(left=right - 1), "]" if box.width > 1 else inside, style)
        self._label(shape, box)

    def lines(self) -> list[str]:
        """Return what has been painted."""
        lines = []
        for row in self._rows:
            runs = groupby(row, key=lambda cell: cell[1])
            texts = (self._styled("".join(glyph for glyph, _ in run), style) for style, run in runs)
            lines.append("".join(texts).rstrip(" "))
        return lines

    def _texture(self, shape: Shape, first: int = 0) -> str:
        textures = self._glyphs.textures[first:]
        return textures[
            self._textures.setdefault(shape.colour, len(self._textures)) % len(textures)
        ]

    def _label(self, shape: Shape, box: Box) -> None:
        if not shape.label:
            return
        text = printable(shape.label)
        if not self._screen.unicode:
            text = text.encode("ascii", "backslashreplace").decode()
        cells: list[str] = []
        for char in text:
            if combining(char) and cells:
                cells[-1] += char
            elif len(cells) + (wide := east_asian_width(char) in "WF") >= box.width:
                break
            else:
                cells += [char, ""] if wide else [char]
        if len(cells) + 6 <= box.width:
            cells = [" ", *cells, " "]
        ink = ink_on(shape.colour)
        y = box.top + (box.height - 1) // 2
        for x, cell in enumerate(cells, box.left + (box.width - len(cells)) // 2):
            self._fill(Box(x, y, x + 1, y + 1), cell, (ink, shape.colour))

    def _clip(self, box: Box) -> Box:
        left, top, right, bottom = self._window
        return Box(
            max(box.left, left), max(box.top, top), min(box.right, right), min(box.bottom, bottom)
        )

    def _fill(self, box: Box, glyph: str, style: _Style = (None, None)) -> None:
        seen, window = self._clip(box), self._window
        if seen.width > 0:
            for y in range(seen.top - window.top, seen.bottom - window.top):
                span = slice(seen.left - window.left, seen.right - window.left)
                self._rows[y][span] = [(glyph, style)] * seen.width

    def _styled(self, text: str, style: _Style) -> str:
        if not (self._screen.colour_bits and any(style)):
            return text
        layers = zip((38, 48), style, strict=True)
        codes = ";".join(f"{layer};{self._code(colour)}" for layer, colour in layers if colour)
        return f"\x1b[{codes}m{text}\x1b[0m"

    def _code(self, colour: str) -> str:
        parts = _parts(colour)
        if self._screen.colour_bits == 24:
            return "2;{};{};{}".format(*parts)
        if max(parts) - min(parts) < 24:  # the ramp of greys runs from 8 to 238
            return f"5;{232 + min(23, max(0, round((sum(parts) / 3 - 8) / 10)))}"
        red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in parts)
        return f"5;{16 + 36 * red + 6 * green + blue}"


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _darker(colour: str) -> str:
    return "#" + bytes(part * 2 // 3 for part in _parts(colour)).hex()
