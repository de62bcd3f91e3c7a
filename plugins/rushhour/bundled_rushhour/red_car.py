"""Which car is the red one."""

from bundled_rushhour.encoding import BoardError, exit_row, find_vehicle

_USUAL = "AaXxRr"


def find_red(cells: str) -> str:
    """Return the red car's mark, or raise if that would be a guess. `.` is an empty cell.

    The red car is the one that lies along the exit row and has a usual letter. If no vehicle has
    such a letter, it is the only one along that row.
    """
    row = exit_row(cells)
    in_row = [m for m in dict.fromkeys(row) if m != "." and m * 2 in row and _lies(cells, m)]
    usual = [mark for mark in _USUAL if mark in cells and _lies(cells, mark)]
    others = [mark for mark in in_row if mark not in "oO" + _USUAL]
    if likely := [mark for mark in usual if mark in in_row]:
        if "x" in likely and (capitals := [mark for mark in likely if mark.isupper()]):
            likely = capitals + [mark for mark in likely if mark in "ar"]  # xx is two walls
        elif "a" in likely and "X" in likely and not _has_capitals(cells):
            likely.remove("X")  # and so is XX among small letters
        elif likely == ["x"]:  # which may be walls
            likely += others + [mark for mark in usual if mark in "AX"]
        return _only(likely, cells)
    if candidates := [mark for mark in usual if mark != "x"]:
        red = _only(candidates + others, cells)
        if red not in "Aa" or set(row) & set("XxRr"):
            raise BoardError(
                f"the red car could be {red}, but it is not in the third row"
                f" (give --red {red}, or name another car)",
                cells.index(red),
            )
        return red
    if misshapen := [mark for mark in "AaXRr" if mark in cells]:
        if others and all(find_vehicle(cells, mark) for mark in misshapen):
            raise BoardError(
                f"{misshapen[0]} is vertical, and the red car must lie along a row"
                f" (if it is {others[0]}, use --red {others[0]})"
            )
        faulty = [mark for mark in misshapen if mark in row]
        return (faulty or misshapen)[0]  # checking the vehicles will name its fault
    if not others:
        raise BoardError("there is no red car (call it A, X or R, or name it with --red)")
    return _only(others, cells)


def _lies(cells: str, mark: str) -> bool:
    """Whether the cells of `mark` are two or more, together in one row."""
    vehicle = find_vehicle(cells, mark)
    return vehicle is not None and vehicle.horizontal


def _has_capitals(cells: str) -> bool:
    return any(mark.isupper() and mark not in "OX" for mark in cells)


def _only(marks: list[str], cells: str) -> str:
    if len(marks) > 1:
        options = " or ".join(f"--red {mark}" for mark in marks)
        cause = f"the red car could be {' or '.join(marks)} (choose with {options})"
        raise BoardError(cause, cells.index(marks[0]))
    return marks[0]
