"""What spreadsheets put round a table of numbers, and how they spell the numbers."""

import re
from functools import lru_cache

_FENCE = r"\n```[a-z]*+[^\S\n]*+(?![^\n])"
_END_OF_CELL = r"""(?![^\s,;"')\]}])"""
# Three zeros are left alone, since 1.000 may be a thousand.
_ZEROS = r"{mark}(?<=[0-9]{mark})(?<!\.[0-9]{mark})(?:00?+|0000++)"
_DECIMAL_COMMAS = r"\s*+(?:-?[0-9]++,0++;){2,}+-?[0-9]++,0++;*+\n"
_EXPONENT = r"(?<![\w.])[0-9](?:\.[0-9]{1,30}+)?+[eE]\+0[0-9]" + _END_OF_CELL
_MANY_CELLS = r"(?s).{{1,100000}}+[0-9{mark}]*+.?"  # in all, `re.sub` would hold millions of pieces
_NUMBER = re.compile(r"(?i)[-+]?(?:[\d.]+(?:e[-+]?\d+)?:?|nan|inf(?:inity)?|n/?a|none|null|#.+)")


def without_fences(text: str) -> str:
    """Empty the lines of backticks that come with text copied from a page of Markdown."""
    return re.sub(_FENCE, "\n", "\n" + text)[1:] if "```" in text else text


def with_plain_numbers(text: str) -> str:
    """Write whole numbers in digits alone.

    >>> with_plain_numbers("12.0,1.2E+01,1.5"), with_plain_numbers("3,0;1,0;2,0\\n")
    ('12,12,1.5', '3;1;2\\n')
    """
    if "+0" in text:
        text = re.sub(_EXPONENT, lambda number: _in_digits(number[0]), text)
    mark = "," if re.match(_DECIMAL_COMMAS, text + "\n") else "."
    if mark + "0" not in text:
        return text
    zeros = re.compile(_ZEROS.format(mark=re.escape(mark)) + _END_OF_CELL)
    return re.sub(_MANY_CELLS.format(mark=mark), lambda cells: zeros.sub("", cells[0]), text)


def is_heading(line: str) -> bool:
    """Say whether a line above rows of numbers is a title or names the columns.

    It is if it is mostly words, and no two numbers stand together. Beside a number, single letters
    are not enough. So a row with bad cells is no heading, and nor is one with a label.

    >>> [is_heading(line) for line in ("Puzzle 7", "a,b,c", ",0,1,2", "about 3,1", "3x4")]
    [True, True, True, False, False]
    """
    words = [word for word in line.replace(",", " ").split() if re.search(r"\w", word)]
    if line.startswith(",") and words == [str(column) for column in range(len(words))]:
        return True  # as pandas names columns
    kinds = "".join("0" if _NUMBER.fullmatch(word) else "a" for word in words)
    names = " ".join(word for word, kind in zip(words, kinds, strict=True) if kind == "a")
    has_enough_names = kinds.count("a") >= kinds.count("0") + kinds.startswith("0")
    letters = r"[^\W\d_]{2}" if re.search(r"(?<![^\s,])-?\d", line) else r"[^\W\d_].*[^\W\d_]"
    return bool(re.search(letters, names)) and has_enough_names and "00" not in kinds


def is_shuffled(header: str) -> bool:
    """Say whether a header numbers or letters its columns, but not in their order.

    >>> [is_shuffled(line) for line in ("id,t1,t10,t2", "c,b,a", "t1,t2,t10", "x,y,n")]
    [True, True, False, False]
    """
    numbered = re.findall(r"([^\W\d]++) ?(\d++)", header)
    places = [int(number) for name, number in numbered if name == numbered[0][0]]
    letters = [
        ord(word) for word in header.replace(",", " ").split() if re.fullmatch("[a-z]", word)
    ]
    if letters and max(letters) - min(letters) + 1 == len(letters):
        places = letters
    return len(set(places)) == len(places) > 2 and places != sorted(places)


@lru_cache(maxsize=1024)
def _in_digits(word: str) -> str:
    return str(int(value)) if (value := float(word)).is_integer() else word
