"""Reading and writing mazes that are drawn in text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

import statesearch
from bundled_grid.encoding import LONGEST_SIDE, Route, Terrain

MAZE_NAME = "<maze>"
_WALLS, _FLOORS = frozenset("#%█*Xx@"), frozenset(".-_ ")
_ENDS = ("SE", "SG", "SF", "ST", "SD", "AB", "se", "sg", "st", "P.")
_MOST_TITLES = 10
_LONGEST_LINE = 6 * LONGEST_SIDE  # with quotes and separators
_TOO_WIDE = f"a maze has at most {LONGEST_SIDE:,} columns"
_GAP = r'[ \t,;"]'
# A line of one number, or of two. A row of noughts and ones is neither.
_SIZE = (
    rf"{_GAP}*+(?![01]{{3}}|[01]{_GAP}++[01]\b)"
    rf"(\d{{1,6}})(?:[ \t,;\"x×]++(\d{{1,6}}))?{_GAP}*+$"
)
_SIZE_LINE = re.compile(rf"(?m){_SIZE}")
_BLANK = r'[ \t,;"`\[\]]*+$'
_NEXT_LINE = re.compile(rf'(?m)(?:```\w*+)?+(?:[\s,;"`\[\]]*\n)?+(?!{_BLANK})(.+)')
_ROWS = re.compile(rf"(?m).+(?:\n(?!{_BLANK}|{_SIZE}).++){{0,{LONGEST_SIDE}}}+")
_PUNCTUATION = re.compile(r"""[,;\t"'\[\]]""")


class _Drawing(NamedTuple):
    case: int
    line: int
    text: str
    size: list[int]  # as a line above it claims


class _Maze(NamedTuple):
    line: int
    cells: str
    width: int
    walls: frozenset[str]
    ends: str


class MazeReader:
    """Reads the mazes of one file. `walls` and `ends` are the user's marks, if any."""

    def __init__(self, source: statesearch.Source, walls: str | None, ends: str | None) -> None:
        self._source, self._walls, self._ends = source, walls, ends
        self._wall_letters = set((walls or "").lower()) | set("xo")

    def drawings(self) -> Iterator[_Drawing]:
        """Give each maze. It ends at a blank line, or at the size of the next."""
        text, line, start, end = self._source.lenient_text, 1, 0, 0
        case, titles, count, size = 0, 0, None, list[int]()
        while found := _NEXT_LINE.match(text, end):
            line, start, end = line + text.count("\n", start, found.start(1)), *found.span(1)
            if numbers := _SIZE_LINE.match(found[1]):
                if size and (case or count is not None or len(size) > 1):
                    raise self._source.error("a maze should be here, after its size", line=line)
                count = size[0] if size else count
                size = [int(number) for number in numbers.groups() if number]
            elif titles < _MOST_TITLES and self._is_title(found[1]):
                titles += 1
            elif rows := _ROWS.match(text, start):
                if (height := rows[0].count("\n") + 1) > LONGEST_SIDE:
                    raise self._source.error(f"a maze has at most {LONGEST_SIDE:,} rows", line=line)
                if not case and count is None and len(size) == 1 and size != [height]:
                    count = size.pop()
                yield _Drawing(case := case + 1, line, rows[0], size)
                end, titles, size = rows.end(), 0, []
        if not case:
            raise self._source.error("there is no case (give a maze, or a scenario)")
        if size or count not in (None, case):
            cause = f"the file ends after {case:,} of its mazes, but claims {count or 'more'}"
            raise self._source.error(cause, line=line)

    def read(self, drawing: _Drawing) -> _Maze:
        """Check a maze, and find what its characters mean."""
        try:
            return self._read(drawing)
        except statesearch.InputError as error:
            raise self._source.error(str(error), line=drawing.line, case=drawing.case) from None

    def route(self, maze: _Maze, neighbours: int | None) -> Route:
        """Return the route through a maze that was read."""
        if neighbours is None:
            raise self._source.error(
                "this maze may allow only straight moves (give --neighbours 4),"
                " or diagonal ones too (give --neighbours 8)",
                line=maze.line,
            )
        letters = {ord(mark): "@" if mark in maze.walls else "." for mark in set(maze.cells)}
        terrain = Terrain(MAZE_NAME, _rows(maze.cells.translate(letters), maze.width), neighbours)
        return terrain, maze.cells.index(maze.ends[0]), maze.cells.index(maze.ends[1])

    def _read(self, drawing: _Drawing) -> _Maze:
        if max(map(len, drawing.text.split("\n"))) > _LONGEST_LINE:
            raise statesearch.InputError(_TOO_WIDE)
        text = _without_separators(drawing.text)
        rows, marks = text.split("\n"), frozenset(text) - {"\n"}
        walls, ends, floor = _meanings(marks, self._walls, self._ends)
        for role, mark in zip(("start", "goal"), ends, strict=True):
            if (times := text.count(mark)) != 1:
                cause = f"{mark!r} marks the {role}, and must be there once, not {times:,} times"
                raise statesearch.InputError(f"{cause} (or give other marks with --ends)")
        if " " in marks and " " not in walls:
            rows = _with_spaces_as_floor(rows) if floor == " " else _without_spaces(rows)
        height, width = len(rows), len(rows[0])
        if len(set(map(len, rows))) > 1:
            odd = next(index for index, row in enumerate(rows) if len(row) != width)
            cause = f"the row on line {drawing.line + odd} has {len(rows[odd]):,} cells"
            raise statesearch.InputError(f"{cause}, but the first has {width:,}")
        if width > LONGEST_SIDE:
            raise statesearch.InputError(_TOO_WIDE)
        if drawing.size not in ([], [height], [height, width], [width, height]):
            claimed = " by ".join(map(str, drawing.size))
            raise statesearch.InputError(
                f"the maze is {height} by {width}, not {claimed} as claimed"
            )
        return _Maze(drawing.line, "".join(rows), width, walls, ends)

    def _is_title(self, line: str) -> bool:
        """Besides its walls and floor, a row has two letters at most."""
        return sum(map(str.isalpha, set(line[:LONGEST_SIDE].lower()) - self._wall_letters)) > 2


def write_maze(route: Route, walls: str | None, ends: str | None) -> str:
    """Draw a maze with the user's marks, or the usual ones."""
    terrain, start, goal = route
    if start == goal:
        raise statesearch.InputError("a maze cannot show a start that is its goal")
    wall, ends = (walls or "#")[0], ends or "SE"
    floor = next(mark for mark in "._-o" if mark not in ends + (walls or ""))
    cells = [wall if letter == "@" else floor for letter in terrain.letters]
    cells[start], cells[goal] = ends[0], ends[1]
    return "\n".join(_rows("".join(cells), terrain.width)) + "\n"


@lru_cache(maxsize=64)
def _meanings(
    marks: frozenset[str], walls: str | None, ends: str | None
) -> tuple[frozenset[str], str, str]:
    """Return which marks are the walls, the two ends and the floor."""
    pairs = [ends] if ends else [pair for pair in _ENDS if set(pair) <= marks - set(walls or "")]
    if len(pairs) != 1:
        options = " or ".join(f"--ends {pair}" for pair in pairs or ["SE"])
        cause = f"this maze is drawn with {_listed(marks)}, and its start and goal are unknown"
        advice = f"give their marks, as in {options}, or remove any blank line inside the maze"
        raise statesearch.InputError(f"{cause} ({advice})")
    rest = marks - set(pairs[0])
    found = rest & (_WALLS if walls is None else frozenset(walls))
    floors = rest - found - {" "}
    if len(floors) > 1 or (walls is None and (len(found) > 1 or floors - _FLOORS)):
        cause = f"any of {_listed(rest)} may be a wall, and only one can be the floor"
        raise statesearch.InputError(f"{cause} (name the walls with --walls)")
    return found, pairs[0], "".join(floors) or " "


def _without_separators(text: str) -> str:
    """Join the cells of a spreadsheet or of a list. An empty one is a space."""
    if not _PUNCTUATION.search(text):
        return text
    text = text.translate(str.maketrans(";\t", ",,", "\"'[]"))
    text = ("\n" + text).replace(",,", ", ,").replace(",,", ", ,").replace("\n,", "\n ,")
    return text[1:].replace(",", "")


def _with_spaces_as_floor(rows: list[str]) -> list[str]:
    """Put back the spaces that an editor trims from the ends of rows."""
    if not any(row[1::2].strip() for row in rows):
        cause = "the blank columns may be floor, or may only separate the cells"
        raise statesearch.InputError(f"{cause} (draw the floor with dots)")
    width = max(map(len, rows))
    return [row.ljust(width) for row in rows]


def _without_spaces(rows: list[str]) -> list[str]:
    """Remove the spaces that indent rows, or that separate all their cells."""
    rows = [row.rstrip() for row in dedent("\n".join(rows)).split("\n")]
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    if any(" " in row for row in rows):
        raise statesearch.InputError("the maze has spaces or empty cells, besides its floor")
    return rows


def _rows(cells: str, width: int) -> list[str]:
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def _listed(marks: frozenset[str]) -> str:
    return repr("".join(sorted(marks))[:30])
