"""What the page's commands do, and the searches that go on beside them."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from random import Random
from threading import Condition
from typing import Any

from statesearch.cases.setup import Setup
from statesearch.errors import InputError, StateSearchError
from statesearch.limits import Limits
from statesearch.play.game import game_of
from statesearch.play.web_game import WebGame
from statesearch.problem import Problem
from statesearch.support.options import options_of
from statesearch.support.text import brief, printable
from statesearch.views.pages.game.page import game_page

_SECONDS_ASLEEP = 0.5  # Windows delivers Ctrl-C only between waits


class _Unwanted(BaseException):
    """Ends a search whose answer nobody is waiting for."""


class WebInterface:
    """Any thread may call `answer`, which never waits for the one that searches."""

    def __init__(self, setup: Setup, file: str | None, case: int, limits: Limits) -> None:
        self._file, self._limits = file, limits
        self._changed = Condition()
        self._searching: tuple[WebGame[Any], object] | None = None
        self._games_begun = 0
        self._begin(setup, case)

    def page(self) -> str:
        return game_page(self._setup.name)

    def answer(self, command: Mapping[str, Any]) -> dict[str, Any]:
        """Obey a command, and return the position. A page that shows another game gets this one."""
        reply: dict[str, Any] = {}
        try:
            self._obey(command)
        except Exception as error:
            reply["error"] = _explain(error)
        with self._changed:
            self._changed.notify()
            try:
                reply |= self._playing.position()
            except Exception as error:
                self._playing.undo()  # to a position that can be shown
                reply |= self._playing.position() | {"error": _explain(error)}
            if command.get("game") != self._games_begun:
                reply["game"] = self._outline
        return reply

    def _obey(self, command: Mapping[str, Any]) -> None:
        match command:
            case {"do": "new", "options": dict(options), "case": int() | str() as case}:
                settings = {name: str(text) for name, text in options.items() if text != ""}
                self._begin(Setup(self._setup.registry, self._setup.name, settings), case)
                return
        with self._changed:
            playing = self._playing
            match command:
                case {"do": "look"}:
                    pass
                case {"do": "move", "name": str(name)}:
                    playing.move(name)
                case {"do": "undo"}:
                    playing.undo()
                case {"do": "redo"}:
                    playing.redo()
                case {"do": "restart"}:
                    playing.undo(playing.game.moves_made)
                case {"do": "hint" | "solve" as wish}:
                    playing.wish = wish
                case {"do": "stop"}:
                    playing.wish = None
                case {"do": "advance", "moves": int(moves)}:
                    playing.advance(moves)
                case _:
                    raise InputError("that is not a command")

    def _problem(self, setup: Setup, case: int | str) -> tuple[Problem[Any], str]:
        """Return a numbered case, the "example" or a "random" one, and what to call it."""
        if case == "random" and (generate := setup.method("generate")):
            return generate(Random()), "random"
        if isinstance(case, str) and case != "example":
            raise InputError(f"{setup.name} has no {brief(case)} case")
        if isinstance(case, str):
            return setup.example(), "example"
        cases = setup.cases_or_example(self._file)
        problem = cases.choose([case])[case]
        self._case, self._cases = case, len(cases)
        return problem, f"{Path(self._file).name}, case {case:,}" if self._file else ""

    def _begin(self, setup: Setup, case: int | str) -> None:
        problem, source = self._problem(setup, case)
        game = game_of(problem, setup, self._limits, lambda _: nullcontext(self._check_wanted))
        playing = WebGame(game)
        playing.position()  # a game that cannot be shown is refused
        with self._changed:
            self._games_begun += 1
            self._setup, self._playing = setup, playing
            self._outline: dict[str, Any] = {
                **playing.scene.outline,
                "number": self._games_begun,
                "source": printable(source),
                "case": self._case,
                "cases": self._cases,
                "canGenerate": setup.method("generate") is not None,
                "hasExample": bool(self._file and setup.method("example")),
                "options": _option_fields(setup),
            }

    def search_forever(self) -> None:
        """Run each search that the game wants, one at a time."""
        while True:
            with self._changed:
                while not (states := self._playing.wanted_searches()):
                    self._changed.wait(_SECONDS_ASLEEP)
                playing, state = self._searching = self._playing, states[0]
            try:
                answer = playing.game.answer_from(state)
                with self._changed:
                    playing.game.adopt(state, answer)
            except _Unwanted:
                pass
            except Exception as error:
                playing.fault = _explain(error)

    def _check_wanted(self, _progress: object) -> None:
        with self._changed:
            assert self._searching is not None
            playing, state = self._searching
            identity = playing.game.model.identity
            urgent = map(identity, playing.wanted_searches()[:1])
            if playing is not self._playing or identity(state) not in urgent:
                raise _Unwanted


def _option_fields(setup: Setup) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "help": option.help,
            "choices": ["true", "false"] if option.kind is bool else option.choices,
            "isNumber": option.kind in (int, float),
            "default": "" if option.default is None else str(option.default),
            "value": setup.settings.get(name, ""),
        }
        for name, option in options_of(type(setup.puzzle)).items()
    ]


def _explain(error: Exception) -> str:
    """Return an error for the page. One that was not raised on purpose is a fault in the puzzle."""
    is_meant = isinstance(error, StateSearchError)
    return printable(str(error) if is_meant else f"The puzzle raised {error!r}")
