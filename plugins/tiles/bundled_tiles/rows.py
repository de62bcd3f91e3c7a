"""The rows of a file as numbers, however the blank and the tiles are spelled."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import NamedTuple

import statesearch

MOST_CELLS = 256
MOST_EXTRAS = 6  # numbers beside a board: Korf's table has estimates, lengths and nodes
TOO_MANY_CELLS = f"a board has at most {MOST_CELLS} cells (put each on its own line)"
_BLANKS = ("x", "X", "_", "-", ".", "*", "b", "B", "None", "null")
_TILES = {str(tile): tile for tile in range(MOST_CELLS)} | dict.fromkeys(_BLANKS, 0)
_NUMBER = re.compile(r"\+?([0-9]{1,100})(?:[.:]|\.0)?")
_SIZE = re.compile(r"([0-9]{1,3})[xX×]([0-9]{1,3})")
_LABEL = re.compile(r"\s*[A-Za-z][\w ]{0,40}[:=]")
_CAPTION = re.compile(r"\s*[A-Za-z]{3,20} +[0-9]+\s*")  # as in "Puzzle 7"
_WORD = re.compile(r"[^\s,]+")
_MOST_HEADERS = 5


class Row(NamedTuple):
    tokens: statesearch.Tokens
    tiles: list[int]

    @property
    def number(self) -> int:
        return self.tokens.line


def read_rows(source: statesearch.Source, one_column: bool) -> Iterator[Row]:
    """Give each row below the headers. On a board of one column, 102 is a tile and not a row."""
    rows = source.rows()
    top = list(islice(rows, _MOST_HEADERS))
    while len(top) > 1 and _is_header(top[0].text[:4096]):
        del top[0]
    return (row for row in map(_read_row, chain(top, rows), repeat(one_column)) if row.tiles)


def has_lettered_blank(source: statesearch.Source) -> bool:
    """Say whether the file begins with a board whose blank is `x` or `_`, as on the toy."""
    return re.search(r"(?m)^[^#A-Wa-w\n]*[xX_]", source.text[:1000]) is not None


def _is_header(text: str) -> bool:
    words = _WORD.findall(_LABEL.sub("", text, count=1))
    if text.startswith(",") and words == [str(column) for column in range(len(words))]:
        return True  # as pandas names columns
    if "," in text:  # a name may have several words
        words = [cell.strip() for cell in chain(*csv.reader(text.split("\n"))) if cell.strip()]
        words = [word for word in words if not _LABEL.match(word)] or ["0"]
    names = [word for word in words if word[0].isalpha() and not _digits(word)]
    return 2 * len(names) > len(words) and "goal" not in text.lower()


def _read_row(tokens: statesearch.Tokens, one_column: bool) -> Row:
    words: list[str] = []
    while not tokens.at_end:
        if len(words) == MOST_CELLS + MOST_EXTRAS:
            raise tokens.error(TOO_MANY_CELLS)
        words.append(tokens.word("a tile"))
    if len(words) > 1 or one_column:
        try:
            return Row(tokens, [_TILES[word] for word in words])
        except KeyError:
            pass
    if "goal" in tokens.text[:100].lower():
        raise tokens.error("a file holds only boards to solve (move the goal to --goal)")
    if _CAPTION.fullmatch(tokens.text):
        return Row(tokens, [])
    if len(words) == 1 and len(words[0]) == 9 and set(words[0]) <= _TILES.keys():
        return Row(tokens, [_TILES[character] for character in words[0]])
    if label := _LABEL.match(line := " ".join(words)):
        words = line[label.end() :].split()
    if len(words) == 1 and (size := _SIZE.fullmatch(words[0])) and not _is_row(words[0]):
        return Row(tokens, [int(size[1]), int(size[2])])
    if len(words) == 1 and _is_row(words[0]):
        return Row(tokens, _digits(words[0]))
    return Row(tokens, [tile for word in words for tile in _tiles_of(word, tokens)])


def _digits(word: str) -> list[int]:
    """Return a tile for each character, or nothing unless they are all tiles and all differ."""
    tiles = [_TILES.get(character, -1) for character in word[:20] if character not in "/|"]
    return tiles if -1 not in tiles and len(set(tiles)) == len(tiles) else []


def _is_row(word: str) -> bool:
    return len(_digits(word)) > 2


def _tiles_of(word: str, tokens: statesearch.Tokens) -> list[int]:
    if word in _TILES:
        return [_TILES[word]]
    digits = _digits(word)
    if word in ("/", "|") or (len(digits) > 3 and max(digits) == len(digits) - 1):
        return digits
    if number := _NUMBER.fullmatch(word):
        return [int(number[1])]
    raise tokens.error(f"expected a tile, a whole number of at least 0, but found {word[:30]!r}")
