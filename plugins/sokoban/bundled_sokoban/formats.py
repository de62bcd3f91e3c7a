"""Reading collections of levels: boards, with any other text between them."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import statesearch
from bundled_sokoban.level import Level, State
from bundled_sokoban.lurd import expand_runs

MAX_SIDE = 100
MAX_FLOOR = 2_000
MAX_BOXES = 200

_MARKS = "#@+$*. "
_STANDARD = str.maketrans("-_pPbB\xa0", "  @+$* ")
_ROW = re.compile(r"[\s0-9()|#@+$*.]+")
_LINE_WITH_WALLS = re.compile(r"^[^\n;#]*+#[^\n;]*", re.MULTILINE)
_LONG_COMMENT = re.compile(
    r"^comment: *\n(?:(?!comment).*\n)*+comment[-_ ]?end", re.IGNORECASE | re.MULTILINE
)

Row = tuple[int, str]  # a line's number, and its squares


def read_levels(source: statesearch.Source) -> Iterator[Level]:
    """Give every level in `source`."""
    boards, place = [], source.tokens()
    for board in _boards(source):
        boards.append(board)
        place.line, place.case = board[0][0], len(boards)  # this refuses one case too many
    if not boards:
        raise source.error("there is no case (give a level, drawn with # @ $ . and spaces)")
    for case, board in enumerate(boards, 1):
        error = partial(source.error, case=case)
        yield _level(_rows(board, error), error)


def _boards(source: statesearch.Source) -> Iterator[list[Row]]:
    """Give each run of lines that draws a board.

    A line with other characters than squares is a title or a comment, unless it has walls and
    lies between two rows: then it is a row with a mistake. A lone line of walls is an ornament.
    """
    for run in _runs_with_walls(source.text):
        drawn = [index for index, (_, line) in enumerate(run) if _is_row(line)]
        board = run[drawn[0] : drawn[-1] + 1] if drawn else []
        if all("|" in line and re.search("[@+pP]", line) for _, line in board):
            yield from ([line] for line in board)  # each is a whole level
        elif len(board) > 1 or any(re.search("[|@+$]", line) for _, line in board):
            yield board


def _runs_with_walls(text: str) -> Iterator[list[Row]]:
    """Give each run of consecutive lines that look as if they have walls, without comments."""
    text = _LONG_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    run: list[Row] = []
    number, offset = 1, 0
    for line in _LINE_WITH_WALLS.finditer(text):
        number, offset = number + text.count("\n", offset, line.start()), line.start()
        if run and (run[-1][0] < number - 1 or len(run) > 2 * MAX_SIDE):
            yield run
            run = []
        if _is_row(row := line[0].rstrip()) or row.count("#") > 1:
            run.append((number, row))
    yield run


def _is_row(line: str) -> bool:
    return bool(_ROW.fullmatch(line.translate(_STANDARD))) and not line[-1].isdigit()


def _rows(lines: list[Row], error: Callable[..., Exception]) -> list[Row]:
    """Return the rows in standard marks, with runs written out."""
    rows: list[Row] = []
    for number, line in lines:
        text = expand_runs(line.translate(_STANDARD), MAX_SIDE * (MAX_SIDE + 1))
        if text is None:
            raise error("this row is too long, or has a misplaced count or bracket", line=number)
        for row in text.rstrip("|").split("|"):
            rows.append((number, row))
            if rest := row.lstrip(_MARKS):
                advice = "use spaces" if rest[0] == "\t" else "use # @ + $ * . and space, - or _"
                raise error(f"{rest[0]!r} is not a square ({advice})", line=number)
            if max(len(rows), len(row)) > MAX_SIDE:
                raise error(f"a level may have at most {MAX_SIDE} rows and columns", line=number)
    return rows


def _level(rows: list[Row], error: Callable[..., Exception]) -> Level:
    width, top = max(len(row) for _, row in rows), rows[0][0]
    board = "".join(row.ljust(width) for _, row in rows)

    def squares(marks: str) -> list[int]:
        return [square for square, mark in enumerate(board) if mark in marks]

    def error_at(square: int, cause: str) -> Exception:
        return error(cause.format(f"column {square % width + 1}"), line=rows[square // width][0])

    players, boxes, targets = squares("@+"), squares("$*"), squares(".+*")
    if not players:
        raise error("there is no player (mark one @, or + on a target)", line=top)
    if len(players) > 1:
        raise error_at(players[1], "there is a second player, in {}")
    inside, floor = [players[0]], {players[0]}
    for square in inside:
        y, x = divmod(square, width)
        if x in (0, width - 1) or y in (0, len(rows) - 1) or x >= len(rows[y][1]):
            raise error_at(square, "the wall is open: the player can walk out at {}")
        for neighbour in (square - 1, square + 1, square - width, square + width):
            if board[neighbour] != "#" and neighbour not in floor:
                floor.add(neighbour)
                inside.append(neighbour)
    if len(boxes) != len(targets):
        counts = f"boxes: {len(boxes)}, targets: {len(targets)}"
        raise error(f"there must be as many boxes as targets ({counts})", line=top)
    # A box that is walled off on its target is scenery. Any other is kept, and cannot be solved.
    floor.update(squares("$."))
    boxes = [box for box in boxes if box in floor]
    if len(floor) > MAX_FLOOR or len(boxes) > MAX_BOXES:
        cause = f"a level may have at most {MAX_FLOOR:,} squares of floor and {MAX_BOXES} boxes"
        raise error(cause, line=top)
    return Level(
        width,
        walls=frozenset(squares("#*")) - floor,
        floor=frozenset(floor),
        targets=frozenset(targets) & floor,
        start=State(players[0], tuple(boxes)),
    )
