"""Which engine runs, and on which backend."""

from collections.abc import Iterator
from typing import Any, Generic

from statesearch.backends import check_backend
from statesearch.errors import (
    InputError,
    InvalidProblemError,
    StateSearchError,
    UnsupportedProblemError,
)
from statesearch.model.abilities import Abilities, shown_problem
from statesearch.model.classes import lacks
from statesearch.model.model import Model, model_of
from statesearch.problem import Problem, S
from statesearch.registry.registry import Registry, catalog_of
from statesearch.runs.engine import Engine, unmet_need
from statesearch.support.notices import notice
from statesearch.support.options import changed_options, configure
from statesearch.support.text import brief
from statesearch.transforms.keys import over_keys


def parse_engine(spec: str | Engine, registry: Registry) -> tuple[str, Engine]:
    """Return the engine for a name such as `"astar:weight=2"`, and what to call it.

    Ours keep nothing between searches, so one instance serves every case of a file.
    """
    if not isinstance(spec, str):
        return _parse_anew(spec, registry)
    catalog = catalog_of(registry)
    if (parsed := catalog.parsed_engines.get(spec)) is None:
        parsed = _parse_anew(spec, registry)
        if not catalog.is_outside("engine", parsed[0].partition(":")[0]):
            catalog.parsed_engines[spec] = parsed
    return parsed


def _parse_anew(spec: str | Engine, registry: Registry) -> tuple[str, Engine]:
    if isinstance(spec, Engine):
        name, engine = catalog_of(registry).name_of_engine(type(spec)), spec
    elif isinstance(spec, str):
        name, *settings = (part.strip() for part in spec.split(":"))
        if any("=" not in setting for setting in settings):
            raise InputError(f"write an engine's options as in astar:weight=2, not {brief(spec)}")
        name = catalog_of(registry).listed_name("engine", name.lower())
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


def require_goal(model: Model[Any]) -> None:
    """Raise `InvalidProblemError` if the problem has nothing to search for."""
    if model.has_goal:
        return
    if model.origin.is_source:
        raise lacks(model.origin.source, ["is_goal"])
    raise InvalidProblemError(
        "the problem has no goal: give make_problem goal=STATE, goals=STATES or is_goal=FUNCTION"
        " (distances and census need none)"
    )


class Chooser(Generic[S]):
    """Matches engines to one problem and the backend that the user asked for."""

    def __init__(self, problem: Problem[S], backend: str, registry: Registry) -> None:
        check_backend(backend)
        require_goal(real := model_of(problem))
        self.model = over_keys(real)
        self._backend = backend
        self._registry = registry
        self._catalog = catalog_of(registry)

    def choose(self, spec: str | Engine) -> tuple[str, Engine]:
        """Return the engine to run and its name. Raise if the one asked for does not suit."""
        if is_auto(spec):
            return self._best_exact()
        name, engine = parse_engine(spec, self._registry)
        if objection := self.objection(engine, by_name=True):
            raise UnsupportedProblemError(f"{name} {objection}")
        return name, engine

    def shaped_for(self, engine: Engine, *, by_name: bool = True) -> Model[Any]:
        """Return the problem as `engine` must see it.

        One that needs unit costs so far is given `moves` to try only if it was asked for by name.
        """
        model, has_moves = self.model, self.model.moves is not None
        if model.admissible and not has_moves and len(model.starts) == 1:
            return model
        from statesearch.transforms import for_engines

        if engine.uses_heuristic and not model.admissible:
            model = for_engines.without_dead_ends(model)
        if by_name and model.real.moves and "unit_costs_so_far" in engine.needs:
            model = for_engines.with_unit_costs(model, parse_engine(engine, self._registry)[0])
        elif has_moves and engine.backend != "any":
            model = for_engines.with_each_successor_once(model)
        if len(model.starts) > 1 and engine.backend != "any":
            model = for_engines.with_one_start(model)
        return model

    def objection(self, engine: Engine, *, by_name: bool = False) -> str | None:
        """Say why `engine` cannot run here, in words that follow its name."""
        model = self.shaped_for(engine, by_name=by_name)
        if need := unmet_need(engine.needs, model):
            return need
        has_own = type(engine).objection is not Engine.objection
        if has_own and (objection := engine.objection(shown_problem(model), Abilities(model))):
            return objection
        if engine.backend != "any" and self._backend not in ("auto", engine.backend):
            return f"runs only on the {engine.backend} backend"
        return None

    def is_exact(self, engine: Engine) -> bool:
        """Say whether each solution that `engine` finds here is a cheapest one."""
        return engine.is_exact(shown_problem(self.shaped_for(engine)))

    def _best_exact(self) -> tuple[str, Engine]:
        for spec in self._candidates():
            try:
                name, engine = parse_engine(spec, self._registry)
            except StateSearchError as error:  # a replacement may lack the options of ours
                if not self._catalog.entry("engine", spec.partition(":")[0]).replaces_ours:
                    raise
                notice(f"auto passes over {spec}, which a plugin has replaced: {error}")
                continue
            if self.objection(engine) is None and self.is_exact(engine):
                return name, engine
        return "built-in dijkstra", Registry().engine("dijkstra")()  # a plugin has replaced it

    def _candidates(self) -> Iterator[str]:
        for spec in self.model.preferred_engines:
            if self._catalog.has("engine", spec.partition(":")[0]):
                yield spec
        if self.model.heuristic is not None:
            yield "astar"
        if self.model.predecessors is not None:
            yield "bidirectional"
        yield from ("bfs", "dijkstra")
