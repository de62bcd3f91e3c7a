"""Who takes part in a comparison: engines crossed with options, less those that do not suit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import attrs

from statesearch.backends import check_backend, find_kernel
from statesearch.choosing import Chooser, is_auto, parse_engine
from statesearch.engines.engine import BuiltInEngine, Engine
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.options import options_of
from statesearch.plugin.recipe import Recipe
from statesearch.plugin.registry import Registry
from statesearch.plugin.setup import Setup
from statesearch.plugin.source import Source
from statesearch.problem import Problem
from statesearch.studies.parcel import Subject
from statesearch.text import brief


class Variant(NamedTuple):
    """The cases under one setting of the puzzle's varied options.

    Exact engines must agree across all variants that have the same `question`.
    """

    problems: list[Problem[Any]]
    subjects: Sequence[tuple[Subject, int]]  # for each case: what makes it, and its number there
    settings: Mapping[str, str] = {}
    question: str = ""


class Contender(NamedTuple):
    """One row of the table."""

    label: str
    engine: str | Engine
    backend: str
    variant: Variant


def crossings(vary: Mapping[str, Sequence[object]]) -> Iterator[dict[str, str]]:
    """Give every way to choose one value of each option."""
    for name, values in vary.items():
        if isinstance(values, str) or not values:
            raise InputError(f"give a list of values to vary {name} over, not {brief(values)}")
    for values in product(*vary.values()):
        yield dict(zip(vary, map(str, values), strict=True))


def read_variants(
    setup: Setup, source: Source, vary: Mapping[str, Sequence[object]]
) -> tuple[list[Variant], dict[str, Sequence[object]]]:
    """Read the cases under each setting of the puzzle's own options; return the rest of `vary`."""
    options = options_of(type(setup.puzzle))
    variants = []
    for settings in crossings({name: vary[name] for name in vary if name in options}):
        varied = Setup(setup.registry, setup.name, setup.settings | settings)
        problems, recipe = varied.read(source), Recipe(varied, source)
        subjects = [(recipe, case) for case in range(1, len(problems) + 1)]
        question = [text for name, text in settings.items() if options[name].changes_answers]
        variants.append(Variant(problems, subjects, settings, repr(question)))
    return variants, {name: vary[name] for name in vary if name not in options}


def line_up(
    variants: Sequence[Variant],
    engines: Sequence[str | Engine] | None,
    vary: Mapping[str, Sequence[object]],
    registry: Registry,
    default_backend: str = "auto",
) -> tuple[list[Contender], dict[str, str]]:
    """Return the contenders, and why each of the others is left out.

    `vary` has `backend` and engines' options. An engine that was asked for by name, and
    suits under no setting, is an error.
    """
    if engines is not None and not engines:
        raise InputError("name at least one engine")
    contenders: dict[str, Contender] = {}
    left_out: dict[str, str] = {}
    used = {"backend"}
    for spec in registry.engines if engines is None else engines:
        objections = {}
        for variant, settings in product(variants, crossings(vary)):
            backend = settings.pop("backend", default_backend).lower()
            check_backend(backend)
            name, engine = _configured(spec, settings, registry, used)
            is_chosen = "backend" in vary or backend != "auto"
            varied = {**variant.settings, **({"backend": backend} if is_chosen else {})}
            label = " ".join([name, *(f"{key}={value}" for key, value in varied.items())])
            objections[label] = _objection(variant.problems, engine, backend, registry)
            if objections[label] is None:
                contenders[label] = Contender(label, engine, backend, variant)
        refused = {label: why for label, why in objections.items() if why is not None}
        if len(refused) == len(objections):
            if engines is not None:
                raise UnsupportedProblemError(f"{name} {refused[label]}")
            if len(set(refused.values())) == 1:
                refused = {name: refused[label]}
        left_out |= refused
    if unknown := vary.keys() - used:
        raise InputError(
            f"cannot vary {brief(unknown.pop())}: it is not backend, nor an option of the"
            " puzzle or of one of these engines"
        )
    if not contenders:
        raise UnsupportedProblemError(
            "no engine suits: " + "; ".join(map(" ".join, left_out.items()))
        )
    return list(contenders.values()), left_out


def _configured(
    spec: str | Engine, settings: Mapping[str, str], registry: Registry, used: set[str]
) -> tuple[str, str | Engine]:
    """Return an engine with those of `settings` that it has as options, and its name."""
    if is_auto(spec):
        return "auto", "auto"
    engine = parse_engine(spec, registry)[1]
    options = options_of(type(engine))
    own = {
        options[key].field: options[key].parse(settings[key]) for key in settings if key in options
    }
    used.update(settings.keys() & options.keys())
    name, engine = parse_engine(attrs.evolve(engine, **own) if own else engine, registry)  # type: ignore[misc]
    return name, name if isinstance(spec, str) else engine


def _objection(
    problems: Sequence[Problem[Any]], spec: str | Engine, backend: str, registry: Registry
) -> str | None:
    for case, problem in enumerate(problems, 1):
        chooser = Chooser(problem, backend, registry)
        engine = (chooser.choose(spec) if is_auto(spec) else parse_engine(spec, registry))[1]
        objection = chooser.objection(engine)
        if objection is None and backend == "native" and isinstance(engine, BuiltInEngine):
            try:
                find_kernel(problem, chooser.abilities, backend)
            except UnsupportedProblemError as error:
                objection = f"cannot run: {error}"
        if objection is not None:
            return objection if case == 1 else f"{objection} (case {case})"
    return None
