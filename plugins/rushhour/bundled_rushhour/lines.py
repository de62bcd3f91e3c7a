"""The lines of a file, and what each holds to judge by its shape alone."""

import re
from collections.abc import Sequence
from functools import lru_cache

import statesearch
from bundled_rushhour.cars import is_car, is_header
from bundled_rushhour.encoding import CELLS, SIDE

LONGEST_LINE = 1000
_MOST_LINES, _MOST_DIFFERENT_LINES = 1_000_000, 300_000
SIZE = re.compile(r"(\d\d?)(?: ?[xX] ?| )(\d\d?)(?: \d{1,3})?")
_DATABASE_ROW = re.compile(r"(?:\d+[.:]? )?(\S{18,})(?: \d+)?")
_LONG_RUN = re.compile(r"(?<![\w.])[\w.]{30}")
_BORDER = re.compile(r"\+[-+]+\+|=+|---|-{7,}|```\w*|")
# A board that opens with # for a wall. It is refused for lack of that cell, not lost as a comment.
_WALL_FIRST = re.compile(r"(?m)^#(?=[\w.#]{35}$)(?=.*(?:oo|\.\.))#*")
# A row between two #s, or one that lacks the second, as the exit, above such a row.
_FRAMED_ROW = re.compile(r"(?m)^#((?: ?[\w.]){6})(?: ?#$|[ .]*+(?=\n#[\w. ]{6,13}#$))")
_SIGN_OF_WORDS = re.compile(
    r"""[^\W\d_] (?![ox]{2}) [a-z]{2} | [A-Z][AEIOU][A-Z]  # as in Level, or LEVEL
      | [^\W\d_A-Za-z]{2} | \?{3}                         # another alphabet, or another encoding
      | ^[A-Z]\d{1,3}$ | :$                               # a label, such as P1""",
    re.VERBOSE,
)
# What boards have and titles lack: empty cells, a long run, rows of six, a name twice running.
_SIGN_OF_CELLS = re.compile(r"\.\.|ooo|OOO| (?:\. |\S{35}|(?:\S{6} ){5}|(\w+) \1 )")
_SIGN_OF_ROW = re.compile(r"\.|oo|([^zZ])\1")  # in one short word, which may be "puzzle"
_SIGN_OF_EMPTY = re.compile(r"(?i)([.o0_-])\1")
_GOAL = re.compile(r"\b(?:red(?: car| is| ?[:=])|exit|target|goal)")


def lines_of(source: statesearch.Source) -> list[str]:
    """Return every line, with no comments, frames, quotes or brackets."""
    text = source.lenient_text.encode(errors="replace").decode()  # what is not UTF-8 becomes ?
    if text.count("\n") > _MOST_LINES or len(set(text.split("\n"))) > _MOST_DIFFERENT_LINES:
        most = f"{_MOST_LINES:,} lines, or {_MOST_DIFFERENT_LINES:,} different ones"
        raise source.error(f"there are more than {most} (split the file)")
    text = "\n".join(map(str.strip, text.split("\n")))
    text = _FRAMED_ROW.sub(r"\1", _WALL_FIRST.sub("", text))
    cells = source.part(text, None)  # among dots for empty cells, 1.0 is not a number
    return (cells if ".." in text else cells.sheet(lambda _: False)[1]).table().text.split("\n")


@lru_cache(maxsize=1 << 16)
def words_of(line: str) -> tuple[str, ...]:
    text = line[: LONGEST_LINE + 1].replace(",", " ").replace("|", " ").replace("/", " ")
    return tuple(text.split())


def cells_of(words: Sequence[str]) -> Sequence[str]:
    """Return the cells of a row or a board: its words if they are names, or else its characters."""
    joined = "".join(words)
    if len(words) in (1, len(joined)):
        return joined
    if len(words) <= 3 and (row := _DATABASE_ROW.fullmatch(" ".join(words))):
        return row[1]
    if len(joined) == CELLS:  # six words may be rows, or one row of long names
        return joined if len(words) != SIDE or _SIGN_OF_EMPTY.search(joined) else words
    return joined if len(joined) == SIDE and not re.search(r"\d", joined) else words


@lru_cache(maxsize=1 << 16)
def kind_of(line: str) -> str:
    """Return a letter for the kind of line, or a space if it is blank.

    The kinds are (b)oard, (r)ow, (h)eader, (c)ar, (n)umber, (s)ize, (t)itle, (e)ither a title or
    a row, and a size or title that asks for something (u)nsupported.
    """
    if len(line) > LONGEST_LINE or _LONG_RUN.search(line):
        return "b"
    words = words_of(line)
    text, cells = " ".join(words), len(cells_of(words))
    if _BORDER.fullmatch(text):
        return " "
    if is_car(words) or is_header(words):
        return "c" if is_car(words) else "h"
    if text.isdecimal() and cells < SIDE:
        return "n"
    if size := SIZE.fullmatch(text):
        return "s" if int(size[1]) == int(size[2]) == SIDE else "u"
    if _is_prose(text):
        return "u" if _GOAL.search(text.lower()) else "e" if cells == SIDE else "t"
    if cells == SIDE and "".join([word[-1] for word in words]) in ("012345", "123456"):
        return "e"  # it may number the columns
    return "r" if cells < CELLS // 2 else "b"


def _is_prose(text: str) -> bool:
    is_short_word = len(text) <= SIDE + 1 and " " not in text and not text.istitle()
    sign = _SIGN_OF_ROW if is_short_word else _SIGN_OF_CELLS
    return bool(_SIGN_OF_WORDS.search(text)) and not sign.search(f" {text} ")
