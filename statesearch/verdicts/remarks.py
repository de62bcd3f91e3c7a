"""What programs print round their moves: headings, totals, statistics and numbering."""

import re
from collections.abc import Iterator

from statesearch.inputs.source import Source

_MOST_REMARKS, _LONGEST_REMARK = 20, 200
_GAP = r'[\s,;"]*+'  # with a spreadsheet's quotes and empty cells
_NUMBER = r"(?<![\w+./-])[0-9]{1,99}+(?:\.[0-9]{1,99}+|/[1-9][0-9]{0,99}+)?"  # 7, 2.5 or 7/3

# A total, such as `Solved in 7 moves` or `The number of moves is 7`.
_FILLER = r"the|enter|total|minimum|optimal|shortest|number|no\.?|of|path|solution|solved|found"
_OPENING_WORDS = rf"(?:(?:{_FILLER}|done|in)[ :(]{{1,3}}){{0,6}}"
_NUMBER_FIRST = rf"(?P<count>{_NUMBER}) (?P<unit>[a-z]{{1,20}}s|move|step|flip|push)\b"
_NOUN = r"cost|total|length|depth|moves|steps|flips|pushes|[a-z]{1,20}s(?= ?[:=])"
_VERB = r'(?: (?:required|needed|made|taken|is|are))*+[ \t:=,;"]++'
_NO_MOVE_FOLLOWS = r"(?=[^\w\n]*+(?:$|[a-z ]++[:=]))"  # one does in `Flips: 3 2`
_NOUN_FIRST = rf"(?P<noun>{_NOUN}){_VERB}(?P<number>{_NUMBER})(?: moves)?{_NO_MOVE_FOLLOWS}"
TOTAL = rf"\(?\b{_OPENING_WORDS}(?:{_NUMBER_FIRST}|{_NOUN_FIRST})[.!):]*+"

CASE = r"(?:test )?(?:case|test|level|puzzle|board|problem|solution) ?#?([0-9]{1,9})\b:?"
_TITLE = r'(?P<title>(?!no )[a-z].{0,200}:)[",; ]*+$'  # a line that ends in a colon
_COLUMNS = r'(?:solution|moves?|from\W{1,3}to|sep=)[",; ]*+$'  # a spreadsheet's first row
_LABEL = r"(?!no )[a-z ]{0,60}\b(?:solution|moves|steps|flips|path|plan|actions)(?: is| are)? ?[:=]"
_BEFORE_MOVES = rf"(?im){_GAP}(?:{_TITLE}|{TOTAL}|{CASE}|{_COLUMNS}|{_LABEL}|```\w*+)"
_AFTER_MOVES = rf"(?im)(?:{TOTAL}|```){_GAP}\Z"
_AMONG_MOVES = rf"(?im)(?:^|(?=\()){TOTAL}"
# A total without a noun, such as `RD 2`, `2 RD` or `rRdD (4/2)`. But `1 left` may be a tile's move.
_BARE = r"(?P<total>[(\[]?([0-9]{1,99}+)(?:/([0-9]{1,99}+))?[)\]]?)"
_BARE_LAST = rf"(?is)(?:[^(\[]+\s(?=[(\[])|(?:.*\s)?(?=\S*[a-z])\S++[ \t]++){_BARE}\s*+"
_BARE_FIRST = rf"(?i)\s*+(?!1\s++[a-z]{{2,}}+\s*+\Z){_BARE}[ \t]++[a-z].*+\s*+"

# A line that says nothing of the moves: a comment, or a statistic such as `Search time: 0.1 s`.
_DETAIL = r"(?:elapsed|run|running|search|total|taken|expanded|explored|generated|visited)"
_STATISTIC = rf"(?:{_DETAIL} ?)?(?:time|nodes|states|memory)(?: {_DETAIL})? ?[:=] *+[0-9.,]++"
_EFFORT = rf"(?:{_DETAIL} )?[0-9,]++ (?:nodes|states)(?: {_DETAIL})?(?: in [0-9.]++)?"
_REPORT = rf"(?:{_STATISTIC}|{_EFFORT}) ?(?:m?s|sec|seconds|[kmg]b)?|solution found|solved|done"
ASIDE = rf"(?im)^ *+(?:#++(?: .*)?|(?:{_REPORT})\W?)$"

_STEP = r"(?:step|move) ?#?[0-9]{1,9} ?:|(?:step|move)? ?#?[0-9]{1,9} ?(?:\)|\.\s)"
_NUMBERING = rf'(?i)"?(?:{_STEP}|[(\[][0-9]{{1,9}}[)\]](?= *+\w)|#?(?P<bare>[0-9]{{1,9}}) ?:)'
Total = tuple[int, str, str, bool]  # a line, a noun, a number, and whether they are in a title


def split_remarks(text: str, line: int, names: set[str]) -> Iterator[tuple[str, list[Total]]]:
    """Give each way to split `text`, which begins on `line`, into its moves and their totals.

    If any of `names`, which are real moves, looks like a remark, then nothing is taken for one.
    """
    before, after = re.compile(_BEFORE_MOVES), re.compile(_AFTER_MOVES)
    start, end, totals = 0, len(text), []
    for _ in range(0 if any(map(before.fullmatch, names)) else _MOST_REMARKS):
        if remark := before.match(text, start, end):
            start = remark.end()
        elif remark := after.search(text, max(start, end - _LONGEST_REMARK), end):
            end = remark.start()
        else:
            break
        for total in re.finditer(f"(?im){TOTAL}", words := remark[0].lstrip(' \n,;"')):
            at = line + text.count("\n", 0, remark.end() - len(words))
            noun, number = total["noun"] or total["unit"], total["number"] or total["count"]
            totals.append((at, noun.lower(), number, remark.lastgroup == "title"))
    yield (text := "\n" * text.count("\n", 0, start) + text[start:end]), totals
    bare = re.fullmatch(_BARE_LAST, text) or re.fullmatch(_BARE_FIRST, text)
    if bare and not any(map(str.isdigit, names)):
        at = line + text.count("\n", 0, bare.start("total"))
        stated = {"moves": bare[2], "pushes": bare[3]} if bare[3] else {"cost": bare[2]}
        rest = text[: bare.start("total")] + text[bare.end("total") :]
        yield rest, totals + [(at, noun, number, False) for noun, number in stated.items()]
    elif stray := re.search(_AMONG_MOVES, text):  # a line after it is likelier to be at fault
        at = line + text.count("\n", 0, stray.start())
        yield re.sub(_AMONG_MOVES, "", text), [(at, "moves so far", "", False)]


def lines_of(text: str, first: int, *, numbered: bool) -> Iterator[tuple[int, str]]:
    """Give the lines that are not blank. If `numbered`, take off their numbers."""
    for index, line in enumerate(Source(text=text).lines()):
        label = re.match(_NUMBERING, line.text) if numbered else None
        if label and label["bare"] and int(label["bare"]) not in (index, index + 1):
            label = None  # out of turn, `5:` may be a cost or a tile
        yield first + line.line - 1, line.text[label.end() if label else 0 :].strip()
