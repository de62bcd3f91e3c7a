"""The cases of a file, each checked. A case is one board, or a start and its goal."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import statesearch
from bundled_tiles.boards import block_fault, first_fault, length_fault, line_in, tiles_in
from bundled_tiles.encoding import Encoding
from bundled_tiles.layouts import Passage, passages_in
from bundled_tiles.rows import cells_in, rows_in

_TOP = 100  # the boards that show the layout which all must have


class Reader:
    """Finds the part of a file that holds each case, and reads the parts that are wanted."""

    def __init__(
        self, source: statesearch.Source, size: Encoding | None, extra: str | None, goals: bool
    ) -> None:
        self._source, self._has_goals, self._count = source, goals, 0
        self._rest = passages_in(rows_in(source), size)
        self.top = list(islice(self._rest, _TOP))
        if not self.top:
            raise source.error("there is no case (give a line of numbers, with 0 for the blank)")
        fits = Counter(chain(*map(_columns_that_fit, self.top))) or Counter([("unknown", -1, 1)])
        best = {fit[0]: fit[1:] for fit in fits if fits[fit] == max(fits.values())}
        if extra:
            best = {extra: (0 if extra == "none" else max(best.values())[0], extra != "last")}
        self._extras, self._before = source.agreed(best, line=self.top[0].line_of(0))

    def parts(self) -> Iterator[tuple[int, list[Passage]]]:
        """Give the number and the boards of each case, once it is seen that no goal follows."""
        boards: list[Passage] = []
        for passage in chain(self.top, self._rest):
            if not self._has_goals or len(boards) != 1 or re.search("start|init", passage.label):
                if re.search(r"goal|target|final|\bend", passage.label):
                    cause = "move this goal to --goal, or give --goal next and put its start first"
                    raise self._error(passage, None, 0, cause)
                if boards:
                    yield self._count, boards
                boards, self._count = [], self._count + 1
            boards.append(passage)
            if not passage.has_clear_end:
                yield self._count, boards
                cause = "the end of this bad board is unclear (put an empty line after it)"
                raise self._error(passage, self._count, 0, cause)
        yield self._count, boards

    def read(self, part: tuple[int, list[Passage]]) -> list[tuple[Encoding, bytes]]:
        """Return the shape and the tiles of the start, and of any goal."""
        case, passages = part
        boards = [self._board(passage, case) for passage in passages]
        if self._has_goals and (len(boards) < 2 or boards[0][0] is not boards[1][0]):
            raise self._error(passages[0], case, 0, "no goal of the same size follows this start")
        return boards

    def is_like_the_toy(self) -> bool:
        """Say whether the file begins with a size line, or with a blank that is not 0."""
        sizes = {n for _, numbers in self.top[0].headings for n in numbers} - {0, 1, self._count}
        return bool(sizes) or "0" not in chain(*map(cells_in, self.top[0].rows))

    def _board(self, passage: Passage, case: int) -> tuple[Encoding, bytes]:
        shape, tiles = passage.shape, passage.tiles
        if shape is None or tiles is None:
            shape, tiles = self._line(passage, case)
        elif not tiles:
            raise self._error(passage, case, *block_fault(passage.rows, shape))
        sides = [shape.rows, shape.columns]
        alone = shape.rows, shape.cells, shape.cells - 1, case, case - 1, self._count
        for line, numbers in passage.headings:
            if numbers not in ([], sides, sides[::-1]) and (numbers[1:] or numbers[0] not in alone):
                cause = f"this is neither the size, {shape}, nor the count of cases, {self._count}"
                raise self._source.error(cause, line=line, case=case)
        return shape, tiles

    def _line(self, passage: Passage, case: int) -> tuple[Encoding, bytes]:
        cells, shape = line_in(passage.rows[0], passage.shape)
        if shape is None:
            raise self._error(passage, case, 0, length_fault(cells, passage.shape))
        first = self._before > 0 and len(cells) > shape.cells
        board, others = cells[first:][: shape.cells], cells[:first] + cells[first + shape.cells :]
        if self._extras not in (len(others), -1) or "".join(others).strip("+-.:0123456789"):
            wanted = f"expected a line of {shape.cells + max(self._extras, 0)} numbers"
            raise self._error(passage, case, 0, f"{wanted}, not {' '.join(cells)[:99]!r}")
        if not (tiles := tiles_in(board)):
            hint = " (put each board on its own line, and give --size if it is not square)"
            cause = first_fault(board, shape)[1] + (hint if others and self._extras < 0 else "")
            raise self._error(passage, case, 0, cause)
        return shape, tiles

    def _error(self, at: Passage, case: int | None, row: int, cause: str) -> statesearch.InputError:
        return self._source.error(cause, line=at.line_of(row), case=case)


def _columns_that_fit(passage: Passage) -> Iterator[tuple[str, int, int]]:
    """Give each reading of a line: its name, its other columns, and those before the board."""
    if passage.tiles is None:
        cells, shape = line_in(passage.rows[0], passage.shape)
        others = len(cells) - shape.cells if shape else 0
        if shape and tiles_in(cells) and not (others and passage.shape):
            yield f"a board of {len(cells)} cells (give --size, or --extra none)", others, -1
        if others and tiles_in(cells[1 : len(cells) - others + 1]):
            yield "a board after its number (give --extra first)", others, 1
        if others and tiles_in(cells[:-others]):
            yield "a board before its length (give --extra last)", others, 0
