"""The puzzle: its options, and problems from text and from chance."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from bundled_tiles.encoding import Encoding, encoding_of
from bundled_tiles.formats import Reader
from bundled_tiles.goals import NAMES, named_goal, rival_goal
from bundled_tiles.problem import TilesProblem
from bundled_tiles.rows import MOST_CELLS

if TYPE_CHECKING:
    from random import Random

_MOST_CELLS_WITHOUT_TABLES = 12
_EXAMPLE_MOVES = 14
_DEFAULT_LINE = "# --goal blank-first\n"
_BOARDS_LOOKED_AT = 20  # to see which goal a file is meant for
_WORDS = (*NAMES, "next")


class _Default(str):
    """The value of an option that was not given."""


@attrs.frozen(kw_only=True)
class Tiles:
    """Sliding tiles, such as the 15-puzzle.

    A board is a line of numbers, row by row, with 0 for the blank, or a block with one line
    per row. A move is a tile and the way it slides: "5 left".
    """

    size: str | None = statesearch.option(
        None,
        help=f"Rows x columns, as in 3x4, up to {MOST_CELLS} cells. Without it, boards are square,"
        " and generate makes 4x4.",
    )
    goal: str = statesearch.option(
        _Default("blank-first"),
        help="blank-first, blank-last, snail, next if each start is followed by its goal,"
        ' or any board, as in "1 2 3 8 0 4 7 6 5".',
    )
    heuristic: Literal["misplaced", "manhattan", "linear-conflict", "patterns"] | None = (
        statesearch.option(
            None,
            help="By default manhattan or patterns, whichever is faster. bae cannot use patterns.",
            changes_answers=False,
        )
    )
    depth: int | None = statesearch.option(
        None,
        help="For generate: the exact number of moves that each board needs.",
        minimum=0,
        maximum=1000,
        changes_answers=False,
    )
    extra: Literal["none", "first", "last", "both"] | None = statesearch.option(
        None, help="The columns beside a board, such as its number. By default the input shows it."
    )

    def __attrs_post_init__(self) -> None:
        self._shape()

    def read(self, source: statesearch.Source, /) -> statesearch.Cases[TilesProblem]:
        reader = Reader(source, self._shape(), self.extra or "", goals=self._goal_name == "next")
        cases = statesearch.Cases(source, reader.parts(), reader.read, self._case)
        if isinstance(self.goal, _Default) and not source.lenient_text.startswith(_DEFAULT_LINE):
            top = [cases[n] for n in range(_BOARDS_LOOKED_AT) if cases.is_good(n + 1)]
            if top and (rival := rival_goal(top, reader.is_like_the_toy())):
                cause = f"the goal is in doubt (give --goal {rival} or --goal blank-first)"
                raise source.error(cause, line=reader.top[0].line_of(0))
        return cases

    def write(self, problems: Sequence[TilesProblem], /) -> str:
        """Boards that happen to lie near another goal get a line that settles it."""
        each = 2 if self._goal_name == "next" else 1
        boards = [p.encoding.unpack(b) for p in problems for b in (p.start, p.goal)[:each]]
        top = problems[:_BOARDS_LOOKED_AT] if self._goal_name == "blank-first" else []
        note = _DEFAULT_LINE if top and rival_goal(top) else ""
        return note + "".join(" ".join(map(str, tiles)) + "\n" for tiles in boards)

    def generate(self, random: "Random", /) -> TilesProblem:
        encoding = self._shape() or encoding_of(4, 4)
        if self.depth is not None:
            from bundled_tiles.depths import board_at_depth

            goal = self._goal(encoding)
            estimate = _best_estimate(encoding, goal, "linear-conflict")
            rules = TilesProblem(encoding, goal, goal, estimate)
            return self._problem(encoding, board_at_depth(rules, self.depth, random))
        while True:
            tiles = list(filter(None, encoding.unpack(self._goal(encoding))))
            if 1 not in (encoding.rows, encoding.columns):
                tiles.sort()
                random.shuffle(tiles)
            tiles.insert(random.randrange(encoding.cells), 0)
            problem = self._problem(encoding, encoding.pack(tiles))
            if problem.solvable:
                return problem

    def spellings(self, _problem: TilesProblem, name: str, /) -> list[str]:
        tile, way = name.split()
        blank = {"up": "down", "down": "up", "left": "right", "right": "left"}[way]
        return [blank, blank[0], "blank " + blank, way, way[0], tile, tile + way[0], "tile " + name]

    def example(self) -> TilesProblem:
        """Return a board a few moves from the goal, so near that no table pays."""
        from random import Random

        encoding = self._shape() or encoding_of(3, 3)
        walk, random = [self._goal(encoding)], Random(0)
        rules = TilesProblem(encoding, walk[0], walk[0], "manhattan")
        for _ in range(_EXAMPLE_MOVES):
            if fresh := [board for board in rules.successors(walk[-1]) if board not in walk]:
                walk.append(random.choice(fresh))
        return self._problem(encoding, walk[-1]) if self.heuristic else rules.starting_at(walk[-1])

    @property
    def _goal_name(self) -> str:
        return self.goal.strip().lower().replace("_", "-")

    def _shape(self) -> Encoding | None:
        size = None if self.size is None else _parse_size(self.size)
        return size if self._goal_name in _WORDS else _given_goal(self.goal, size)[0]

    def _goal(self, encoding: Encoding) -> int:
        if (name := self._goal_name) in _WORDS:
            return named_goal(NAMES[0] if name == "next" else name, encoding)
        return _given_goal(self.goal, encoding)[1]

    def _case(self, boards: list[tuple[Encoding, bytes]]) -> TilesProblem:
        return self._problem(boards[0][0], *(shape.pack(tiles) for shape, tiles in boards))

    def _problem(self, encoding: Encoding, start: int, goal: int | None = None) -> TilesProblem:
        goal = self._goal(encoding) if goal is None else goal
        if self.heuristic == "patterns" and not encoding.is_corner(encoding.blank(goal)):
            raise statesearch.InputError(
                "patterns needs a goal with its blank in a corner (try --heuristic linear-conflict)"
            )
        estimate = self.heuristic or _best_estimate(encoding, goal, "manhattan")
        return TilesProblem(encoding, start, goal, estimate)


@lru_cache(maxsize=64)
def _given_goal(text: str, size: Encoding | None) -> tuple[Encoding, int]:
    if not any(map(str.isdigit, text)):
        words = ", ".join(_WORDS)
        raise statesearch.InputError(f"--goal must be {words} or a board, not {text[:30]!r}")
    reader = Reader(statesearch.Source("--goal", text=text), size, "none", goals=False)
    (shape, tiles), *others = (reader.read(part)[0] for part in list(reader.parts()))
    if others:
        raise statesearch.InputError(f"--goal must be one board, not {1 + len(others)}")
    return shape, shape.pack(tiles)


def _parse_size(text: str) -> Encoding:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not (match and 2 <= int(match[1]) * int(match[2]) <= MOST_CELLS):
        rule = f"rows x columns, as in 3x4, for 2 to {MOST_CELLS} cells"
        raise statesearch.InputError(f"--size must be {rule}, not {text[:30]!r}")
    return encoding_of(int(match[1]), int(match[2]))


def _best_estimate(encoding: Encoding, goal: int, otherwise: str) -> str:
    if not _tables_pay(encoding):
        return otherwise
    return "patterns" if encoding.is_corner(encoding.blank(goal)) else "linear-conflict"


@cache
def _tables_pay(encoding: Encoding) -> bool:
    if encoding.cells <= _MOST_CELLS_WITHOUT_TABLES or 1 in (encoding.rows, encoding.columns):
        return False
    from bundled_tiles.patterns import builds_natively

    return builds_natively(encoding)
