"""`statesearch play`."""

import io
import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from shutil import get_terminal_size
from typing import Any

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import case_option, file_argument, limit_options
from statesearch.cli.output import Exit, can_show, working_on
from statesearch.cli.puzzle_command import puzzle_command
from statesearch.cli.streams import obeys_escapes
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.play.game import game_of
from statesearch.play.text_interface import Reply, TextInterface
from statesearch.views.terminal.board import Board
from statesearch.views.terminal.canvas import GLYPHS, Screen

_SECONDS_PER_FRAME = 0.3
_SECONDS_PER_TURN = 0.001  # of a thread, so that a search keeps no move waiting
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
@click.option("--web", is_flag=True, help="Play in the browser, until Ctrl-C.")
@click.option("--no-open", is_flag=True, help="With --web: only print the address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="With --web: the port to listen on. By default, any free one.",
)
@limit_options
def command(
    setup: Setup,
    *,
    file: str | None,
    case: int,
    colour: bool | None,
    web: bool,
    no_open: bool,
    port: int | None,
    limits: Limits,
) -> int:
    """Play a case in FILE, or the puzzle's example, in the terminal or the browser.

    Type a move by its name, or hint, solve, undo, restart, goal, help or quit. The limits
    are for each search, which has 60 seconds unless --time-limit is given.

    \b
    Examples:
      statesearch play hanoi --pegs 3 --discs 5
      statesearch play rushhour boards.txt --case 2
      statesearch play hanoi --pegs 3 --discs 15 --web
    """
    if web:
        return _serve(setup, file, case, limits, port or 0, opens=not no_open)
    if no_open or port is not None:
        raise InputError("--no-open and --port are for the game in the browser (add --web)")
    if file == "-":
        raise InputError("play reads moves from standard input, so FILE cannot be - (name a file)")
    problem = setup.cases_or_example(file).choose([case])[case]
    game = game_of(problem, setup, limits, working_on)
    _converse(TextInterface(game, Board(game.model, _screen(colour))))
    return Exit.ANSWERED


def _serve(
    setup: Setup, file: str | None, case: int, limits: Limits, port: int, opens: bool
) -> int:
    from threading import Thread

    from statesearch.play.browser import opened_in_browser
    from statesearch.play.server import GameServer
    from statesearch.play.web_interface import WebInterface

    if file == "-":
        raise InputError("the page reads FILE again for each new game, so it cannot be -")
    interface = WebInterface(setup, file, case, limits)
    sys.setswitchinterval(_SECONDS_PER_TURN)
    with GameServer(interface, port) as server, suppress(KeyboardInterrupt):
        Thread(target=server.serve_forever, daemon=True).start()
        print(server.address, flush=True)
        print("Press Ctrl-C to end the game.", file=sys.stderr)
        _unwind_when_killed()
        with opened_in_browser(server.address) if opens else nullcontext():
            interface.search_forever()  # in this thread, where Ctrl-C can stop a search
    return Exit.ANSWERED


def _unwind_when_killed() -> None:
    """Let `kill`, or closing the terminal, remove the browser's file as Ctrl-C does."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _frame: sys.exit(128 + received))


def _converse(interface: TextInterface[Any]) -> None:
    is_typed = sys.stdin is not None and sys.stdin.isatty()
    if is_typed:
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() its editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if is_typed else "utf-8-sig", errors="replace")
    _show(interface.begin())
    while not interface.is_over:
        try:
            line = input("> " if is_typed else "") if sys.stdin else "/quit"
        except EOFError:
            _show([Reply([""] * is_typed), *interface.leave()])
        else:
            _show(interface.answer(line))


def _screen(colour: bool | None) -> Screen:
    columns, rows = get_terminal_size()
    screen = Screen(columns, max(rows - _LINES_OF_TEXT, 3), unicode=can_show(GLYPHS))
    is_capable = obeys_escapes()
    if colour or (colour is None and is_capable and not os.environ.get("NO_COLOR")):
        is_true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        return screen._replace(colour_bits=24 if is_true_colour else 8)
    return screen


def _show(replies: Iterable[Reply]) -> None:
    frame_lines = 0
    for lines, is_frame in replies:
        if is_frame and frame_lines and obeys_escapes():
            time.sleep(_SECONDS_PER_FRAME)
            sys.stdout.write(f"\x1b[{frame_lines}A\x1b[J")
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        sys.stdout.flush()
        frame_lines = len(lines) if is_frame else 0
