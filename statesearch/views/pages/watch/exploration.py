"""Recorded searches as data for the page that watches them.

`shapes` lists each distinct [x, y, width, height, colour, label]. `backdrop` and each of `pictures`
are numbers of shapes. `pictures` and `texts` have an entry for each state, which is null if it is
left out. `isMap` says that every state is one cell of a map. A search has a column for each field
of its nodes, and the states and nodes of its path.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import inf
from typing import Any

import attrs

from statesearch.costs.arithmetic import for_users, format_cost
from statesearch.model.model import Model
from statesearch.problem import Cost
from statesearch.result import Result, Status
from statesearch.runs.recording import Node, Recording
from statesearch.shape import Shape
from statesearch.support.text import printable
from statesearch.views.pages.shared.pictures import Numbering, checked_shapes, text_of
from statesearch.views.reports import describe_reason

_FEW_NODES = 5_000  # in a larger tree, only the expanded states and the path can be looked at
_MOST_NODES = 400_000  # a larger tree is drawn without its frontier
_LONGEST_TEXT = 2_000
_WIDEST_MAP = 2_048


@attrs.frozen
class Exploration:
    """A recorded search, in the states of `model`."""

    model: Model[Any]
    recording: Recording
    result: Result[Any]
    is_informed: bool

    def estimate(self, node: Node) -> Cost | None:
        """Return a node's h, or None if the search has no heuristic in its direction."""
        problem = self.model
        heuristic = problem.estimate_to_start if node.backward else problem.estimate
        return for_users(heuristic(node.state)) if heuristic and self.is_informed else None


def page_data(explorations: Sequence[Exploration]) -> dict[str, Any]:
    """Return what the page needs. The first search's problem draws the states of all."""
    states = _States(explorations[0].model)
    searches = [_search(one, states) for one in explorations]
    return {"searches": searches, **states.data()}


class _States:
    """Numbers the states, and draws those that can be looked at."""

    def __init__(self, model: Model[Any]) -> None:
        self._model = model
        self._numbers: Numbering[Hashable] = Numbering()
        self._shapes: Numbering[tuple[Any, ...]] = Numbering()
        self._states: dict[int, Any] = {}
        self.wanted: set[int] = set()

    def number(self, state: Any) -> int:
        number = self._numbers[self._model.identity(state)]
        self._states.setdefault(number, state)
        return number

    def data(self) -> dict[str, Any]:
        picture, backdrop = self._model.picture, self._model.backdrop
        if picture is None:
            texts = [_text(s) if n in self.wanted else None for n, s in self._states.items()]
            return {"texts": texts, "isMap": False}
        scenery = [self._shape(shape) for shape in checked_shapes(backdrop() if backdrop else ())]
        pictures: list[list[int] | None] = []
        is_map = bool(self._states)
        for number, state in self._states.items():
            if is_map or number in self.wanted:
                shapes = list(checked_shapes(picture(state), state))
                is_map = is_map and len(shapes) == 1 and _is_cell(shapes[0])
                pictures.append([self._shape(shape) for shape in shapes])
            else:
                pictures.append(None)
        looks = [(*place, printable(label)) for *place, label in self._shapes]
        return {
            "shapes": looks,
            "backdrop": scenery,
            "pictures": pictures,
            "isMap": is_map and _fits_a_map(looks),
        }

    def _shape(self, shape: Shape) -> int:
        return self._shapes[shape.x, shape.y, shape.width, shape.height, shape.colour, shape.label]


def _is_cell(shape: Shape) -> bool:
    return shape.width == shape.height == 1 and shape.x % 1 == shape.y % 1 == 0


def _fits_a_map(shapes: Sequence[tuple[Any, ...]]) -> bool:
    return all(
        max(s[axis] + s[axis + 2] for s in shapes) - min(s[axis] for s in shapes) <= _WIDEST_MAP
        for axis in (0, 1)
    )


def _text(state: object) -> str:
    text = str(state)
    return text_of(text[:_LONGEST_TEXT] + "…" if len(text) > _LONGEST_TEXT else text)


def _search(exploration: Exploration, states: _States) -> dict[str, Any]:
    nodes, result = exploration.recording.nodes, exploration.result
    has_frontier = len(nodes) <= _MOST_NODES
    if not has_frontier:
        nodes = [node for node in nodes if node.expanded]
    places = {node: place for place, node in enumerate(nodes)}
    numbers = [states.number(node.state) for node in nodes]
    parents = [places[node.parent] if node.parent else -1 for node in nodes]
    path = [states.number(state) for state in result.path or ()] if nodes else []
    path_nodes = _nodes_along(path, nodes, numbers, parents)
    is_few = len(nodes) <= _FEW_NODES
    is_shown = [is_few or bool(n.expanded) or i in path_nodes for i, n in enumerate(nodes)]
    states.wanted.update(number for number, shown in zip(numbers, is_shown, strict=True) if shown)
    return {
        "engine": printable(result.stats.engine),
        "verdict": _verdict(result),
        "isCutShort": result.reason is not None,
        "hasFrontier": has_frontier,
        "state": numbers,
        "parent": parents,
        "backward": [int(node.backward) for node in nodes],
        "reached": [node.reached for node in nodes],
        "expanded": [node.expanded or 0 for node in nodes],
        "g": [_number(node.g) for node in nodes],
        "h": [
            _number(exploration.estimate(node)) if shown else None
            for node, shown in zip(nodes, is_shown, strict=True)
        ],
        "path": path,
        "pathNodes": sorted(path_nodes),
    }


def _nodes_along(
    path: list[int], nodes: Sequence[Node], numbers: list[int], parents: list[int]
) -> set[int]:
    """Return a node for each move of the path, from one branch of the tree as far as can be."""
    moves: dict[int, tuple[int, int]] = {}
    for place, parent in enumerate(parents):
        if parent >= 0:
            ends = numbers[parent], numbers[place]
            moves[place] = ends[::-1] if nodes[place].backward else ends
    latest = {move: place for place, move in moves.items()}
    along, above = set(), -1
    for move in reversed(list(pairwise(path))):
        if move in latest:
            along.add(place := above if moves.get(above) == move else latest[move])
            above = parents[place]
    return along


def _number(cost: Cost | None) -> float | str | None:
    """Return a cost for JSON, which has no infinity, and no numbers past the floats."""
    if cost is None or (type(cost) is int and cost < 2**53):
        return cost
    return round(float(cost), 6) if cost < 1e300 else "∞" if cost == inf else "huge"


def _verdict(result: Result[Any]) -> str:
    if result.status is Status.UNSOLVABLE:
        return "Proved that there is no path"
    found = f"Any path costs at least {format_cost(result.lower_bound)}"
    if result.cost is not None:
        proof = "proved the least" if result.optimal else "not proved the least"
        found = f"Cost {format_cost(result.cost)}, {proof}"
    return f"Cut short: {describe_reason(result.reason)}. {found}" if result.reason else found
