"""Splitting a file into its boards, and reading each in its layout."""

import re
from collections.abc import Iterator

import statesearch
from bundled_rushhour import boards, cars
from bundled_rushhour.boards import Board
from bundled_rushhour.case import Case, Choices
from bundled_rushhour.encoding import CELLS, SIDE
from bundled_rushhour.lines import LONGEST_LINE, SIZE, cells_of, kind_of, lines_of, words_of
from bundled_rushhour.problem import RushHourProblem

_EMPTY_CELL = re.compile(r",\s*+,\s*+[^\s,]")
_ONE_BAD_ROW = "|".join("r" * above + "[tnsc]" + "r" * (SIDE - 1 - above) for above in range(SIDE))
# The grammar of a case, over the letters that `kind_of` gives its lines. Every line matches, and
# a faulty board is one case, so those after it keep their numbers.
_CASE = re.compile(
    rf"""
    (?P<above> (?: [ nsu] | t(?!c)                           # words above a car may be a header
                 | e(?=[ nstu]*+ (?:[bh] | [re]{{6}}(?!r)))  # a title, if a whole board follows
               )*+ )
    (?: b | \Z | (?:{_ONE_BAD_ROW})(?!r)                      # one line, none, or a faulty board
      | (?P<list> (?:[hct] | [re](?=c)) (?:[ t]*+c | [re])*+ t* )
      | (?P<rows> (?:[re][ ]++){{6,}}+ [re]?(?![re])         # double-spaced rows
                | [re] (?:[ ]*+[re]){{5}}(?!r)               # six rows
                | [re]++ ) )                                 # several boards, or a faulty one
    """,
    re.VERBOSE,
)


def read_boards(source: statesearch.Source, choices: Choices) -> statesearch.Cases[RushHourProblem]:
    """Return the problems in `source`. Each is checked only if it is wanted."""
    known: dict[tuple[str, ...], Board] = {}

    def read(case: Case) -> Board:
        return known.get(case.texts) or known.setdefault(case.texts, _read(case, choices))

    is_json = re.match(r'[\s\[]*+\{\s*+"\w+"\s*:', source.lenient_text)
    cases = [cars.from_json(source)] if is_json else _cases(source)
    return statesearch.Cases(source, cases, read, lambda board: RushHourProblem(*board))


def _cases(source: statesearch.Source) -> Iterator[Case]:
    lines, count = lines_of(source), 0
    kinds = "".join(map(kind_of, lines))
    for found in _CASE.finditer(kinds):
        unsupported = kinds.find("u", *found.span("above"))
        first = found.end("above") if unsupported < 0 else unsupported
        if kinds.startswith(("tc", "ec"), first) and len(words_of(lines[first])) <= 2:
            first += 1  # a title, since it is too short to be a faulty header or car
        own = [at + 1 for at in range(first, found.end()) if kinds[at] != " "]
        is_several = found.lastgroup == "rows" and unsupported < 0 and len(own) >= 2 * SIDE - 1
        if is_several and len(own) % SIDE:
            cause = f"these {len(own)} rows do not make whole boards (a board has {SIDE} rows)"
            raise source.error(cause, line=own[0])
        size = SIDE if is_several else len(lines)
        for part in (own[at : at + size] for at in range(0, len(own), size)):
            count += 1
            texts = tuple([lines[number - 1] for number in part[:CELLS]])
            yield Case(source, count, found.lastgroup == "list", texts, part)
    if not count:
        raise source.error(f"there is no case (give a board of {CELLS} cells; # begins a comment)")
    last = len(kinds.rstrip())
    if kinds[last - 1] in "nst" and words_of(lines[last - 1]) != ("0",):
        raise source.error("no board follows this line (remove it, or put # before it)", line=last)
    _check_count(source, lines, kinds, count)


def _check_count(source: statesearch.Source, lines: list[str], kinds: str, count: int) -> None:
    """A number that opens the file, with none like it later, is the side or a count."""
    numbers = [int(words_of(lines[found.start()])[0]) for found in re.finditer("n", kinds)]
    is_count = kinds.lstrip(" t")[0] == "n" and set(numbers[1:]) <= {0, SIDE}
    if is_count and numbers[0] not in (SIDE, count, kinds.count("c") or count):
        cause = f"{numbers[0]} is neither the number of boards, {count}, nor their side, {SIDE}"
        raise source.error(f"{cause} (correct this line, or remove it)", line=kinds.index("n") + 1)


def _read(case: Case, choices: Choices) -> Board:
    for index, text in enumerate(case.texts):
        if len(text) > LONGEST_LINE:
            raise case.error(f"a board has {CELLS} cells (put each on its own line)", index)
        if "," in text and _EMPTY_CELL.search("," + text):
            raise case.error("this line has an empty cell (fill it in, with . if no car)", index)
    table = list(map(words_of, case.texts))
    if kind_of(case.texts[0]) == "u":
        if size := SIZE.fullmatch(" ".join(table[0])):
            raise case.error(f"the board is {size[1]} by {size[2]}, but only six by six is read")
        raise case.error("this title may give the red car or the exit (put # before it; see --red)")
    if case.is_list:
        return cars.read_list(case, table, choices)
    return boards.read_grid(case, list(map(cells_of, table)), choices)
