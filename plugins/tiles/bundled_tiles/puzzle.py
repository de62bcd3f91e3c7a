"""The puzzle: its options, and problems from text and from chance."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

import attrs

import statesearch
from bundled_tiles.encoding import Encoding
from bundled_tiles.extra_columns import Extra
from bundled_tiles.formats import parse_size, read_boards, write_boards
from bundled_tiles.goals import NAMES, lie_nearer_another_goal, named_goal, rival_goal
from bundled_tiles.problem import TilesProblem
from bundled_tiles.rows import MOST_CELLS, has_lettered_blank

if TYPE_CHECKING:
    from random import Random

_MOST_CELLS_WITHOUT_TABLES = 12
_EXAMPLE_MOVES = 14
_DEFAULT_GOAL_LINE = "# --goal blank-first\n"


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
        help='blank-first, blank-last, snail, or any board, as in "1 2 3 8 0 4 7 6 5".',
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
    extra: Extra | None = statesearch.option(
        None, help="The columns beside a board, such as its number. By default the input shows it."
    )

    def __attrs_post_init__(self) -> None:
        self._shape()

    def read(self, source: statesearch.Source, /) -> list[TilesProblem]:
        boards = read_boards(source, self._shape(), self.extra)
        if isinstance(self.goal, _Default) and not source.text.startswith(_DEFAULT_GOAL_LINE):
            like_the_toy = boards.has_size_line or has_lettered_blank(source)
            if rival := rival_goal(boards.cases, like_the_toy):
                raise source.error(
                    f"the input may be meant for the goal {rival}, and not for the default,"
                    f" 0 1 2 ... (give --goal {rival} or --goal blank-first)",
                    line=next(source.table().lines()).line,
                )
            if lie_nearer_another_goal(boards.cases):
                statesearch.notice("the goal is the default, 0 1 2 ... (--goal chooses another)")
        return [self._problem(*case) for case in boards.cases]

    def write(self, problems: Sequence[TilesProblem], /) -> str:
        """Boards that happen to lie near another goal get a line that settles it."""
        boards = [(problem.encoding, problem.start) for problem in problems]
        is_in_doubt = self._goal_name == "blank-first" and rival_goal(boards)
        return (_DEFAULT_GOAL_LINE if is_in_doubt else "") + write_boards(boards)

    def generate(self, random: "Random", /) -> TilesProblem:
        encoding = self._shape() or parse_size("4x4")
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
        return [blank, blank[0], f"move {blank}", way, way[0], tile, tile + way[0], f"move {name}"]

    def example(self) -> TilesProblem:
        """Return a board a few moves from the goal, so near that no table pays."""
        from random import Random

        encoding = self._shape() or parse_size("3x3")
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
        size = None if self.size is None else parse_size(self.size)
        return size if self._goal_name in NAMES else _given_goal(self.goal, size)[0]

    def _goal(self, encoding: Encoding) -> int:
        if self._goal_name in NAMES:
            return named_goal(self._goal_name, encoding)
        return _given_goal(self.goal, encoding)[1]

    def _problem(self, encoding: Encoding, start: int) -> TilesProblem:
        goal = self._goal(encoding)
        if self.heuristic == "patterns" and not encoding.is_corner(encoding.blank(goal)):
            raise statesearch.InputError(
                "patterns needs a goal with its blank in a corner (try --heuristic linear-conflict)"
            )
        estimate = self.heuristic or _best_estimate(encoding, goal, "manhattan")
        return TilesProblem(encoding, start, goal, estimate)


@lru_cache(maxsize=64)
def _given_goal(text: str, size: Encoding | None) -> tuple[Encoding, int]:
    if not any(map(str.isdigit, text)):
        raise statesearch.InputError(
            f"--goal must be {', '.join(NAMES)} or a board, not {text[:30]!r}"
        )
    boards = read_boards(statesearch.Source("--goal", text=text), size, "none").cases
    if len(boards) > 1:
        raise statesearch.InputError(f"--goal must be one board, not {len(boards)}")
    return boards[0]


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
