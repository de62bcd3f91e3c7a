"""Reading and writing Moving AI `.scen` files."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from io import StringIO
from os.path import isdir, normpath
from typing import NamedTuple

from bundled_grid.encoding import BLOCKED, Terrain
from bundled_grid.example import EXAMPLE_NAME, example_terrain
from bundled_grid.folders import find_map
from bundled_grid.maps import read_map
from bundled_grid.problem import GridProblem
from statesearch import InputError, Source, notice, solve

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"
_NUMBERS = ("map's width", "map's height", "start's x", "start's y", "goal's x", "goal's y")
_BUCKET_WIDTH = 4
_LONGEST_LINE = 4096
_MOST_NOTICES = _MOST_TITLES = 10
_OPENING = 1 << 20  # characters, in which a scenario shows itself
_GAP = r'[ \t,;"]'
_HEADER = rf"^{_GAP}*+(?:version{_GAP}++\d|type{_GAP}++octile)"
_NAME, _NUMBER = r"""[^\s,;"'\[]{2}""", rf"(?:{_GAP}{{1,99}}+\d[\d.]*+)"  # a maze's cell is shorter
_SIGN = re.compile(rf"(?im){_HEADER}|{_NAME}{_NUMBER}{{4}}")
_VERSION_1 = rf"version{_GAP}++1(?:[.,]0*+)?{_GAP}*+$"
_NEXT_LINE = re.compile(rf'(?im)(?:[\s,;"`]++|#.*+|{_VERSION_1})*+(.*)')
_DELIMITER = re.compile(r'[\d.]*+"? ?([,;])')
_WHOLE = re.compile(r"[-+]?[0-9]{1,9}(?:[.,]00?)?|[0-9](?:\.[0-9]+)?[eE]\+0[0-9]")


class _Line(NamedTuple):
    case: int
    number: int
    text: str


_Case = tuple[_Line, Terrain, int, int]  # with its start and its goal


def is_scenario(source: Source) -> bool:
    """Say whether a file has a line that only the Moving AI formats have."""
    return bool(_SIGN.search(source.lenient_text, 0, _OPENING))


class ScenarioReader:
    """Reads one scenario file, and each map that it names once."""

    def __init__(self, source: Source, map_path: str | None, neighbours: int) -> None:
        self._source, self._map_path, self._neighbours = source, map_path, neighbours
        self._terrain = cache(self._load)  # by the path in the scenario
        self._files: dict[str, Terrain] = {}
        self._blocked_cases = 0

    def lines(self) -> Iterator[_Line]:
        """Give each line that is a case."""
        text, case, number, start = self._source.lenient_text, 0, 1, 0
        # A checkpoint depends on the maps that were read, so read them whichever cases are chosen.
        loads_all = self._map_path is None or isdir(self._map_path)
        for index, found in enumerate(_NEXT_LINE.finditer(text)):
            number, start = number + text.count("\n", start, found.start(1)), found.start(1)
            if (line := found[1])[:7].lower() == "version":
                cause = "only version 1 of the scenario format is supported"
                raise self._source.error(cause, line=number)
            if line[:4].lower() == "type":
                cause = "this is a map (give its scenario, a .scen file, instead)"
                raise self._source.error(cause, line=number)
            may_be_title = not case and index < _MOST_TITLES and not line[:1].isdigit()
            if line and (not may_be_title or re.search(_NUMBER * 3, line)):
                try:
                    if loads_all:
                        self._terrain(_fields(line)[0])
                except InputError:  # which is raised again if this case is chosen
                    loads_all = False
                yield _Line(case := case + 1, number, line)
        if not case:
            raise self._source.error(f"there is no case (give one a line: {_FIELDS})")

    def read(self, line: _Line) -> _Case:
        """Check a case, and load its map."""
        try:
            path, *words = _fields(line.text)
            width, height, start_x, start_y, goal_x, goal_y = map(_whole_number, _NUMBERS, words)
            terrain = self._terrain(path)
            if (width, height) != (terrain.width, terrain.height):
                raise InputError(
                    f"the case is for a map {width} wide and {height} high, but"
                    f" {terrain.name!r} is {terrain.width} wide and {terrain.height} high"
                )
            for role, x, y in ("start", start_x, start_y), ("goal", goal_x, goal_y):
                if not (0 <= x < width and 0 <= y < height):
                    extent = f"which runs from (0, 0) to ({width - 1}, {height - 1})"
                    raise InputError(f"the {role} ({x}, {y}) is off the map, {extent}")
        except InputError as error:
            raise self._source.error(str(error), line=line.number, case=line.case) from None
        return line, terrain, start_y * width + start_x, goal_y * width + goal_x

    def problem(self, prices: Mapping[str, float], case: _Case) -> GridProblem:
        """Return the problem of a case that was read, with a notice if an end of it is blocked."""
        line, terrain, start, goal = case
        for role, cell in ("start", start), ("goal", goal):
            if (letter := terrain.letters[cell]) in BLOCKED:
                y, x = divmod(cell, terrain.width)
                cause = f"the {role} ({x}, {y}) is blocked by {letter!r}, so there is no path"
                self._blocked_cases += 1
                if self._blocked_cases <= _MOST_NOTICES:
                    notice(str(self._source.error(cause, line=line.number, case=line.case)))
                elif self._blocked_cases == _MOST_NOTICES + 1:
                    notice(f"{self._source.name}: more starts or goals are blocked")
                break
        return GridProblem(terrain, start, goal, prices)

    def _load(self, written: str) -> Terrain:
        path = written.strip('" ').replace("\\", "/")
        file = path.rpartition("/")[2]
        if file == EXAMPLE_NAME and self._map_path is None:
            return example_terrain(self._neighbours)
        if self._map_path is None or isdir(self._map_path):
            source = find_map(self._source, path, self._map_path)
            file = normpath(source.name)
        elif self._files and file not in self._files:
            cause = "the scenario names a second map, but --map gives only one (give their folder)"
            raise InputError(cause)
        else:
            source = self._source.other(self._map_path)
        if file not in self._files:
            self._files[file] = read_map(source, self._neighbours)
        return self._files[file]


def write_scenario(problems: Iterable[GridProblem]) -> str:
    """Return a scenario file. Each problem is solved for the last column, -1 if it has no path."""
    rows = csv.writer(text := StringIO(), delimiter="\t", lineterminator="\n")
    for problem in problems:
        terrain, cost = problem.terrain, solve(problem, path=False).cost
        fields = [int((cost or 0) // _BUCKET_WIDTH), terrain.name, terrain.width, terrain.height]
        for cell in problem.start, problem.goal:
            fields += cell % terrain.width, cell // terrain.width
        fields.append(-1 if cost is None else f"{float(cost):.10g}")
        rows.writerow(fields)
    return "version 1\n" + text.getvalue()


def _fields(line: str) -> list[str]:
    """Return the fields between the bucket and the length. The map's path may have spaces."""
    if len(line) > _LONGEST_LINE:
        raise InputError(f"the line has more than {_LONGEST_LINE:,} characters (give one case)")
    line = line.rstrip(' \t,;"')
    if delimiter := _DELIMITER.match(line):
        fields = next(csv.reader([line], delimiter=delimiter[1], skipinitialspace=True))
    else:
        head, *rest = line.rsplit(None, len(_NUMBERS) + 1)
        fields = head.split(None, 1) + rest
    if len(fields) != len(_NUMBERS) + 3 or not _WHOLE.fullmatch(fields[0].strip('" ')):
        raise InputError(f"expected nine fields: {_FIELDS}")
    return fields[1:-1]


@lru_cache(maxsize=1 << 15)
def _whole_number(what: str, word: str) -> int:
    """Read digits, or a spreadsheet's `12.0` or `1.2E+01`."""
    word = word.strip('" ')
    if _WHOLE.fullmatch(word) and (value := float(word.replace(",", "."))).is_integer():
        return int(value)
    raise InputError(f"expected the {what}, a whole number, but found {word[:30]!r}")
