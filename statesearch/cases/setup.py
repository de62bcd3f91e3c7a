"""A puzzle as the user set it up: its name, and the options that were given as text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from statesearch.errors import InputError, StateSearchError, UnsupportedProblemError
from statesearch.inputs.source import MAX_BYTES, Source
from statesearch.inputs.tokens import MAX_CASES
from statesearch.model.model import read
from statesearch.problem import Problem
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.notices import notice
from statesearch.support.options import configure
from statesearch.support.text import counted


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

    def read(self, source: Source) -> list[Problem[Any]]:
        """Return every problem in `source`, so that bad input is found before any is solved."""
        problems = list(islice(self.puzzle.read(source), MAX_CASES + 1))
        if len(problems) > MAX_CASES:
            raise source.error(f"there are more than {MAX_CASES:,} cases (split the file)")
        if not problems:
            notice(f"{source.name}: there are no cases")
        return problems

    def titled_case(self, source: Source, case: int) -> tuple[Problem[Any], str]:
        """Return one of the problems in `source`, counting from 1, and a title for its page."""
        problems = self.read(source)
        require_case(source, problems, case)
        number = f", case {case}" if len(problems) > 1 else ""
        return problems[case - 1], self.name.capitalize() + number

    def read_or_example(self, file: str | None) -> list[Problem[Any]]:
        """Return the problems in `file`; with none, the puzzle's example or else a random one."""
        if file is not None:
            return self.read(Source(file))
        if example := self.method("example"):
            return [example()]
        if generate := self.method("generate"):
            from random import Random

            return [generate(Random(0))]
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
            raise InputError(
                f"{cases:,} such cases are more than the {MAX_BYTES >> 20} MiB of a file"
            )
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


def require_case(source: Source, problems: Sequence[Problem[Any]], case: int) -> None:
    """Raise unless the problems that were read from `source` have this case, counting from 1."""
    if not 1 <= case <= len(problems):
        raise source.error(f"there is no case {case}: it has {counted(len(problems), 'case')}")
