"""Reading and writing mazes that are drawn in text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent
from typing import NamedTuple

from bundled_grid.encoding import LONGEST_SIDE, Terrain
from bundled_grid.problem import GridProblem
from statesearch import InputError, Source

MAZE_NAME = "<maze>"
_WALLS, _FLOORS = frozenset("#%█*Xx@"), frozenset(".-_ ")
_ENDS = ("SE", "SG", "SF", "ST", "SD", "AB", "se", "sg", "st", "P.")
_MOST_TITLES = 10

_GAP = r'[ \t,;"]'
_BITS = rf"[01]{{3}}|[01]{_GAP}++[01]\b"  # these begin a row, not a size
_SIDE, _BY = r"(\d{1,6})", r'[ \t,;"x×]++'
_SIZE = rf"{_GAP}*+(?!{_BITS}){_SIDE}(?:{_BY}{_SIDE})?{_GAP}*+$"
_FENCE, _BLANK, _BLANK_LINES = r"```\w*+", r'[ \t,;"`\[\]]*+$', r'[\s,;"`\[\]]*\n'
_SIZE_LINE = re.compile(_SIZE)
_NEXT_LINE = re.compile(rf"(?m)(?:{_FENCE})?+(?:{_BLANK_LINES})?+(?!{_BLANK})(.+)")
_ROWS = re.compile(rf"(?m).+(?:\n(?!{_BLANK}|{_SIZE}).++){{0,{LONGEST_SIDE}}}+")
_EMPTY_ROW = re.compile(rf"(?m)^{_GAP}++$")
_WORD = re.compile(r"[^\W\d_][\w,;]{2}")
_PUNCTUATION = str.maketrans(";\t", ",,", "\"'[]")

_Maze = tuple[str, str, str]  # its lines, and the marks of its walls and its ends


class _Drawing(NamedTuple):
    case: int
    line: int
    text: str
    size: list[int]  # as a line above it claims
    margin: re.Match[str] | None  # a line of spaces or of empty cells, above or below


def drawings(source: Source, walls: str | None, ends: str | None) -> Iterator[_Drawing]:
    """Give each maze, once it is seen that no blank line has cut off more of it."""
    an_end = re.compile(f"[{re.escape(ends or ''.join(_ENDS).rstrip('.'))}]")
    last: list[_Drawing] = []
    for drawing in _blocks(source, walls):
        if not (drawing.size or an_end.search(drawing.text)):
            advice = "give their marks with --ends, or remove any blank line inside the maze"
            raise source.error(f"these rows have no start or goal ({advice})", line=drawing.line)
        yield from last
        last = [drawing]
    yield from last


def _blocks(source: Source, walls: str | None) -> Iterator[_Drawing]:
    """Give each run of rows. It ends at a blank line, or at the size of the next."""
    text, line, start, end = source.lenient_text, 1, 0, 0
    case, titles, count, size = 0, 0, None, list[int]()
    while found := _NEXT_LINE.match(text, end):
        line += text.count("\n", start, found.start(1))
        start, end = found.span(1)
        if numbers := _SIZE_LINE.match(found[1]):
            if size and (case or count is not None or len(size) > 1):
                raise source.error("a maze should be here, after its size", line=line)
            count = size[0] if size else count
            size = [int(number) for number in numbers.groups() if number]
        elif titles < _MOST_TITLES and _is_title(found[1][:LONGEST_SIDE], walls or ""):
            titles += 1
        elif rows := _ROWS.match(text, start):
            if (height := rows[0].count("\n") + 1) > LONGEST_SIDE:
                raise source.error(f"a maze has at most {LONGEST_SIDE:,} rows", line=line)
            if not case and count is None and len(size) == 1 and size != [height]:
                count = size.pop()
            case, end = case + 1, rows.end()
            above = _EMPTY_ROW.search(text, found.start(), start)
            yield _Drawing(case, line, rows[0], size, above or _EMPTY_ROW.match(text, end + 1))
            titles, size = 0, []
    if not case:
        raise source.error("there is no case (give a scenario, or a maze such as S.#.E)")
    if size or count not in (None, case):
        cause = f"the file ends after {case:,} of its mazes, but claims {count or 'more'}"
        raise source.error(cause, line=line)


def read_maze(source: Source, walls: str | None, ends: str | None, drawing: _Drawing) -> _Maze:
    """Check a maze, and find what its characters mean. `walls` and `ends` are the user's marks."""
    try:
        text = _without_separators(drawing.text)
        walls, ends, floor = _meanings(frozenset(text) - {"\n"}, walls, ends)
        for role, mark in zip(("start", "goal"), ends, strict=True):
            if (times := text.count(mark)) != 1:
                cause = f"{mark!r} marks the {role}, and must be there once, not {times:,} times"
                raise InputError(f"{cause} (or give other marks with --ends)")
        rows = text.split("\n")
        if max(map(len, rows)) > LONGEST_SIDE:
            raise InputError(f"a maze has at most {LONGEST_SIDE:,} columns")
        if floor == " " and " " not in walls:
            _check_blanks(rows, walls, drawing)
        else:
            rows = _without_spaces(rows) if " " in text and " " not in walls else rows
            _check_rectangle(rows, drawing.line)
        height, width = len(rows), max(map(len, rows))
        if drawing.size not in ([], [height], [height, width], [width, height]):
            claimed = " by ".join(map(str, drawing.size))
            raise InputError(f"the maze is {height} by {width}, not {claimed} as claimed")
    except InputError as error:
        raise source.error(str(error), line=drawing.line, case=drawing.case) from None
    return "\n".join(rows), walls, ends


def maze_problem(source: Source, neighbours: int | None, maze: _Maze) -> GridProblem:
    """Return the problem of a maze that was read."""
    if neighbours is None:
        straight = "only straight moves (give --neighbours 4)"
        raise source.error(f"a maze may allow {straight}, or diagonal ones too (--neighbours 8)")
    text, walls, ends = maze
    width = max(map(len, text.split("\n")))
    rows = [row.ljust(width) for row in text.split("\n")]  # an editor may have trimmed the floor
    cells = "".join(rows)
    letters = {ord(mark): "@" if mark in walls else "." for mark in set(cells)}
    terrain = Terrain(MAZE_NAME, [row.translate(letters) for row in rows], neighbours)
    return GridProblem(terrain, cells.index(ends[0]), cells.index(ends[1]))


def write_maze(problem: GridProblem, walls: str | None, ends: str | None) -> str:
    """Draw a maze with the user's marks, or the usual ones."""
    terrain, start, goal = problem.terrain, problem.start, problem.goal
    if start == goal:
        raise InputError("a maze cannot show a start that is its goal")
    wall, ends = (walls or "#")[0], ends or "SE"
    floor = next(mark for mark in "._-o" if mark not in ends + (walls or ""))
    cells = [wall if letter == "@" else floor for letter in terrain.letters]
    cells[start], cells[goal] = ends[0], ends[1]
    return "".join(row + "\n" for row in re.findall("." * terrain.width, "".join(cells)))


def _is_title(line: str, walls: str) -> bool:
    """A title has a word. And besides its walls and floor, a row has two letters at most."""
    letters = set(line.lower()) - set(f"xo{walls}".lower())
    return sum(map(str.isalpha, letters)) > 2 and bool(_WORD.search(line))


@lru_cache(maxsize=64)
def _meanings(marks: frozenset[str], walls: str | None, ends: str | None) -> tuple[str, str, str]:
    """Return which marks are the walls, the two ends and the floor."""
    drawn = f"this maze is drawn with {''.join(sorted(marks))[:30]!r}"
    pairs = [ends] if ends else [pair for pair in _ENDS if set(pair) <= marks - set(walls or "")]
    if len(pairs) != 1:
        options = " or ".join(f"--ends {pair}" for pair in pairs or ["SE"])
        advice = f"give their marks, as in {options}, or remove any blank line inside the maze"
        raise InputError(f"{drawn}, and its start and goal are unknown ({advice})")
    rest = marks - set(pairs[0])
    found = rest & (_WALLS if walls is None else frozenset(walls))
    floors = rest - found - {" "}
    if len(floors) > 1 or (walls is None and (len(found) > 1 or floors - _FLOORS)):
        raise InputError(f"{drawn}, and its walls are unknown (give their marks with --walls)")
    return "".join(found), pairs[0], "".join(floors) or " "


def _without_separators(text: str) -> str:
    """Join the cells of a spreadsheet or of a list. An empty one is a space."""
    text = "\n" + text.replace("\n [", "\n[").translate(_PUNCTUATION)  # `pprint` indents rows
    text = text.replace(",,", ", ,").replace(",,", ", ,").replace("\n,", "\n ,")
    return text[1:].replace(",", "")


def _check_blanks(rows: list[str], walls: str, drawing: _Drawing) -> None:
    """In a maze whose floor is blank, refuse blanks that may not be floor."""
    if not any(row[1::2].strip() for row in rows) and any(" " in row for row in rows):
        cause = "the blank columns may be floor, or may only separate the cells"
        raise InputError(f"{cause} (draw the floor with dots)")
    width = max(map(len, rows))
    has_blank_side = any(all(row[x : x + 1] in " " for row in rows) for x in (0, width - 1))
    if (drawing.margin or has_blank_side) and not drawing.size:
        inner = _trimmed(rows)
        width = max(map(len, inner))
        left, right = ([row[x : x + 1] or " " for row in inner] for x in (0, width - 1))
        for edge in inner[0].ljust(width), inner[-1].ljust(width), left, right:
            openings = "".join([" " if mark in walls else "." for mark in edge]).split()
            if len(openings) > 1:  # so that a way round the outside would matter
                cause = "the blanks round this maze may be floor, or only a margin"
                raise InputError(f"{cause} (remove them, or draw the floor with dots)")


def _without_spaces(rows: list[str]) -> list[str]:
    """Remove the spaces that indent rows, or that separate all their cells."""
    rows = _trimmed(rows)
    if not any(row[1::2].strip() for row in rows):
        rows = [row[::2] for row in rows]
    if " " in "".join(rows):
        raise InputError("the maze has spaces or empty cells, besides its floor")
    return rows


def _check_rectangle(rows: list[str], first_line: int) -> None:
    for line, width in enumerate(map(len, rows), first_line):
        if width != len(rows[0]):
            raise InputError(f"line {line} has {width:,} cells, but the first has {len(rows[0]):,}")


def _trimmed(rows: list[str]) -> list[str]:
    return [row.rstrip(" ") for row in dedent("\n".join(rows)).split("\n")]
