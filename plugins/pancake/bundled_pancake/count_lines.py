"""Which lines of a file are not stacks: the heights above them, or their count at the top."""

from bundled_pancake.rows import Row, fault_in, is_permutation
from statesearch import Source

_STRAY = "this may be a stack (give --extra none), or a wrong count or height (correct it)"
_COUNT = "this may be a stack (give --extra none), or the number of stacks (give --size)"
_WRONG_HEIGHT = "this stack does not have the height that is given above it"


def without_counts(source: Source, rows: list[Row], size: int | None, digits: bool) -> list[Row]:
    """Return the stacks. A number alone is a height, their count, the stack 1, or a fault."""
    if stacks := _under_heights(rows):
        return stacks
    first, rest = rows[0], _under_heights(rows[1:]) or rows[1:]
    count = " ".join(str(len(rest))) if digits else str(len(rest))
    pairs = (f"{count} {h}", f"{h} {count}") if (h := rest[0].height) > 2 else ()
    if first.text in (count, *pairs) and first.height != size and any(r.height > 1 for r in rest):
        may_be_stack = first.text in pairs or is_permutation(first.text.split())
        if may_be_stack and not size and len(rest) == len(rows) - 1:
            raise source.error(_COUNT, line=first.line)
        rows = rest
    elif first.text == str(rows[1].height) != "1":  # the height of them all
        return _under_heights([row for stack in rows[1:] for row in (first, stack)])
    elif _is_stray(first) or rows[1].text == str(h) != "1":  # so no case's number is known
        raise source.error(_STRAY, line=first.line)
    return [row._replace(fault=_STRAY) if _is_stray(row) else row for row in rows]


def _under_heights(rows: list[Row]) -> list[Row]:
    """If every other row is a height, return the stacks. From a missing one on, all are bad."""
    rows = rows[:-1] if len(rows) % 2 and rows[-1].text == "0" else rows  # as judges end files
    end = 2 * [*(row.text.isdecimal() for row in rows[:-1:2]), False].index(False)
    heights, lost = [row.text for row in rows[:end:2]], rows[end:]
    is_height = (rows[at].text == str(row.height) != "1" for at, row in enumerate(rows[3:], 2))
    if set(heights) == {"1"} or (lost and (6 * sum(is_height) < len(rows) or rows[1].height == 1)):
        return []  # they are too few to show a layout, or the first row may be a count
    cases = zip(heights, rows[1:end:2], strict=True)
    found = [row if h == str(row.height) else row._replace(fault=_WRONG_HEIGHT) for h, row in cases]
    return found + [lost[0]._replace(fault=_STRAY) for _ in lost[::2]]


def _is_stray(row: Row) -> bool:
    return row.height == 1 and row.text not in ("1", "-1") and not fault_in(row.text)
