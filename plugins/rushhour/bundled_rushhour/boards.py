"""What the marks of a board mean, and whether they make a legal one."""

import re
from collections.abc import Sequence

from bundled_rushhour.case import Case, Choices
from bundled_rushhour.encoding import CELLS, EMPTY, RED, SIDE, WALL, exit_row, find_vehicle
from bundled_rushhour.red_car import along_exit_row, find_red

Board = tuple[Sequence[str], str]  # the cells, with o for empty and x for a wall, and the red car

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_]{0,19}")
_BLOCK = "\N{FULL BLOCK}"  # a wall, whatever the options say of the letter X
_STANDARD = re.compile("[A-NP-WYZxo]{36}|[A-NP-WYZx.]{36}")  # as in Fogleman's database
_LETTERS = dict(zip(map(str, range(10, 20)), "BCDEFGHIJK", strict=True))  # for vehicles 10 to 19
_HINT = "a cell is one word, . if empty, x if a wall; # begins a comment; a list needs a header"
_SPELLINGS = dict.fromkeys(["-", "_", "-1", "..", "--", "__", "empty"], ".") | {"wall": _BLOCK}


def read_grid(case: Case, rows: list[Sequence[str]], choices: Choices) -> Board:
    """Return the board that one row of 36 marks stands for, or six rows of six."""
    cells = _joined(case, rows)
    text = "".join(cells)
    is_plain = _STANDARD.fullmatch(text) and not (choices.red or choices.letter_x)
    if is_plain and "AA" in exit_row(text) and "RR" not in exit_row(text):
        return _checked(case, text.replace(".", EMPTY), cells), RED
    cells, meanings = _with_dots(case, cells, choices), {".": EMPTY, _BLOCK: WALL}
    others = set(cells) - _LETTERS.keys()
    if all(len(mark) == 1 and mark.upper() not in _LETTERS.values() for mark in others):
        meanings |= _LETTERS
    for mark in dict.fromkeys(cells):
        if mark in ("o", "O", "x", "X"):
            meanings[mark] = case.agreed(_readings(cells, mark, choices))
        elif mark not in meanings and not NAME.fullmatch(mark):
            cause = f"{mark[:30]!r} is not a cell (a vehicle is letters or digits, . is empty)"
            raise case.error_at(cause, cells.index(mark))
    return named_board(case, cells, meanings, choices.red)


def _joined(case: Case, rows: list[Sequence[str]]) -> Sequence[str]:
    widths = list(map(len, rows))
    if widths in ([CELLS], [SIDE] * SIDE):
        return rows[0] if len(rows) == 1 else [cell for row in rows for cell in row]
    hint = "only six by six is supported" if len(rows) > 1 and set(widths) == {len(rows)} else _HINT
    for index, width in enumerate(widths):
        if width != SIDE:
            expected = f"{SIDE} cells in row {index + 1}" if rows[1:] else f"{CELLS} cells"
            found = f"{width}: {' '.join(rows[index])[:80]!r}"
            raise case.error(f"expected {expected}, found {found} ({hint})", index)
    raise case.error(f"expected {SIDE} rows, found {len(case.lines)} ({hint})")


def _with_dots(case: Case, cells: Sequence[str], choices: Choices) -> list[str]:
    """Write `.` or `_BLOCK` for the marks that cannot be vehicles."""
    spellings = dict(_SPELLINGS)
    if choices.letter_o == "empty":
        spellings |= {"o": ".", "O": "."}
    if choices.letter_x == "wall":
        spellings |= {"x": _BLOCK, "X": _BLOCK}
    for zero in {"0", "00"}.intersection(cells):
        if not find_vehicle(cells, zero) and "-1" in cells:
            raise case.error("0 and -1 cannot both be empty cells (write x for a wall)")
        if not find_vehicle(cells, zero) or {".", EMPTY, *_SPELLINGS}.isdisjoint(cells):
            spellings[zero] = "."
    spellings.pop(choices.red or "", None)
    return [spellings.get(mark, mark) for mark in cells]


def _readings(cells: Sequence[str], mark: str, choices: Choices) -> dict[str, str]:
    """Return what a letter O or X may stand for. The capital stands for a vehicle."""
    small, capital = mark.lower(), mark.upper()
    choice, other = (choices.letter_o, "empty") if small == EMPTY else (choices.letter_x, "wall")
    if choices.red == mark or (choices.red == mark.swapcase() and choices.red not in cells):
        meanings = capital
    elif small in cells and capital in cells:  # one is a vehicle, and usually the capital
        is_swapped = choices.red != capital and _small_may_be_vehicle(cells, small)
        meanings = capital if mark == (small if is_swapped else capital) else small
        if is_swapped and mark == small and find_vehicle(cells, capital) and not choice:
            meanings += small
    else:
        meanings = capital if choice else (_o_may_be if small == EMPTY else _x_may_be)(cells, mark)
    kinds = {meaning: other if meaning == small else "vehicle" for meaning in meanings}
    return {f"{mark} as {kind} (give --letter-{small} {kind})": m for m, kind in kinds.items()}


def _small_may_be_vehicle(cells: Sequence[str], small: str) -> bool:
    in_row, capital = along_exit_row(cells), small.upper()
    is_likely = in_row == [small] or _is_cased_like_vehicles(cells, small)
    is_ruled_out = (RED in in_row or in_row == [capital]) and find_vehicle(cells, capital)
    return is_likely and not is_ruled_out and find_vehicle(cells, small) is not None


def _o_may_be(cells: Sequence[str], mark: str) -> str:
    is_cased = _is_cased_like_vehicles(cells, mark)
    if "." not in cells:  # it marks the empty cells, but may also follow N in the lettering
        return "Oo" if set("NP" if mark == "O" else "np") & set(cells) else "o"
    if find_vehicle(cells, mark):
        return "O" if is_cased or (mark == "O" and "X" in cells) else "Oo"
    return "O" if is_cased and mark == "O" else "o"


def _x_may_be(cells: Sequence[str], mark: str) -> str:
    in_row, is_cased = along_exit_row(cells), _is_cased_like_vehicles(cells, mark)
    if not find_vehicle(cells, mark) or (mark == "X" and "a" in in_row and not is_cased):
        return "x"
    if mark == "X":
        return "X" if "X" in in_row or (EMPTY in cells and "a" not in cells) else "Xx"
    if "x" in in_row and "A" not in in_row and "R" not in in_row:  # it may be the red car
        return "X" if in_row == ["x"] and "A" not in cells else "Xx"
    follows_on = "w" in cells or "y" in cells or "O" in cells
    return "Xx" if is_cased and "A" not in in_row and (follows_on or "a" not in in_row) else "x"


def _is_cased_like_vehicles(cells: Sequence[str], mark: str) -> bool:
    return any(map(str.isupper if mark.isupper() else str.islower, set(cells) - set("oOxX")))


def named_board(case: Case, cells: Sequence[str], fixed: dict[str, str], red: str | None) -> Board:
    """Name the vehicles as moves do, and find the red car. `fixed` has the meanings so far."""
    names = {mark: mark for mark in cells}
    if all(len(fixed.get(mark, mark)) == 1 for mark in names):
        for mark in filter(str.islower, list(names)):
            has_twin = mark.upper() in names and find_vehicle(cells, mark.upper())
            names[mark] = mark if has_twin and find_vehicle(cells, mark) else mark.upper()
    names |= {mark: meaning for mark, meaning in fixed.items() if mark in names}
    if names.get("o") == names.get("O") == "O" or names.get("x") == names.get("X") == "X":
        raise case.error("O and X can each name one vehicle, not one in each case (rename one)")
    board = _checked(case, [names[mark] for mark in cells], cells)
    red = red and (names.get(red) or names.get(red.swapcase(), red))
    if red and (red not in board or red in (EMPTY, WALL)):
        raise case.error("this board has no vehicle with the name that --red gives")
    return board, find_red(case, board, exit_row(cells), red)


def _checked(case: Case, board: Sequence[str], written: Sequence[str]) -> Sequence[str]:
    if bad := [name for name in set(board) - {EMPTY, WALL} if not find_vehicle(board, name)]:
        fault = "is bent or split (its cells must lie together in one row or column)"
        if board.count(name := min(bad)) == 1:
            fault = "has only one cell (a vehicle has two or more; a wall is x)"
        raise case.error_at(f"vehicle {written[board.index(name)]} {fault}", board.index(name))
    return board
