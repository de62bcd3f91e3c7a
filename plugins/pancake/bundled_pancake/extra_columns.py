"""Which numbers of a row are not pancakes: the first, the last or both."""

from bundled_pancake.rows import OPENING_ROWS, Row, fault_in, is_permutation, unsigned
from statesearch import Source

_STACK = {"none": slice(None), "first": slice(1, None), "last": slice(-1), "both": slice(1, -1)}
_READINGS = {
    "first": "a stack after its number or its height (give --extra first)",
    "last": "a stack before its length (give --extra last)",
    "both": "a stack between its number and its length (give --extra both)",
}
_FIRST = {"", "id", "index", "instance", "case", "problem", "no", "number", "n", "height"}
_MIDDLE = {"stack", "pancakes", "permutation", "perm", "sizes", "state", "start"}
_LAST = {"length", "optimal", "flips", "moves", "cost", "depth", "distance", "solution", "answer"}


def extra_in_header(header: str, top: list[Row]) -> str | None:
    """Return the columns that a header names as not pancakes, unless the rows hint at more."""
    cells = header.lower().replace("_", " ").rstrip(", ").split("," if "," in header else None)
    names = [cell.strip(". ").rpartition(" ")[2] for cell in cells] or [""]
    first, last = names[0] in _FIRST, names[-1] in _LAST
    extra = ("both" if last else "first") if first else "last"
    if (first or last) and len(names) <= 3 and _MIDDLE & set(names[1:-1] or names):
        return "both" if len(names) == 3 else extra
    names_each = (first or last) and "," in header and len(names) == top[-1].height
    return extra if names_each and (_fits(top, extra) or not _fits(top, "both")) else None


def extra_in_rows(source: Source, rows: list[Row], size: int | None, down: bool) -> str:
    """Return the extra numbers that the rows show, or raise. They may be written `down` columns."""
    firsts, top = [row.text.partition(" ")[0].rstrip(".") for row in rows], rows[:OPENING_ROWS]
    has_heights = firsts == [str(row.height - 1) for row in rows] and (down or len(rows) > 1)
    offsets = {float(first) - at if first.isdecimal() else None for at, first in enumerate(firsts)}
    is_numbered = has_heights or (len(rows) > 1 and len(offsets) == 1 and None not in offsets)
    others = [e for e in _READINGS if size in (None, without(e, top[0]).height) and _fits(top, e)]
    if is_numbered and (numbered := [e for e in others if e != "last"]):
        good = [unsigned(row.text) for row in top if _holds_a_permutation(row, numbered[0])]
        if size or any(first.rstrip(".") in rest for first, *rest in good):  # so no pancakes
            if size or numbered[0] == "first" or any(last in rest for _, *rest, last in good):
                return numbered[0]
            cause = f"this may be {_READINGS['first']}, or {_READINGS['both']}"
            raise source.error(cause, line=top[0].line)
    is_plain = size or (_fits(top, "none") and not (has_heights and "first" in others))
    if is_plain or not (others or is_numbered) or all(fault_in(row.text) for row in rows):
        return "none"
    other = _READINGS[others[0] if others else "first"]
    raise source.error(f"this may be a stack (give --extra none), or {other}", line=top[0].line)


def without(extra: str, row: Row) -> Row:
    """Return a row without these numbers. One that stands alone is kept: it may be a height."""
    is_whole = extra == "none" or " " not in row.text
    return row if is_whole else row._replace(text=" ".join(row.text.split()[_STACK[extra]]))


def hint(row: Row) -> str:
    """Return advice for a row that is no stack, if it holds one beside other numbers."""
    found = (text for extra, text in _READINGS.items() if _holds_a_permutation(row, extra))
    return next((f"; this may be {text}" for text in found), "")


def _fits(rows: list[Row], extra: str) -> bool:
    """Say whether the rows are permutations beside these numbers. Up to half may be bad cases."""
    rest = [without(extra, row) for row in rows if not _holds_a_permutation(row, extra)]
    return 2 * len(rest) <= len(rows) and all(fault_in(row.text) for row in rest)


def _holds_a_permutation(row: Row, extra: str) -> bool:
    """An instance number is whole. So is a length, and no stack needs over two flips a pancake."""
    words, stack = row.text.split(" "), unsigned(row.text)[_STACK[extra]]
    lengths = map(str, range(2 * len(stack) + ("-" in row.text)))
    has_number = extra in ("none", "last") or words[0].rstrip(".").isdecimal()
    has_length = extra in ("none", "first") or words[-1] in lengths
    return len(stack) > 1 and is_permutation(stack) and has_number and has_length
