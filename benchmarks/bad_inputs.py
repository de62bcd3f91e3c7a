"""Input that must be refused, and the words that must say why. The tests use it too."""

from collections.abc import Callable, Iterator
from itertools import islice, permutations
from pathlib import Path
from typing import NamedTuple

LIMIT = 32 << 20
BILLION = 10**9
MAP = "type octile\nheight 2\nwidth 4\nmap\n..T.\nWS..\n"
SCENARIO = "0 pond.map 4 2 0 0 1 1 1\n"
BOARD = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM\n"


class BadInput(NamedTuple):
    """`command` has {} where the file goes."""

    name: str
    command: str
    text: Callable[[], str]
    cause: str

    def save(self, folder: Path) -> list[str]:
        """Write the files, and return the arguments for `statesearch`."""
        folder.mkdir(exist_ok=True)
        (folder / "pond.map").write_text(MAP)
        (folder / "pond.scen").write_text(SCENARIO * 2)
        (folder / "input").write_bytes(self.text().encode())
        files = {"{}": folder / "input", "pond.scen": folder / "pond.scen"}
        return [str(files.get(word, word)) for word in self.command.split()]


def _filled(piece: str, end: str = "", size: int = LIMIT) -> Callable[[], str]:
    return lambda: piece * ((size - len(end)) // len(piece)) + end


def _numbers(count: int) -> str:
    return " ".join(map(str, range(count))) + "\n"


_HANOI, _POSITIONS = "solve hanoi {}", "solve hanoi --format positions {}"
_TILES, _PANCAKE, _RUSH_HOUR = "solve tiles {}", "solve pancake {}", "solve rushhour {}"
_GRID, _MAP = "solve grid {}", "solve grid pond.scen --map {}"
_SOKOBAN, _VERIFY = "solve sokoban {}", "verify grid pond.scen {}"
_TOO_MANY = "more than 100,000 cases"

PAST_A_LIMIT = (
    BadInput("a billion cases", _HANOI, lambda: f"{BILLION}", "at most 100,000"),
    BadInput("a billion discs", _HANOI, lambda: f"1 {BILLION}", "at most 10,000"),
    BadInput("a billion pegs", _POSITIONS, lambda: f"1 {BILLION}", "at most 1,000"),
    BadInput("a billion cells", f"{_TILES} --size 1000x1000000", lambda: "0", "2 to 256 cells"),
    BadInput("a billion rows", _MAP, lambda: f"height {BILLION}", "at most 4,096"),
    BadInput("a billion columns", _MAP, lambda: f"width {BILLION}", "at most 4,096"),
    BadInput("a byte too many", _HANOI, lambda: " " * (LIMIT + 1), "larger than 32 MiB"),
    BadInput("one number", _HANOI, _filled("9"), "more than 100 digits"),
    BadInput("one size", _PANCAKE, _filled("9"), "more than 100 characters"),
    BadInput("one line of tiles", _TILES, _filled("10 "), "at most 256 cells"),
    BadInput("one line of pancakes", _PANCAKE, _filled(_numbers(101)[:-1] + " "), "at most 100"),
    BadInput("one line of cells", _RUSH_HOUR, _filled("oo "), "a board has 36 cells"),
    BadInput("one line of a scenario", _GRID, _filled("10 "), "more than 4,096 characters"),
    BadInput("millions of answers", _VERIFY, _filled("1\n"), _TOO_MANY),
)
TOO_MANY_CASES = (
    BadInput("hanoi", _POSITIONS, _filled("1 3 1 3\n"), _TOO_MANY),
    BadInput("tiles", _TILES, _filled("0 1 2 3\n"), _TOO_MANY),
    BadInput("pancake", _PANCAKE, _filled("1\n"), _TOO_MANY),
    BadInput("rushhour", _RUSH_HOUR, _filled("AA".ljust(36, "o") + "\n"), _TOO_MANY),
    BadInput("sokoban", _SOKOBAN, _filled("####\n#@*#\n####\n\n"), _TOO_MANY),
    BadInput("grid", _GRID, _filled(SCENARIO), _TOO_MANY),
)
_ROOM = LIMIT // 99_000  # the bytes that each case may have, if the file is to hold the most cases
_LEVEL = "#" * 18 + "\n#@$." + " " * 13 + "#\n" + ("#" + " " * 16 + "#\n") * 15 + "#" * 18 + "\n\n"
_MAZE = "S" + "." * 17 + "\n" + ("#." * 9 + "\n") * 16 + "." * 17 + "E\n\n"
_ROWS = "ABBC..\nA..C.D\nEXXC.D\nE.FFGG\nHH.I..\nJJ.I..\n\n"
_CELLS = [f"{tile or '':>3}" for tile in range(99, -1, -1)]
_GAPPED = "".join(" ".join(_CELLS[first : first + 10]) + "\n" for first in range(0, 100, 10))


def _renamed(board: str, names: str) -> Iterator[str]:
    """Give the board under each order of these names, since a reader may remember a repeat."""
    for order in permutations(names):
        yield board.translate(str.maketrans(names, "".join(order))).ljust(_ROOM) + "\n"


def bad_at_the_end(size: int = LIMIT) -> dict[str, tuple[BadInput, ...]]:
    """Return for each puzzle files of this size, in which only the last case is bad."""

    def file(name: str, command: str, good: str | Iterator[str], bad: str, cause: str) -> BadInput:
        if isinstance(good, str):
            return BadInput(name, command, _filled(good, bad, size), cause)
        return BadInput(
            name, command, lambda: "".join(islice(good, size // (_ROOM + 2))) + bad, cause
        )

    return {
        "hanoi": (
            file("large towers", _POSITIONS, "10000 999\n" + "999 " * 20_000, "1 3 1 x", "'x'"),
            file("many towers", _POSITIONS, "85 4\n" + "1 2 3 4 1 " * 34 + "\n", "1 3 1 x", "'x'"),
        ),
        "tiles": (
            file("large boards", _TILES, _numbers(256), _numbers(256).replace("255", "y"), "'y'"),
            file("many boards", _TILES, _numbers(121), _numbers(121).replace("120", "y"), "'y'"),
            file("blocks with a gap", _TILES, _GAPPED, _GAPPED.replace("55", " y"), "'y'"),
        ),
        "pancake": (
            file("many stacks", _PANCAKE, _numbers(100)[:-1].ljust(_ROOM) + "\n", "1 2 x", "'x'"),
            file("blank lines", _PANCAKE, ",\n", "1 2 x", "'x'"),
        ),
        "rushhour": (
            file("lines", _RUSH_HOUR, _renamed(BOARD[:-1], "BDEFGHIJKLM"), "?" + BOARD[1:], "'?'"),
            file("six rows", _RUSH_HOUR, _renamed(_ROWS, "ABCDEFGHIJ"), "?" + _ROWS[1:], "'?'"),
        ),
        "sokoban": (file("many levels", _SOKOBAN, _LEVEL, _LEVEL.replace("@", " "), "player"),),
        "grid": (
            file("a scenario", _GRID, SCENARIO[:-1].ljust(_ROOM) + "\n", "0 x", "nine fields"),
            file("mazes", f"{_GRID} --neighbours 4", _MAZE, _MAZE.replace("#", "?"), "--walls"),
        ),
    }
