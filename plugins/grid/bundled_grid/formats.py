"""Reading and writing Moving AI `.scen` files."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from io import StringIO
from os.path import isdir, normpath

import statesearch
from bundled_grid.encoding import BLOCKED, Terrain
from bundled_grid.example import EXAMPLE_NAME, example_terrain
from bundled_grid.folders import find_map
from bundled_grid.maps import read_map
from bundled_grid.problem import GridProblem

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y, length"
_NUMBERS_AFTER_NAME = 7
_BUCKET_WIDTH = 4
_LONGEST_LINE = 4096
_MOST_NOTICES = 10


class ScenarioReader:
    """Reads one scenario file, and each map that it names once."""

    def __init__(self, source: statesearch.Source, map_path: str | None, neighbours: int) -> None:
        self._source, self._map_path, self._neighbours = source, map_path, neighbours
        self._terrains: dict[str, Terrain] = {}  # by the path in the scenario
        self._files: dict[str, Terrain] = {}
        self._blocked: list[str] = []

    def problems(self, prices: Mapping[str, float]) -> Iterator[GridProblem]:
        case = 0
        for tokens in self._source.lines():
            first = tokens.word("a bucket").lower()
            if first == "version":
                if not re.fullmatch(r"1(\.0*)?", tokens.word("the version")):
                    raise tokens.error("only version 1 of the scenario format is supported")
                tokens.end("the version")
            elif first.startswith("#"):
                continue
            elif first == "type":
                raise tokens.error("this is a map (give its scenario, a .scen file, instead)")
            else:
                tokens.case = case = case + 1
                yield GridProblem(*self._case(first, tokens), prices)
        if not case:
            raise self._source.error(f"there is no case (give one a line: {_FIELDS})")
        for message in self._blocked[:_MOST_NOTICES]:
            statesearch.notice(message)
        if (more := len(self._blocked) - _MOST_NOTICES) > 0:
            statesearch.notice(f"{self._source.name}: a start or goal is blocked in {more:,} more")

    def _case(self, bucket: str, tokens: statesearch.Tokens) -> tuple[Terrain, int, int]:
        if len(tokens.text) > _LONGEST_LINE:
            raise tokens.error(
                f"the line has more than {_LONGEST_LINE:,} characters (give one case a line)"
            )
        head, *numbers = tokens.text.rsplit(None, _NUMBERS_AFTER_NAME)
        bucket_and_path = head.split(None, 1)
        if len(numbers) < _NUMBERS_AFTER_NAME or len(bucket_and_path) < 2 or not bucket.isdigit():
            raise tokens.error(f"expected nine fields: {_FIELDS}")
        path = bucket_and_path[1]
        for _ in path.replace(",", " ").split():
            tokens.word("the map")
        terrain = self._terrain(path, tokens)
        width, height = tokens.integer("the map's width"), tokens.integer("the map's height")
        if (width, height) != (terrain.width, terrain.height):
            raise tokens.error(
                f"the case is for a map {width} wide and {height} high, but"
                f" {terrain.name!r} is {terrain.width} wide and {terrain.height} high"
            )
        start, goal = _read_cell(tokens, "start", terrain), _read_cell(tokens, "goal", terrain)
        for role, cell in ("start", start), ("goal", goal):
            if terrain.letters[cell] in BLOCKED:
                y, x = divmod(cell, terrain.width)
                cause = f"the {role} ({x}, {y}) is blocked by {terrain.letters[cell]!r}"
                self._blocked.append(str(tokens.error(f"{cause}, so there is no path")))
                break
        return terrain, start, goal

    def _terrain(self, path: str, tokens: statesearch.Tokens) -> Terrain:
        if path not in self._terrains:
            self._terrains[path] = self._load(path.strip('"').replace("\\", "/"), tokens)
        return self._terrains[path]

    def _load(self, path: str, tokens: statesearch.Tokens) -> Terrain:
        name = path.rpartition("/")[2]
        if name == EXAMPLE_NAME and self._map_path is None:
            return example_terrain(self._neighbours)
        try:
            if self._map_path is None or isdir(self._map_path):
                source = find_map(self._source, path, self._map_path)
                file = normpath(source.name)
            elif self._files and name not in self._files:
                raise statesearch.InputError(
                    "the scenario names a second map, but --map gives only one (give their folder)"
                )
            else:
                source, file = self._source.other(self._map_path), name
                _ = source.text
        except statesearch.InputError as error:
            raise tokens.error(str(error)) from None
        if file not in self._files:
            self._files[file] = read_map(source, self._neighbours)
        return self._files[file]


def write_scenario(problems: Iterable[GridProblem]) -> str:
    """Return a scenario file. Each problem is solved for the last column, -1 if it has no path."""
    rows = csv.writer(text := StringIO(), delimiter="\t", lineterminator="\n")
    for problem in problems:
        terrain, cost = problem.terrain, statesearch.solve(problem, path=False).cost
        fields = [int((cost or 0) // _BUCKET_WIDTH), terrain.name, terrain.width, terrain.height]
        for cell in problem.start, problem.goal:
            fields += cell % terrain.width, cell // terrain.width
        fields.append(-1 if cost is None else f"{float(cost):.10g}")
        rows.writerow(fields)
    return "version 1\n" + text.getvalue()


def _read_cell(tokens: statesearch.Tokens, role: str, terrain: Terrain) -> int:
    x, y = tokens.integer(f"the {role}'s x"), tokens.integer(f"the {role}'s y")
    if not (0 <= x < terrain.width and 0 <= y < terrain.height):
        raise tokens.error(
            f"the {role} ({x}, {y}) is off the map, which runs from (0, 0) to"
            f" ({terrain.width - 1}, {terrain.height - 1})"
        )
    return y * terrain.width + x
