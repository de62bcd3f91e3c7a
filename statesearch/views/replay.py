"""A solution as one web page that needs no network. Its parts are in the folder `page`."""

from __future__ import annotations

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from statesearch.abilities import Abilities
from statesearch.costs import format_cost
from statesearch.errors import UnsupportedProblemError
from statesearch.problem import MadeProblem, Problem, S
from statesearch.result import Result
from statesearch.text import counted, printable
from statesearch.views.replay_film import Numbering, film

MAX_MOVES = 100_000


def replay_page(problem: Problem[S], result: Result[S], title: str) -> str:
    """Return the page for a result that has a path."""
    assert result.length is not None
    assert result.path is not None
    assert result.moves is not None
    if result.length > MAX_MOVES:
        raise UnsupportedProblemError(
            f"the solution has more than the {MAX_MOVES:,} moves that a replay holds"
            " (statesearch solve --moves prints any number)"
        )
    abilities = Abilities(problem)
    names: Numbering[str] = Numbering()
    moves = [names[move] for move in result.moves]
    data = {"names": list(map(printable, names)), "moves": moves, **film(abilities, result.path)}
    style, script = _part("replay.css"), _part("boards.js") + _part("player.js")
    return Template(_part("replay.html")).substitute(
        title=escape(printable(title)),
        summary=escape(_summary(result, has_costs=abilities.cost is not None)),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def replay_frame(problem: Problem[S], result: Result[S]) -> str | None:
    """Return the page in a frame for a notebook, or None if the path is too long for one."""
    if result.length is None or result.length > MAX_MOVES:
        return None
    title = "Solution" if isinstance(problem, MadeProblem) else type(problem).__name__
    return (
        '<iframe title="Replay of the solution" sandbox="allow-scripts allow-downloads"'
        ' style="width:100%;height:600px;border:0"'
        f' srcdoc="{escape(replay_page(problem, result, title))}"></iframe>'
    )


def _summary(result: Result[S], has_costs: bool) -> str:
    assert result.length is not None
    assert result.cost is not None
    size = counted(result.length, "move")
    if has_costs:
        size += f", cost {format_cost(result.cost)}"
    if result.optimal:
        return f"{size}, proved {'cheapest' if has_costs else 'shortest'}"
    return f"{size}; a better solution may exist"


def _part(name: str) -> str:
    return (files("statesearch.views") / "page" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Return the name by which the page's security policy allows this text, and no other."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
