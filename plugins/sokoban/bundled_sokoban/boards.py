"""Checking a level as it is drawn. A set of squares is an integer with a bit for each."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import statesearch
from bundled_sokoban.level import Level, State
from bundled_sokoban.lurd import expand_runs

MAX_SIDE, MAX_FLOOR, MAX_BOXES = 100, 2_000, 200
MAX_TEXT = MAX_SIDE * (MAX_SIDE + 1)

_STANDARD = str.maketrans("-_pPbB\xa0", "  @+$* ")
_SLIP = re.compile(r"[^ #@+$*.|\n]")
_QUOTED_CELLS = re.compile(r'(?x) (?: (?:"[^"\n,]*+" | [^"\n,]*+) (?:, | [ ]*+\n | [ ]*+\Z) )*+')
_SINGLE_CELLS = re.compile(r"(?x) (?: [^,\n0-9]?+ (?:[,\n]++|\Z) )*+")  # of one mark or none
_ADVICE = "mend it, or name other marks as in --marks 'W=# &=@'"
_BAD_RUN = f"this row is too long, or has a misplaced count or bracket ({_ADVICE})"
_ADVICE_FOR = {"\t": "use spaces", ",": "put one row, or else one square, in each cell"}

Drawing = tuple[str, Sequence[int], str | None]  # text, its lines' numbers, and any stated height
Board = tuple[str, int, int]  # each square's mark, the width, and the squares that are not walls


def standard_text(text: str) -> str:
    """Return rows in the standard marks, without cells or padding, and with runs written out."""
    if len(text) > 10 * MAX_TEXT or text.count("\n") >= MAX_SIDE:
        return ""  # far too large for a level
    if not (_SLIP.search(text) or "|" in text or " \n" in text or text.endswith(" ")):
        return text  # as most are
    if '"' in text and _QUOTED_CELLS.fullmatch(text):
        text = text.replace('"', "")
    text = "\n".join([line.rstrip(" \t,|") for line in text.split("\n")]).translate(_STANDARD)
    if "," in text and _SINGLE_CELLS.fullmatch(cells := text.replace(", ", ",")):
        text = f"\n{cells}".replace("\n,", "\n ,").replace(",,", ", ,").replace(",,", ", ,")
        text = text[1:].replace(",", "")
    plain = expand_runs(text, MAX_TEXT) if _SLIP.search(text) else text
    return plain or "\n".join([expand_runs(line, MAX_TEXT) or line for line in text.split("\n")])


def read_board(source: statesearch.Source, case: int, drawing: Drawing) -> Board:
    """Return the board of a standard text, or raise an error that says what is wrong with it."""

    def error(cause: str, row: int = 0) -> Exception:
        line = re.findall("[|\n]", text)[:row].count("\n")
        return source.error(cause, line=lines[line], case=case)

    text, lines, height = drawing
    rows = text.replace("|", "\n").split("\n")
    if slip := _SLIP.search(text):
        stray = f"{slip[0]!r} is not a square ({_ADVICE_FOR.get(slip[0], _ADVICE)})"
        row = next(y for y, row in enumerate(rows) if slip[0] in row)
        raise error(_BAD_RUN if slip[0] in "0123456789()" else stray, row)
    if "\n\n" in text:
        raise error("the level has an empty line (write an empty row as -)", rows.index(""))
    if not text or max(len(rows), width := max(map(len, rows))) > MAX_SIDE:
        raise error(f"a level may have at most {MAX_SIDE} rows and columns")
    if height not in (None, str(len(rows))):
        raise error(f"the level's Height is not {len(rows)}, which is its number of rows")
    return _checked("".join([row.ljust(width) for row in rows]), width, error)


def is_closed(drawn: str) -> bool:
    """Say whether these rows have loose pieces, and a wall around them all."""
    rows = re.split("[|\n]", _SLIP.sub(" ", standard_text(drawn)))[:MAX_SIDE]
    width = min(max(map(len, rows)), MAX_SIDE) + 1  # with a margin, which begins at square 0
    marks = "".join([row[:MAX_SIDE].ljust(width) for row in ["", *rows, ""]])
    pieces, outside = _squares(marks, "@+$."), _flood(1, _squares(marks, " @+$*."), width)
    return bool(pieces) and not pieces & outside


def level_of(marks: str, width: int, free: int) -> Level:
    """A box that is walled off on its target is scenery. Any other is kept, and is unsolvable."""
    walls, targets, boxes, loose, [player] = (
        frozenset(square for square, mark in enumerate(marks) if mark in kinds)
        for kinds in ("#*", ".+*", "$*", "$.", "@+")
    )
    reached = _flood(1 << player, free, width)
    floor = loose | {square for square in range(len(marks)) if reached >> square & 1}
    start = State(player, tuple(sorted(boxes & floor)))
    return Level(width, walls - floor, floor, targets & floor, start)


def _checked(marks: str, width: int, error: Callable[..., Exception]) -> Board:
    if not (player := _squares(marks, "@+")):
        raise error(f"there is no player, @ or + ({_ADVICE})")
    if player.bit_count() > 1:
        row, column = divmod(player.bit_length() - 1, width)
        raise error(f"there is a second player, in column {column + 1}", row)
    top, left = 2**width - 1, int("1".zfill(width) * (len(marks) // width), 2)
    edge = top | top << (len(marks) - width) | left | left << (width - 1)
    free = _squares(marks, " @+$*.") ^ (_squares(marks, "*") & edge)  # no box there can move
    if (outside := _flood(edge & free, free, width)) & player:
        row, column = divmod((_flood(player, free, width, edge) & edge).bit_length() - 1, width)
        raise error(f"the wall is open: the player can walk out at column {column + 1}", row)
    if (boxes := sum(map(marks.count, "$*"))) != (targets := sum(map(marks.count, ".+*"))):
        raise error(f"boxes and targets differ in number, {boxes} to {targets} ({_ADVICE})")
    may_be_large = boxes > MAX_BOXES or (free ^ outside).bit_count() > MAX_FLOOR  # with scenery
    floor = _flood(player, free, width) | _squares(marks, "$.") if may_be_large else 0
    if floor.bit_count() > MAX_FLOOR or (floor & _squares(marks, "$*")).bit_count() > MAX_BOXES:
        raise error(f"there may be at most {MAX_FLOOR:,} squares of floor and {MAX_BOXES} boxes")
    return marks, width, free


def _squares(marks: str, kinds: str) -> int:
    return int(b"0" + marks.encode().translate(_as_bits(kinds))[::-1], 2)


@cache
def _as_bits(kinds: str) -> bytes:
    return bytes.maketrans(f" #@+$*.{kinds}".encode(), b"0" * 7 + b"1" * len(kinds))


def _flood(squares: int, free: int, width: int, until: int = 0) -> int:
    before = 0
    while squares != before and not squares & until:
        before = squares
        squares |= free & (squares << 1 | squares >> 1 | squares << width | squares >> width)
    return squares
