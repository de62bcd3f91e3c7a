"""Which car is the red one."""

from collections.abc import Sequence
from itertools import pairwise

from bundled_rushhour.case import Case
from bundled_rushhour.encoding import EMPTY, WALL, exit_row

_RED_NAMES = ("red", "Red", "RED")
USUAL_NAMES = ("A", "a", "X", "R", "r", *_RED_NAMES)


def find_red(case: Case, board: Sequence[str], row: Sequence[str], chosen: str | None) -> str:
    """Return the red car, or refuse if that would be a guess. `row` is the third, as written."""
    in_row = [name for name in along_exit_row(board) if name != WALL]
    usual = [name for name in USUAL_NAMES if name in board]
    horizontal = {name for name, next_name in pairwise(board) if name == next_name}
    lying = [name for name in usual if name in horizontal]
    likely = [name for name in usual if name in in_row]
    if likely and case.is_list and "X" in lying:  # lists have their own ways of counting rows
        likely.append("X")
    likely = [chosen] if chosen else [name for name in in_row if name in _RED_NAMES] or likely
    if not (cars := likely or lying + in_row or usual[:1]):
        raise case.error("there is no red car (call it A, X or R, or name it with --red)")
    red = case.agreed({f"a board whose red car is {car} (give --red {car})": car for car in cars})
    if red not in horizontal:
        raise case.error_at(f"the red car {red} is vertical, not along a row", board.index(red))
    # What crosses the third row may be a red car that is mistyped, or that leaves by another side.
    has_rival = not set(row).isdisjoint("XxRr" if usual else "X")
    if not likely and (has_rival or (usual and red not in ("A", "a"))):
        cause = f"the red car may be {red}, but that is not an A, X or R along the third row"
        raise case.error(f"{cause} (give --red {red}, or name another car)")
    return red


def along_exit_row(cells: Sequence[str]) -> list[str]:
    """Return the marks that the third row has more than once, but for empty cells."""
    row = exit_row(cells)
    return [mark for mark in dict.fromkeys(row) if row.count(mark) > 1 and mark not in (".", EMPTY)]
