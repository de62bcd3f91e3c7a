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
    shared = [rest[0].height] if len({row.height for row in rest}) == 1 else []
    pairs = [pair for h in shared if h > 2 for pair in (f"{count} {h}", f"{h} {count}")]
    if first.text in (count, *map(str, shared), *pairs) and shared != [1] and first.height != size:
        may_be_stack = first.text in pairs or is_permutation(first.text.split())
        if may_be_stack and not size and len(rest) == len(rows) - 1:
            raise source.error(_COUNT, line=first.line)
        rows = rest
    elif _is_stray(first):  # so not even the numbers of the cases are known
        raise source.error(_STRAY, line=first.line)
    return [row._replace(fault=_STRAY) if _is_stray(row) else row for row in rows]


def _under_heights(rows: list[Row]) -> list[Row]:
    """If every other row is a height, return the stacks under them."""
    heights = [row.text for row in rows[::2]]
    if len(rows) % 2 and heights[-1] == "0":  # as judges end their files
        heights, rows = heights[:-1], rows[:-1]
    if len(rows) % 2 or set(heights) == {"1"} or not all(map(str.isdecimal, heights)):
        return []
    cases = zip(heights, rows[1::2], strict=True)
    return [row if h == str(row.height) else row._replace(fault=_WRONG_HEIGHT) for h, row in cases]


def _is_stray(row: Row) -> bool:
    return row.height == 1 and row.text not in ("1", "-1") and not fault_in(row.text)
