"""What programs print round their moves: headings, totals and numbering."""

import re
from collections.abc import Iterable, Iterator

from statesearch.inputs.source import Source

CASE = r"(?:test )?(?:case|test|level|puzzle|board|problem|solution) ?#?[0-9]{1,9}\b:?"
_MOST_REMARKS, _LONGEST_REMARK = 20, 200
_NUMBER = r"(?<![\w+./-])[0-9]{1,99}+(?:\.[0-9]{1,99}+|/[1-9][0-9]{0,99}+)?"
_WORDS = (
    "the|enter|total|minimum|optimal|shortest|number|no\\.?|of|path|solution|solved|found|done|in"
)
TOTAL = (
    rf"\(?\b(?:(?:{_WORDS})[ :(]{{1,3}}){{0,6}}"
    rf"(?:(?P<count>{_NUMBER}) (?P<unit>[a-z]{{1,20}}s|move|step|flip|push)\b"
    r"|(?P<noun>cost|total|length|moves|steps|flips|pushes|[a-z]{1,20}s(?= ?[:=]))"
    rf"(?: (?:required|needed|made|taken|is|are))*+[ \t:=,;\"]++(?P<number>{_NUMBER})"
    r"(?: moves)?(?=[^\w\n]*+(?:$|[a-z ]++[:=])))[.!):]*+"
)
_HEADING = (
    rf"{CASE}|[a-z ]{{1,99}}+(?::[\",; ]*+$|(?=[0-9]++ [a-z]++:$))|```\w*+"
    r"|(?:solution|moves?|from\W{1,3}to|sep=)[\",; ]*+$"
    r"|[a-z ]{0,60}\b(?:solution|moves|steps|flips|path|plan|actions)(?: is| are)? ?[:=]"
)
_OPENING, _CLOSING = rf'(?im)[\s,;"]*+(?:{TOTAL}|{_HEADING})', rf'(?im)(?:{TOTAL}|```)[\s,;"]*+\Z'
_NUMBERING = r'(?i)"?(?:(?:step|move)? ?[#(\[]?([0-9]{1,9}) ?(?:[:)\]]|\.\s)|step ([0-9]{1,9}) -?)'

Total = tuple[int, str, str]  # a line, a noun and a number


def split_remarks(text: str, line: int, names: Iterable[str]) -> tuple[str, list[Total]]:
    """Return the moves in `text`, which begins on `line`, and the totals before and after them.

    If any of `names`, which are real moves, looks like a remark, then nothing is taken for one.
    """
    if any(re.fullmatch(_OPENING, name) for name in names):
        return text, []
    start, end, totals = 0, len(text), []
    for _ in range(_MOST_REMARKS):
        if found := re.compile(_OPENING).match(text, start, end):
            start = found.end()
        elif found := re.compile(_CLOSING).search(text, max(start, end - _LONGEST_REMARK), end):
            end = found.start()
        else:
            break
        if noun := found["noun"] or found["unit"]:
            at = line + text.count("\n", 0, found.start(found.lastgroup or 0))
            totals.append((at, noun.lower(), found["number"] or found["count"]))
    return "\n" * text.count("\n", 0, start) + text[start:end], totals


def lines_of(text: str, first: int, *, numbered: bool) -> Iterator[tuple[int, str]]:
    """Give the lines that are not blank. If `numbered`, take off a count from 0 or 1."""
    for index, line in enumerate(Source(text=text).lines()):
        label = re.match(_NUMBERING, line.text) if numbered else None
        start = label.end() if label and int(label[1] or label[2]) - index in (0, 1) else 0
        yield first + line.line - 1, line.text[start:].strip()
