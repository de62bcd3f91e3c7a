"""What makes, in another process, the problems that this one has now."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from hashlib import sha256
from typing import Any, Protocol

from statesearch.cases.recipe import Recipe
from statesearch.cases.setup import Setup
from statesearch.errors import UnsupportedProblemError
from statesearch.inputs.source import Source
from statesearch.parallel.surroundings import Surroundings, WorldChangedError
from statesearch.problem import Problem
from statesearch.provenance.survey import Survey
from statesearch.registry.registry import Registry, catalog_of

Made = tuple[list[Problem[Any]], Registry]


class ProblemFactory(Protocol):
    """Problems that can cross to another process. Factories with one `digest` make the same."""

    digest: str
    surroundings: Surroundings

    def make(self) -> Made: ...


class PickledProblems:
    """A snapshot of problems, of a registry's engines and of any other `engines`."""

    def __init__(
        self, problems: list[Problem[Any]], registry: Registry, engines: Sequence[object] = ()
    ) -> None:
        from statesearch.parallel.snapshot import Snapshot  # most workers need no cloudpickle

        value = problems, catalog_of(registry).entries("engine"), engines
        survey = Survey(value)
        self._snapshot = Snapshot(value, survey)
        self.surroundings = Surroundings(survey.environment, survey.files)
        self.digest = sha256(self._snapshot.pickled + survey.digest.encode()).hexdigest()
        self.size = len(self._snapshot.pickled)

    def make(self) -> Made:
        problems, engines, _ = self._snapshot.restore()
        registry = Registry()
        catalog_of(registry).update("engine", engines)
        return problems, registry


class RereadProblems:
    """Problems that a worker reads for itself from a recipe, so that they need not be picklable.

    An outside plugin may read them differently by then. The worker sees that by their survey, and
    turns to a snapshot. `only` has the numbers of the `problems`, if they are not all of the file.
    """

    def __init__(
        self, setup: Setup, source: Source, problems: list[Problem[Any]], only: Sequence[int] | None
    ) -> None:
        self._recipe, self._is_bundled = Recipe(setup, source, only), setup.is_bundled
        survey = self._survey((problems, setup.registry))
        self._expected, self._spare = survey.digest, None
        self.digest = self._recipe.digest + survey.digest + repr(only)
        self.surroundings = Surroundings(survey.environment, survey.files)
        if not self._is_bundled:
            with suppress(UnsupportedProblemError):
                self._spare = PickledProblems(problems, setup.registry)

    def make(self) -> Made:
        with suppress(Exception) if self._spare else nullcontext():
            if self._survey(made := self._recipe.make()).digest == self._expected:
                return made
        if self._spare is None:
            raise WorldChangedError(
                "a worker finds other code or data than the command began with (leave the plugin's"
                " files as they are during the runs, and let its read() give the same each time)"
            )
        return self._spare.make()

    def _survey(self, made: Made) -> Survey:
        problems, registry = made
        engines = [entry.target for entry in catalog_of(registry).entries("engine").values()]
        classes = [engine for engine in engines if isinstance(engine, type)]
        return Survey(*classes, *([] if self._is_bundled else problems))


_made: dict[str, Made] = {}


def problems_from(factory: ProblemFactory) -> Made:
    """Return what a factory makes. A worker that is given it again need not make it again."""
    if (known := _made.get(factory.digest)) is None:
        _made.clear()
        factory.surroundings.require_same_files()
        known = _made[factory.digest] = factory.make()
    return known
