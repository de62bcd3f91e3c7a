"""A file as rows of cells. A row is a line, or a list in brackets."""

import re
from collections.abc import Iterator
from functools import lru_cache

import statesearch

MOST_CELLS, MOST_SIDE = 256, 16
MOST_WORDS = 2 * MOST_CELLS  # a longer row is not split to its end
GOAL = "goal|target|final|end"
_TOP = 1 << 16  # the characters among which titles are looked for
_MORE_THAN_A_TITLE = re.compile(
    rf"""(?ix) (?:[^\W\d]?[0-9]){{7}}  # a run of digits, perhaps with a slip
    | ^\w+ (?:\ :|\ *=) \s*$ | ^(?:goal|target|size)\b [^,]*,*$  # a name in JSON, or a label
    | ^(?:the\ )? (?:{GOAL}) (?:\ state|,\ *start)? \W*$  # a goal that comes first"""
)
_DECORATIONS = {"--": r"[-+]{3,}+", "array(": r"(?:np\.)?array", "ow ": r"[Rr]ow \d+:", "#": "#"}
_EMPTY_CELL = re.compile(r", *+(?=,)")
_RUN = re.compile(r"(?=.{3,10}$)[0-9]*.?[0-9]*")  # of digits, and perhaps the blank


def rows_in(source: statesearch.Source) -> Iterator[str]:
    """Give each row below the titles, with the line ends and empty lines that come before it."""
    headings, _ = source.part(source.lenient_text[:_TOP], None).sheet()
    titles = {heading.text for heading in headings if not _MORE_THAN_A_TITLE.search(heading.text)}
    text = source.sheet(titles.__contains__)[1].text.replace("],", "] ").replace("),", ") ")
    for sign, pattern in _DECORATIONS.items():  # looking for a sign is much quicker
        text = re.sub(pattern, "", text) if sign in text else text
    text = text if "," in text or ";" in text else text.replace("\t", ",")
    return source.part(text.replace("|", " ").replace("/", " "), None).row_texts()


@lru_cache(maxsize=8)
def cells_in(row: str) -> list[str]:
    """Return the cells, with _ for an empty one between others. A run such as 142 is three."""
    if "," in row:
        row = _EMPTY_CELL.sub(",_", row.strip(", \t\n"), MOST_WORDS)
    words = row.replace(",", " ").split(None, MOST_WORDS)
    if len(words) > 4 or len("".join(words)) <= 2 * len(words):
        return words
    is_all_runs = len(words) == 1 or len(set("".join(words))) == 9 == 3 * len(words)
    runs = [word for word in words if (is_all_runs or len(word) == 9) and _RUN.fullmatch(word)]
    return [cell for word in words for cell in (word if word in runs else [word])]
