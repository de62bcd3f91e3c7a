"""`load_problem`: one problem of a registered puzzle, for use from Python."""

from os import PathLike, curdir, fspath
from os.path import join
from typing import Any

from statesearch.cases.setup import Setup
from statesearch.errors import InputError
from statesearch.inputs.source import Source, texts_read
from statesearch.problem import Problem
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry
from statesearch.support.options import options_of
from statesearch.support.text import brief


def load_problem(
    puzzle: str,
    /,
    text: str | None = None,
    *,
    file: str | PathLike[str] | None = None,
    case: int | None = None,
    registry: Registry | None = None,
    **options: object,
) -> Problem[Any]:
    """Return the problem that a bundled or installed puzzle reads from `text` or `file`.

    With neither, it is the one that the options define, or else the puzzle's example. If there
    are several cases, `case` says which, counting from 1. Each option is a value or its text.
    One that is named like a parameter here takes a final underscore, as in `case_`.

    >>> from statesearch import solve
    >>> solve(load_problem("hanoi", pegs=3, discs=4)).cost
    15
    """
    if not isinstance(puzzle, str):
        raise InputError(f"puzzle must be a name, such as 'tiles', not {brief(puzzle)}")
    if not isinstance(case, int | None):
        raise InputError(f"case must be a whole number, not {brief(case)}")
    registry = registry or default_registry()
    fields = {option.field for option in options_of(registry.puzzle(puzzle)).values()}
    settings = {
        name if name in fields else name.removesuffix("_"): str(value)
        for name, value in options.items()
        if value is not None
    }
    setup, source = Setup(registry, puzzle, settings), _source(text, file)
    try:
        cases = setup.cases(source)
    except _InputNeededError:
        if not (setup.method("example") or setup.method("generate")):
            raise InputError(f"the puzzle {puzzle} has no example: give text or file=") from None
        cases = setup.cases_or_example(None)
    if text is not None and not texts_read(source):
        raise InputError(f"with these options, {puzzle} reads no text: give one or the other")
    if case is None and len(cases) > 1:
        raise source.error(f"there are {len(cases):,} cases: choose one, as in case=1")
    if case is None and cases:
        return next(iter(cases))
    number = 1 if case is None else case
    return cases.choose([number])[number]


def _source(text: str | None, file: str | PathLike[str] | None) -> Source:
    if text is not None and file is not None:
        raise InputError("load_problem takes text or file, not both")
    if not isinstance(text, str | None):
        raise InputError(f"text must be a string, not {brief(text)} (give a path as file=)")
    if not isinstance(file, str | PathLike | None):
        raise InputError(f"file must be a path, not {brief(file)} (give its contents as text)")
    if file is not None:
        return Source(join(curdir, file) if fspath(file) == "-" else file)
    return _NoInput() if text is None else Source(text=text)


class _InputNeededError(Exception):
    """The puzzle asked for its text, so its options alone define no problem."""


class _NoInput(Source):
    """What a puzzle reads in place of standard input."""

    def __init__(self) -> None:
        super().__init__()
        self.name, self.has_input = "<no text>", False

    def _read(self) -> str:
        raise _InputNeededError
