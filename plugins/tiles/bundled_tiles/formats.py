"""The cases of a file, each checked. A case is one board, or a start and its goal."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from bundled_tiles.boards import GAP, block_fault, first_fault, length_fault, line_in, tiles_in
from bundled_tiles.encoding import Encoding
from bundled_tiles.layouts import Passage, halves, passages_in
from bundled_tiles.rows import GOAL, cells_in, rows_in
from statesearch import InputError, Source

_TOP = 100  # the boards that show the layout which all must have


class Reader:
    """Finds the part of a file that holds each case, and reads the parts that are wanted."""

    def __init__(self, source: Source, size: Encoding | None, extra: str, goals: bool) -> None:
        self._source, self._has_goals, self._count = source, goals, 0
        passages = passages_in(rows_in(source), size)
        self._rest = chain.from_iterable(map(halves, passages)) if goals else passages
        self.top = list(islice(self._rest, _TOP))
        if not self.top:
            raise source.error("there is no case (give a line of numbers, with 0 for the blank)")
        zeros = ["0" in chain(*map(cells_in, passage.rows)) for passage in self.top]
        self._has_zeros = 2 * sum(zeros) >= len(zeros)
        fits = Counter(fit for passage in self.top for fit in _columns_that_fit(passage, extra))
        best = dict(fit for fit in fits if fits[fit] == max(fits.values()))
        best = best or {"as given": (extra in ("first", "both"), extra in ("last", "both"))}
        self._before, self._after = source.agreed(best, line=self.top[0].line_of(0))

    def parts(self) -> Iterator[tuple[int, list[Passage]]]:
        """Give the number and the boards of each case, once no slip can have shifted them."""
        run, boards = list[tuple[int, list[Passage]]](), list[Passage]()  # a run ends at a gap
        usual_gap = min((p.gap for p in self.top[1:] if self._has_goals), default=0)
        has_blocks = any(p.rows[1:] for p in self.top)
        for last, passage in pairwise(chain([Passage([], None)], self.top, self._rest)):
            is_goal = passage.label and re.search(rf"(?<![a-z])(?:{GOAL})", passage.label)
            is_apart = not is_goal and (passage.label or passage.gap > usual_gap)
            if not self._has_goals or len(boards) != 1:
                if is_goal:
                    cause = "move this goal to --goal, or give --goal next and put its start first"
                    raise self._error(passage, None, 0, cause)
                if (is_apart and not last.is_torn) or self._count > 100_000:  # too many to hold
                    yield from run
                    run = []
                boards, self._count = [], self._count + 1
                run.append((self._count, boards))
            elif is_apart:
                break
            boards.append(passage)
            if has_blocks and last.rows and last.is_torn + passage.is_torn + (passage.gap < 1) > 1:
                yield run[0]  # a torn board touches another, or two may be one
                cause = "the end of this bad board is unclear (put an empty line after each board)"
                raise self._error(last if last.is_torn else passage, None, 0, cause)
        if self._has_goals and len(boards) == 1:
            self.read(run[-1])  # which says why a lone board is no case
        yield from run

    def read(self, part: tuple[int, list[Passage]]) -> list[tuple[Encoding, bytes]]:
        """Return the shape and the tiles of the start, and of any goal."""
        case, passages = part
        if any(n != self._count and not 1 < n < 10 for _, row in self.top[0].headings for n in row):
            self._board(self.top[0], 1)  # if its heading is a cut case, no number is certain
        boards = [self._board(passage, case) for passage in passages]
        if self._has_goals and (len(boards) < 2 or boards[0][0] is not boards[1][0]):
            raise self._error(passages[0], case, 0, "no goal of the same size follows this start")
        may_hide_size = case > 2 and boards[0][0].columns == 2 < len(passages[0].rows)  # as "3 2"
        if may_hide_size and len(passages[0].headings) != len(self.top[len(boards)].headings):
            raise self._error(passages[0], case, 0, "a row or a size line is lost, here or above")
        return boards

    def is_like_the_toy(self) -> bool:
        """Say whether the file begins with a size line, or its blanks are mostly not 0."""
        sizes = {n for _, numbers in self.top[0].headings for n in numbers} - {0, 1, self._count}
        return bool(sizes) or not self._has_zeros

    def _board(self, passage: Passage, case: int) -> tuple[Encoding, bytes]:
        shape, tiles = passage.shape, passage.tiles
        if shape is None or tiles is None:
            shape, tiles = self._line(passage, case)
        elif not tiles:
            raise self._error(passage, case, *block_fault(passage.rows, shape))
        if self._has_zeros and passage.has_gap:
            raise self._error(passage, case, 0, "this board lacks a cell: the others have a 0")
        for line, numbers in (heading for heading in passage.headings if heading[1]):
            ids = (case, case - 1) if any(p.headings for p in self.top[1:3]) else ()
            alone = [[n] for n in (shape.rows, shape.cells, shape.cells - 1, self._count, *ids)]
            if numbers not in ([shape.rows, shape.columns], [shape.columns, shape.rows], *alone):
                cause = f"this is neither the size, {shape}, nor the count of cases, {self._count}"
                raise self._source.error(cause, line=line, case=case)
        return shape, tiles

    def _line(self, passage: Passage, case: int) -> tuple[Encoding, bytes]:
        cells, shape = line_in(passage.rows[0], passage.shape)
        if shape is None:
            raise self._error(passage, case, 0, length_fault(cells, passage.shape))
        end = self._before + shape.cells
        board, others = cells[self._before : end], cells[: self._before] + cells[end:]
        if len(cells) != end + self._after or "".join(others).strip("+-.:0123456789"):
            wanted = f"expected a line of {end + self._after} numbers, not {' '.join(cells)[:99]!r}"
            hint = "look for a wrong tile or a second board, or give --size or --extra"
            raise self._error(passage, case, 0, f"{wanted} ({hint})")
        if not (tiles := tiles_in(board)):
            raise self._error(passage, case, 0, first_fault(board, shape)[1])
        passage.has_gap = GAP in board
        return shape, tiles

    def _error(self, at: Passage, case: int | None, row: int, cause: str) -> InputError:
        return self._source.error(cause, line=at.line_of(row), case=case)


def _columns_that_fit(passage: Passage, extra: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Give each reading of a line: its name, and the numbers of columns before and after."""
    cells, shape = line_in(passage.rows[0], passage.shape)
    if shape and passage.tiles is None and extra != "none":
        others = len(cells) - shape.cells
        if not extra and tiles_in(cells) and not (others and passage.shape):
            yield f"a board of {len(cells)} cells (give --size, or --extra none)", (0, 0)
        if extra != "last" and others > (extra == "both") and tiles_in(cells[1:][: shape.cells]):
            yield f"an id, a board and {others - 1} more (give --extra first)", (1, others - 1)
        if extra in ("", "last") and others and tiles_in(cells[: shape.cells]):
            yield f"a board and {others} more (give --extra last)", (0, others)
