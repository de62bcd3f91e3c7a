"""A solution as one web page that needs no network."""

from itertools import pairwise

from statesearch.costs.arithmetic import format_cost
from statesearch.errors import UnsupportedProblemError
from statesearch.model.model import model_of
from statesearch.problem import Problem, S
from statesearch.result import Result
from statesearch.support.text import counted, printable
from statesearch.transforms.steps import by_steps, in_steps
from statesearch.views.pages.replay.animation import animation
from statesearch.views.pages.shared.document import BOARD, document, framed
from statesearch.views.pages.shared.pictures import Numbering

MAX_MOVES = 100_000
_SCRIPTS = ("shared/playback.js", "replay/recording.js", "replay/move_list.js", "replay/player.js")


def replay_page(problem: Problem[S], result: Result[S], title: str, puzzle: str = "PUZZLE") -> str:
    """Return the page for a result that has a path. `puzzle` is its name in commands."""
    searched = model_of(problem)
    model, result = by_steps(searched), in_steps(searched, result)
    assert result.length is not None
    assert result.path is not None
    assert result.moves is not None
    if result.length > MAX_MOVES:
        raise UnsupportedProblemError(
            f"the solution has more than the {MAX_MOVES:,} moves that a replay holds"
            " (statesearch solve --moves prints any number)"
        )
    names: Numbering[str] = Numbering()
    moves = [names[move] for move in result.moves]
    words: Numbering[str] = Numbering()
    in_words = model.describe_move
    described = [words[str(in_words(*move))] for move in pairwise(result.path)] if in_words else []
    data = {
        "names": list(map(printable, names)),
        "moves": moves,
        "words": list(map(printable, words)),
        "described": described,
        **animation(model, result.path),
    }
    summary = _summary(result, has_costs=model.cost is not None)
    parts = (*BOARD, "replay/replay.html", "replay/replay.css", *_SCRIPTS)
    return document("replay", parts, data, title=title, summary=summary, puzzle=puzzle)


def replay_frame(problem: Problem[S], result: Result[S]) -> str | None:
    """Return the page in a frame for a notebook, or None if the path is too long for one."""
    if result.length is None or result.length > MAX_MOVES:
        return None
    title = model_of(problem).title.replace("the problem", "Solution")
    return framed(replay_page(problem, result, title), "Replay of the solution", 600)


def _summary(result: Result[S], has_costs: bool) -> str:
    assert result.length is not None
    assert result.cost is not None
    size = counted(result.length, "move")
    if has_costs:
        size += f", cost {format_cost(result.cost)}"
    if result.optimal:
        return f"{size}, proved {'cheapest' if has_costs else 'shortest'}"
    return f"{size}; a better solution may exist"
