"""Which engine runs, and on which backend."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic

from statesearch.abilities import Abilities
from statesearch.backends import check_backend
from statesearch.engines.engine import BuiltInEngine, Engine
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.options import changed_options, configure
from statesearch.plugin.registry import Registry
from statesearch.problem import Problem, S
from statesearch.text import brief


def parse_engine(spec: str | Engine, registry: Registry) -> tuple[str, Engine]:
    """Return the engine for a name such as `"astar:weight=2"`, and what to call it."""
    if isinstance(spec, Engine):
        name, engine = registry._name_of_engine(type(spec)), spec
    elif isinstance(spec, str):
        name, *settings = (part.strip() for part in spec.split(":"))
        if any("=" not in setting for setting in settings):
            raise InputError(f"write an engine's options as in astar:weight=2, not {brief(spec)}")
        name = name.lower()
        pairs = (setting.partition("=") for setting in settings)
        engine = configure(registry.engine(name), name, {key: text for key, _, text in pairs})
    else:
        raise InputError(f"engine must be a name or an instance of Engine, not {brief(spec)}")
    name += "".join(f":{key}={text}" for key, text in changed_options(engine).items())
    return name, engine


def is_auto(spec: str | Engine) -> bool:
    """Say whether `spec` leaves the choice to us."""
    return isinstance(spec, str) and spec.strip().lower() == "auto"


def check_engine(spec: str, registry: Registry) -> None:
    """Raise `InputError` unless `spec` names an engine, with valid options."""
    if not is_auto(spec):
        parse_engine(spec, registry)


class Chooser(Generic[S]):
    """Matches engines to one problem and the backend that the user asked for."""

    def __init__(self, problem: Problem[S], backend: str, registry: Registry) -> None:
        check_backend(backend)
        self.abilities = Abilities(problem)
        self._problem = problem
        self._backend = backend
        self._registry = registry

    def choose(self, spec: str | Engine) -> tuple[str, Engine]:
        """Return the engine to run and its name. Raise if the one asked for does not suit."""
        if is_auto(spec):
            return self._best_exact()
        name, engine = parse_engine(spec, self._registry)
        if objection := self.objection(engine):
            raise UnsupportedProblemError(f"{name} {objection}")
        return name, engine

    def objection(self, engine: Engine) -> str | None:
        """Say why `engine` cannot run here, in words that follow its name."""
        if objection := engine.objection(self._problem, self.abilities):
            return objection
        if not isinstance(engine, BuiltInEngine) and self._backend not in ("auto", engine.backend):
            return f"runs only on the {engine.backend} backend"
        return None

    def _best_exact(self) -> tuple[str, Engine]:
        for spec in self._candidates():
            name, engine = parse_engine(spec, self._registry)
            if self.objection(engine) is None and engine.is_exact(self._problem):
                return name, engine
        return parse_engine("dijkstra", self._registry)

    def _candidates(self) -> Iterator[str]:
        for spec in self.abilities.preferred_engines:
            if spec.partition(":")[0] in self._registry.engines:
                yield spec
        if self.abilities.heuristic is not None:
            yield "astar"
        yield from ("bidirectional", "bfs")
