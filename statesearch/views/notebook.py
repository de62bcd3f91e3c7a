"""Results and censuses as HTML for a notebook."""

from collections.abc import Sequence
from html import escape

from statesearch.costs.arithmetic import format_cost
from statesearch.problem import Problem, S
from statesearch.result import Result, Status
from statesearch.shape import COLOURS
from statesearch.support.text import counted, format_seconds
from statesearch.views.pages.replay.page import replay_frame
from statesearch.views.reports import describe_reason

_MOST_LAYERS = 200
_LONGEST_BAR = 320  # pixels


def result_html(problem: Problem[S] | None, result: Result[S]) -> str:
    """Return the replay if there can be one, and otherwise what the search proved."""
    if problem is not None and (frame := replay_frame(problem, result)):
        return frame
    bound = f"Any solution costs at least {format_cost(result.lower_bound)}."
    if result.cost is not None:
        stop = "" if result.reason is None else f"; {describe_reason(result.reason)}"
        verdict = f"Solved at cost {format_cost(result.cost)}{stop}."
        proof = "No solution costs less." if result.optimal else bound
    elif result.status is Status.UNSOLVABLE:
        verdict, proof = "Unsolvable.", "It is proved that no path reaches a goal."
    else:
        assert result.reason is not None
        verdict, proof = f"No answer: {describe_reason(result.reason)}.", bound
    stats = result.stats
    work = (
        f"{stats.engine} on the {stats.backend} backend:"
        f" {counted(stats.expanded, 'expansion')} in {format_seconds(stats.seconds)}"
    )
    return f"<p><b>{verdict}</b> {proof}<br><small>{escape(work)}</small></p>"


def census_html(summary: str, layers: Sequence[int]) -> str:
    """Return a table with a bar for each layer. Of very many, it has the first and the last."""
    most, half = max(layers), _MOST_LAYERS // 2

    def row(depth: int) -> str:
        width = max(1, _LONGEST_BAR * layers[depth] // most)
        bar = f'<div style="width:{width}px;height:1em;background:{COLOURS["blue"]}"></div>'
        return f"<tr><td>{depth:,}</td><td>{layers[depth]:,}</td><td>{bar}</td></tr>"

    depths = range(len(layers))
    if (hidden := len(layers) - _MOST_LAYERS) > 0:
        gap = f'<tr><td colspan="3" style="text-align:left">({hidden:,} more)</td></tr>'
        rows = [*map(row, depths[:half]), gap, *map(row, depths[-half:])]
    else:
        rows = [*map(row, depths)]
    return (
        f"<p><b>{escape(summary)}</b></p>"
        '<div style="max-height:30em;overflow:auto"><table style="text-align:right">'
        "<thead><tr><th>depth</th><th>states</th><th></th></tr></thead>"
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )
