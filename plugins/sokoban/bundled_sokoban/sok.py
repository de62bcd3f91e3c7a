"""Finding the levels and saved games of a SOK file, or of any text, among its titles and notes.

Only shape decides what is a level, so one with a slip in it keeps its number. A strip is a run of
rows. A level is one strip, or several that belong together.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import statesearch
from bundled_sokoban.boards import Drawing, standard_text

MAX_STRIPS = 300_000

_PLAYERS, _PIECES = set("@+pP"), set("@+pP$b.")
_COMMENT = r"\n(?i:comment: *\n(?:(?!comment(?::|.?end)).*\n)*+comment.?end)"
_END = r'[ \t",]*+(?=[;\n])'
_WORD = r"""(?<![^\s"'(])[pPbB]?[^\0-@[-`{-\xa0pPbB]{2}[^\s#]"""  # two letters that are no squares
_LABEL = rf"[^\n;#]*+\#(?:\#*+[ ])?[^\W_pPbB][^\n;#@$*]*+{_END}"  # such as "#1" or "## A"
_ROW = rf"""(?=[^\n;#]*+\#)(?!::|{_LABEL})(?:                 # A row has a wall, and
    (?![^\n;]*?{_WORD})                                       # no word,
  | (?=[ "]*+\#[^\n;@$]*+[@$][^\n;]*\#{_END})                 # or a piece between walls,
  | (?=(?>[^\n;]*?\#\|)[^\n;@$]*+[@$])).*+                    # or a piece after a bar.
"""
_STRIP = rf"""(?x)\n(?=[^\n;])(?:
    (?:\n?+(?:[-_ ",]*+\#[-_ #@+$*.",]*+(?=\n)|(?![^\n;|]*+\|){_ROW}))++   # rows without bars
  | {_ROW}                                                    # a line with bars
  | [-_ "0-9]*+[*B][-_ @+$*.pPbB0-9]*+(?<=[*B ]){_END}        # a row of boxes on targets
  | [ ]*+(?P<wall>[^-_#*=~:;.,+/|"\slurdLURD])(?P=wall){{2}}.*+       # a level with other walls
    (?:\n[ ]*+(?P=wall).+(?P=wall)(?=\n)){{2,99}})"""
_INNER_ROWS = r'\n(?:[ ",]*+(?:[0-9]*+[-_@+$.][-_@+$. ",]*+|#.*#[ ",]*+)\n)*+'
_ORNAMENT = rf"[^\n;@+$|pP]*+(?:;.*+)?|[-_*\s]*+|(?:#[ #]*+\n)++(?>[^\n@$]*?{_WORD})[^@$]*+"
_SLIPPED = r"(?=\S*[lurd]{4})[lurd]*+[^\s:][lurd]*+"  # moves with one stray character
_MOVES = rf"(?:(?=[^\n;a-z]*+[lurd])[lurd0-9()\[\]* \t]++|{_SLIPPED})(?=[;\n]).*"
_TITLE = r"solution\b(?:[ (]++(?P<moves>[0-9]++)/(?P<pushes>[0-9]++)(?!/))?[^\n:]*+[:\s]++"
_GAME = rf"(?i)\n(?:{_TITLE})?(?P<steps>{_MOVES}(?:\n{_MOVES})*+)"


def drawings(source: statesearch.Source, marks: dict[int, str]) -> Iterator[Drawing]:
    """Give each level, with its `marks` translated."""
    text = _uncommented(source).translate(marks) if marks else _uncommented(source)
    for separator in ";\t" if "##" not in text else "":  # each square may be a cell
        if separator.join("###") in text.replace('"', ""):
            text = text.replace(separator, ",")
    line = offset = 0
    for start, end in _spans(source, text):
        line, offset = line + text.count("\n", offset, start), start
        if not re.fullmatch(_ORNAMENT, rows := text[start:end]):
            yield re.sub(";.*", "", rows), range(line, line + rows.count("\n") + 1), None


def saved_games(source: statesearch.Source, tops: list[int]) -> Iterator[list[statesearch.Source]]:
    """Give the games below each of the lines `tops`, but none that is played in reverse."""
    lines = _uncommented(source).split("\n")
    for top, end in pairwise([*tops, len(lines)]):
        notes, games, line, offset = "\n".join([*lines[top:end], ""]), [], top, 0
        for game in re.finditer(_GAME, notes):
            line += notes.count("\n", offset, offset := game.start("steps"))
            totals = f"\n{game['moves']} moves, {game['pushes']} pushes" if game["moves"] else ""
            if "[" not in (steps := re.sub(r";.*|[*\s]", "", game["steps"])):
                games.append(source.part(steps + totals, line))
        yield games or [source.part("", top)]


def _uncommented(source: statesearch.Source) -> str:
    """Return the text with each `Comment:` block made blank. Line N follows the Nth line end."""
    return re.sub(_COMMENT, lambda it: "\n" * it[0].count("\n"), f"\n{source.lenient_text}\n")


def _spans(source: statesearch.Source, text: str) -> Iterator[tuple[int, int]]:
    """Give the start and end of each group of strips. Two that each have a player stay apart."""
    start, end, upper, above = 0, 0, "", set[str]()
    for count, strip in enumerate(re.finditer(_STRIP, text)):
        if count == MAX_STRIPS:
            raise source.error(f"there are more than {MAX_STRIPS:,} drawings (split the file)")
        lower, gap = strip[0][1:], text[end : strip.start() + 1]
        below = {mark for mark in _PIECES if mark in lower}
        are_two = above & _PLAYERS and below & _PLAYERS
        if not upper or are_two or not _belong(upper, gap, lower, bool(above and below)):
            yield start, end
            start, above = strip.start() + 1, set()
        end, upper, above = strip.end(), lower, above | below
    yield start, end


def _belong(upper: str, gap: str, lower: str, both_have_pieces: bool) -> bool:
    """Say whether one strip is scenery of the other, or there is a way between them."""
    is_drawn = re.fullmatch(_INNER_ROWS, gap)
    if not is_drawn and (gap.count("\n") > 2 or "|" in upper + lower):
        return False
    last = standard_text(upper.rpartition("\n")[2]).rpartition("|")[2]
    first = standard_text(lower.partition("\n")[0]).partition("|")[0]
    has_piece = re.search("[@+$]", last + first)  # which no outermost row has
    if (is_drawn and has_piece) or (not both_have_pieces and (is_drawn or has_piece)):
        return True
    left, right = max(last.find("#"), first.find("#")), min(last.rfind("#"), first.rfind("#"))
    return any("#" not in (last[column], first[column]) for column in range(left + 1, right))
