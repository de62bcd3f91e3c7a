"""Finding the levels and saved games of a SOK file, or of any text, among its titles and notes.

Only shape decides what is a level, so one with a slip in it keeps its number. A strip is a run of
rows. A level is one strip, or several that belong together. The patterns are all in verbose form.
"""

import re
from bisect import bisect
from collections.abc import Iterator

import statesearch
from bundled_sokoban.boards import MAX_TEXT, Drawing, is_closed

MAX_WITHOUT_PLAYER = 30_000
Games = dict[statesearch.Source, bool]  # the steps of each, and whether its title says "Solution"

_PLAYER, _PIECE = re.compile("[@+pP]"), re.compile("[@+pP$b.]")
_COMMENT = r"(?ix) \n comment:[ ]*\n  (?: (?!comment: | comment.?end) .*\n )*+  comment.?end"

_END = r'[ \t",]*+ $'  # a spreadsheet may pad a line
_LETTER = r"(?: [ac-oq-zAC-OQ-Z] | [^\0-\xa0] )"  # of any alphabet, but not a square like p or b
_WORD = rf"""(?<![^\s"'(]) [pPbB]? {_LETTER} {_LETTER} [^\s\#]"""  # after a space, quote or bracket
_LABEL = rf"[^\n\#]*+ (?<!\d)\# (?:\#*+[ ])? (?:\d|{_LETTER}) [^\n\#@$*]*+ $"  # such as #12 or ## A
_PLAIN_ROW = r'[-_ ",]*+ \# [-_ \#@+$*.",]*+ $'
_ROW = rf"""(?=[^\n\#]*+ \#) (?!:: | {_LABEL}) (?:  # A row has a wall, and
    (?! .*? {_WORD})                              # no word,
  | (?= [ "]*+ \# [^\n@$]*+ [@$] .* \# {_END})    # or else a piece between walls,
  | (?= (?>.*?\#\|) [^\n@$]*+ [@$])               # or a piece after a wall and a bar.
) .*+"""
_OTHER_WALL = r'[^-_\#*=~:.,+/|"\slurdLURD]'  # neither a square, a move nor an ornament
_STRIP = rf"""(?mx) \n (?=.) (?:
    (?: \n?+ (?: {_PLAIN_ROW} | (?![^\n|]*+\|) {_ROW}) )++   # lines of one row each
  | {_ROW}                                                 # a line with bars between its rows
  | [-_ "0-9]*+ [*B] [-_ @+$*.pPbB0-9]*+ (?<=[*B ]) {_END}  # a row that boxes on targets enclose
  | [ ]*+ (?P<wall>{_OTHER_WALL}) (?P=wall){{2}} .*+        # the top of a level with other walls,
    (?: \n [ ]*+ (?P=wall) .+ (?P=wall) $ ){{2,99}}          # and its other rows
)"""
_EMPTY_ROWS = r'(?x) \n (?: [ ",]*+ [0-9]*+ [-_@+$.] [-_@+$. ",]*+ \n )*+'  # any rows without walls
_ORNAMENT = r"(?x) [^\n@+$|pP]*+ | [-_*\s]*+"  # one line with no player or box, or only stars

_MOVES = r"(?=[^\na-z]*+[lurd]) [lurd0-9()\[\]* \t]++"  # with at least one step
_MISTYPED = r"(?=\S*[lurd]{4}) [lurd]*+ [^\s:] [lurd]*+ [ ]*+"  # steps with one stray character
_GAME = rf"""(?imx) \n (?P<title> solution\b [^\n:]*+ [:\s]++ )? (?=.)
    (?P<steps> (?: \n?+ (?:{_MOVES} | {_MISTYPED}) $ )++ )"""


def drawings(source: statesearch.Source, marks: dict[int, str]) -> Iterator[Drawing]:
    """Give each level, with its `marks` translated."""
    text, line, offset = _uncommented(source, marks), 0, 0
    for start, end in _spans(source, text):
        line, offset = line + text.count("\n", offset, start), start
        if not re.fullmatch(_ORNAMENT, rows := text[start:end]):
            yield rows, range(line, line + rows.count("\n") + 1), None


def saved_games(source: statesearch.Source, tops: list[int]) -> list[Games]:
    """Return the games below each of the lines `tops`, but none that is played in reverse."""
    text, line, offset, games = _uncommented(source, {}), 0, 0, [Games() for _ in tops]
    for game in re.finditer(_GAME, text):
        line, offset = line + text.count("\n", offset, game.start("steps")), game.start("steps")
        if line > tops[0] and "[" not in (steps := re.sub(r"[*\s]", "", game["steps"])):
            games[bisect(tops, line) - 1][source.part(steps, line)] = bool(game["title"])
    return games


def _uncommented(source: statesearch.Source, marks: dict[int, str]) -> str:
    """Return the text with its comments made blank. Line N follows the Nth line end."""
    text = re.sub(_COMMENT, lambda it: "\n" * it[0].count("\n"), f"\n{source.lenient_text}\n")
    text = text.translate(marks) if marks else text
    for separator in ";\t":  # between cells of one square each
        if "##" not in text and separator.join("###") in text.replace('"', ""):
            text = text.replace(separator, ",")
    return re.sub(";.*", "", text)


def _spans(source: statesearch.Source, text: str) -> Iterator[tuple[int, int]]:
    """Give the start and end of each group of strips that belong together."""
    start = end = without_player = 0
    for strip in re.finditer(_STRIP, text):
        top = strip.start() + 1
        upper, gap, lower = text[start:end], text[end:top], text[top : strip.end()]
        if not upper or not _belong_together(upper, gap, lower):
            yield start, end
            start = top
        end = strip.end()
        without_player += not _PLAYER.search(lower)
        if without_player > MAX_WITHOUT_PLAYER:
            raise source.error(f"more than {MAX_WITHOUT_PLAYER:,} drawings have no player, @ or +")
    yield start, end


def _belong_together(upper: str, gap: str, lower: str) -> bool:
    """Say whether one part is scenery of the other, or they are halves of one level."""
    if (_PLAYER.search(upper) and _PLAYER.search(lower)) or len(upper) > MAX_TEXT:
        return False
    if re.fullmatch(_EMPTY_ROWS, gap):
        may_be_levels = "\n" not in upper + lower and min(upper.count("|"), lower.count("|")) > 1
        if not may_be_levels and not (_PIECE.search(upper) and _PIECE.search(lower)):
            return True  # scenery has no pieces
    else:  # one blank or mistyped line may have cut through a room
        facing_rows = re.split("[|\n]", upper)[-1], re.split("[|\n]", lower, maxsplit=1)[0]
        if gap.count("\n") > 2 or not any(re.search("#[^#]+#", row) for row in facing_rows):
            return False
    return not is_closed(upper) and not is_closed(lower)
