"""`statesearch play`."""

from __future__ import annotations

import io
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from shutil import get_terminal_size
from typing import Any

import attrs
import click

from statesearch.cli.arguments import case_option, file_argument, limit_options
from statesearch.cli.output import Exit, can_show, working_on
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.plugin.setup import Setup
from statesearch.problem import Problem
from statesearch.result import Result
from statesearch.solving import solve
from statesearch.studies.dialogue import Dialogue, Reply
from statesearch.studies.game import Game
from statesearch.text import counted
from statesearch.views.canvas import GLYPHS, Screen
from statesearch.views.terminal import Board

_SECONDS_A_SEARCH = 60
_SECONDS_A_FRAME = 0.3
_LINES_OF_TEXT = 5  # round a board


@puzzle_command
@file_argument
@case_option
@click.option(
    "--colour/--no-colour",
    "--color/--no-color",
    default=None,
    help="By default, colour is used on a terminal unless NO_COLOR is set.",
)
@limit_options
def command(setup: Setup, file: str | None, case: int, colour: bool | None, limits: Limits) -> int:
    """Play a case in FILE, or the puzzle's example, in the terminal.

    Type a move by its name, or hint, solve, undo, restart, goal, help or quit. The limits
    are for each search, which has 60 seconds unless --time-limit is given.

    \b
    Examples:
      statesearch play hanoi --pegs 3 --discs 5
      statesearch play rushhour boards.txt --case 2
    """
    if file == "-":
        raise InputError("play reads moves from standard input, so FILE cannot be - (name a file)")
    problems = setup.read_or_example(file)
    if case > len(problems):
        has = counted(len(problems), "case")
        raise InputError(f"{file or 'the example'} has {has}, so there is no case {case:,}")
    if limits.seconds is None:
        limits = attrs.evolve(limits, seconds=_SECONDS_A_SEARCH)

    def search(problem: Problem[Any]) -> Result[Any]:
        with working_on("search") as on_progress:
            return solve(problem, limits=limits, on_progress=on_progress, registry=setup.registry)

    problem = problems[case - 1]
    _converse(Dialogue(Game(problem, search), Board(problem, _screen(colour))))
    return Exit.ANSWERED


def _converse(dialogue: Dialogue[Any]) -> None:
    is_typed = sys.stdin is not None and sys.stdin.isatty()
    if is_typed:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() its editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if is_typed else "utf-8-sig", errors="replace")
    _show(dialogue.begin())
    while not dialogue.is_over:
        try:
            line = input("> " if is_typed else "") if sys.stdin else "/quit"
        except EOFError:
            _show([Reply([""] * is_typed), *dialogue.leave()])
        else:
            _show(dialogue.answer(line))


def _is_capable_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _screen(colour: bool | None) -> Screen:
    columns, rows = get_terminal_size()
    screen = Screen(columns, max(rows - _LINES_OF_TEXT, 3), unicode=can_show(GLYPHS))
    if colour or (colour is None and _is_capable_terminal() and not os.environ.get("NO_COLOR")):
        is_true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        return screen._replace(colour_bits=24 if is_true_colour else 8)
    return screen


def _show(replies: Iterable[Reply]) -> None:
    frame_lines = 0
    for lines, is_frame in replies:
        if is_frame and frame_lines and _is_capable_terminal():
            time.sleep(_SECONDS_A_FRAME)
            sys.stdout.write(f"\x1b[{frame_lines}A\x1b[J")
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        sys.stdout.flush()
        frame_lines = len(lines) if is_frame else 0
