"""A census as JSON, and as text for a terminal."""

from collections.abc import Iterator

import attrs

from statesearch.cases.setup import Setup
from statesearch.model.model import model_of
from statesearch.problem import Problem, S
from statesearch.studies.census.census import Census
from statesearch.support.text import counted
from statesearch.views.terminal.board import Board
from statesearch.views.terminal.canvas import Screen
from statesearch.views.terminal.chart import bar_chart


def json_report(setup: Setup, problem: Problem[S], result: Census[S]) -> dict[str, object]:
    """Return a census's fields. Its deepest states are written as input, if they can be."""
    return {
        "layers": result.layers,
        "complete": result.complete,
        "total": result.total,
        "radius": result.radius,
        "width": result.width,
        "deepest": [setup.describe_state(problem, state) for state in result.deepest],
        "reason": result.reason,
        **attrs.asdict(result.stats),
    }


def text_report(case: int, problem: Problem[S], result: Census[S], screen: Screen) -> Iterator[str]:
    """Give the lines of a bar chart, the totals, and pictures of the deepest states."""
    yield from bar_chart(result.layers, screen.columns, blocks=screen.unicode)
    yield ""
    figures = f"{counted(result.total, 'state')}, radius {result.radius:,}, width {result.width:,}"
    if model_of(problem).steps:
        figures += " (by the long moves of the search, not by single steps)"
    yield f"case {case}: {'' if result.complete else 'incomplete; so far '}{figures}"
    yield f"At depth {result.radius:,}, {len(result.deepest)} of {result.layers[-1]:,}:"
    board = Board(problem, screen)
    for state in result.deepest:
        yield from ("", *board.lines(state))
