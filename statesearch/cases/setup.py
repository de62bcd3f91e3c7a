"""A puzzle as the user set it up: its name, and the options that were given as text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from statesearch.errors import InputError, StateSearchError, UnsupportedProblemError
from statesearch.inputs.cases import Cases
from statesearch.inputs.source import MAX_BYTES, Source
from statesearch.model.model import read
from statesearch.problem import Problem
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.notices import notice
from statesearch.support.options import configure


class Setup:
    """Makes the puzzle, so a bad option is an error at once."""

    def __init__(self, registry: Registry, name: str, settings: Mapping[str, str]) -> None:
        self.registry = registry
        self.name = name
        self.settings = dict(settings)
        self.puzzle = configure(registry.puzzle(name), name, settings)

    @property
    def is_bundled(self) -> bool:
        """Whether the puzzle is one of ours, so that its options and input decide its problems."""
        return not catalog_of(self.registry).entry("puzzle", self.name).is_outside

    def cases(self, source: Source) -> Cases[Problem[Any]]:
        """Return the cases in `source`, of which some may be bad."""
        found = self.puzzle.read(source)
        cases = found if isinstance(found, Cases) else Cases(source, found)
        if not cases:
            notice(f"{source.name}: there are no cases")
        return cases

    def titled_case(self, source: Source, case: int) -> tuple[Problem[Any], str]:
        """Return one of the problems in `source`, counting from 1, and a title for its page."""
        cases = self.cases(source)
        number = f", case {case}" if len(cases) > 1 else ""
        return cases.choose([case])[case], self.name.capitalize() + number

    def cases_or_example(self, file: str | None) -> Cases[Problem[Any]]:
        """Return the cases in `file`, or with none the one example."""
        if file is not None:
            return self.cases(Source(file))
        return Cases(Source("the example", text=""), [self.example()])

    def example(self) -> Any:
        """Return the puzzle's example, or else a random problem."""
        if example := self.method("example"):
            return example()
        if generate := self.method("generate"):
            from random import Random

            return generate(Random(0))
        raise InputError(f"name a FILE, or give the puzzle {self.name} an example() method")

    def generate(self, cases: int, seed: int | None) -> str:
        """Return the text of so many random problems."""
        from random import Random

        generate, write = self.method("generate"), self.method("write")
        if generate is None or write is None:
            raise UnsupportedProblemError(
                f"the puzzle {self.name} cannot make random input: it needs the methods"
                " generate(random) and write(problems)"
            )
        random = Random(seed)
        problems = [generate(random)]
        if len(write(problems)) * cases > 2 * MAX_BYTES:
            most = MAX_BYTES >> 20
            raise InputError(f"{cases:,} such cases are more than the {most} MiB of a file")
        problems += (generate(random) for _ in range(cases - 1))
        return str(write(problems))

    def describe_state(self, problem: Problem[Any], state: object) -> str:
        """Return the input that starts from `state`, if the puzzle can write it; else its `str`."""
        write, starting_at = self.method("write"), read(problem).starting_at
        if write and starting_at:
            with suppress(StateSearchError):
                return str(write([starting_at(state)]))
        return str(state)

    def method(self, name: str) -> Callable[..., Any] | None:
        """Return one of the puzzle's optional methods, or None if it lacks it."""
        method = getattr(self.puzzle, name, None)
        return method if callable(method) else None


def choose(cases: Cases[Problem[Any]], only: Sequence[int] | None) -> dict[int, Problem[Any]]:
    """Return by number the cases that `--case` names, or else all of them."""
    try:
        return cases.choose(only)
    except InputError as error:
        if only is None and (cases.is_good(1) or cases.is_good(len(cases))):
            raise InputError(f"{error}; to read other cases, name them with --case") from None
        raise
