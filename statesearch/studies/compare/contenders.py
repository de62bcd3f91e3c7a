"""Who takes part in a comparison: engines crossed with options, less those that do not suit."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import attrs

from statesearch.backends import check_backend, find_kernel
from statesearch.backends.switch import compiler_objection
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.model.model import Model
from statesearch.problem import Problem
from statesearch.registry.registry import Registry
from statesearch.runs.engine import Engine, rules_used_by
from statesearch.solving.engine_choice import Chooser, is_auto, parse_engine
from statesearch.studies.compare.variants import Variant, combinations_of
from statesearch.support.options import options_of
from statesearch.support.text import brief, counted

MOST_RUNS = 100_000
ONLY_BY_NAME = "runs only if it is named"
TOO_SLOW = "ran out of time on the first case"


class Contender(NamedTuple):
    """One row of the table."""

    label: str
    engine: str | Engine
    backend: str
    variant: Variant
    settings: Mapping[str, str]  # those of the variant that matter to this engine


def choose_contenders(
    variants: Sequence[Variant],
    engines: Sequence[str | Engine] | None,
    vary: Mapping[str, Sequence[object]],
    registry: Registry,
    default_backend: str,
    repeat: int,
) -> tuple[list[Contender], dict[str, str]]:
    """Return the contenders, and why each of the others is left out.

    `vary` has `backend` and engines' options. An engine that was asked for by name, and
    suits under no setting, is an error. So are too many runs, as soon as that is certain,
    because asking whether an engine suits every case is slow.
    """
    if engines is not None and not engines:
        raise InputError("name at least one engine")
    runs_each = repeat * min(len(variant.problems) for variant in variants)
    names = {_configured(spec, {}, registry, set())[0].partition(":")[0] for spec in engines or ()}
    _check_runs(runs_each * max(1, len(names)))
    contenders: dict[str, Contender] = {}
    left_out: dict[str, str] = {}
    used = {"backend"}
    for spec in registry.engines if engines is None else engines:
        objections = {}
        for variant, settings in product(variants, combinations_of(vary)):
            backend = settings.pop("backend", default_backend).lower()
            check_backend(backend)
            name, engine = _configured(spec, settings, registry, used)
            is_chosen = "backend" in vary or backend != "auto"
            own = _settings_for(engine, variant, registry)
            varied = own | ({"backend": backend} if is_chosen else {})
            label = " ".join([name, *(f"{key}={value}" for key, value in varied.items())])
            objections[label] = _objection(
                variant.problems, engine, backend, registry, by_name=engines is not None
            )
            is_wanted = engines is not None or parse_engine(spec, registry)[1].runs_unasked
            if objections[label] is None and not is_wanted:
                objections[label] = ONLY_BY_NAME
            if objections[label] is None:
                contenders[label] = Contender(label, engine, backend, variant, own)
                _check_runs(runs_each * len(contenders))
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


def _settings_for(spec: str | Engine, variant: Variant, registry: Registry) -> dict[str, str]:
    engine = None if is_auto(spec) else parse_engine(spec, registry)[1]
    is_blind = engine is not None and not engine.uses_heuristic
    return {k: v for k, v in variant.settings.items() if not (is_blind and k in variant.guides)}


def _check_runs(runs: int) -> None:
    if runs > MOST_RUNS:
        raise InputError(
            f"that is at least {counted(runs, 'run')}; the most is {MOST_RUNS:,}"
            " (use fewer cases, engines or repeats)"
        )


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
    problems: Sequence[Problem[Any]],
    spec: str | Engine,
    backend: str,
    registry: Registry,
    *,
    by_name: bool,
) -> str | None:
    named = None if is_auto(spec) else parse_engine(spec, registry)
    for case, problem in enumerate(problems, 1):
        chooser = Chooser(problem, backend, registry)
        engine = (named or chooser.choose(spec))[1]
        objection = chooser.objection(engine, by_name=by_name)
        if objection is None and backend == "native" and engine.backend == "any":
            objection = _native_objection(chooser.shaped_for(engine, by_name=by_name), engine)
        if objection is not None:
            return objection if case == 1 else f"{objection} (case {case})"
    return None


def _native_objection(shaped: Model[Any], engine: Engine) -> str | None:
    try:
        if find_kernel(shaped, "native"):
            return None
    except UnsupportedProblemError as error:
        return f"cannot run: {error}"
    cause = compiler_objection(shaped, rules_used_by(engine))
    return cause and f"cannot run natively: {cause}"
