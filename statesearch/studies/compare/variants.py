"""The cases of a comparison, under each setting of what is varied about them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from statesearch.cases.setup import Setup
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.model.members import MEMBERS
from statesearch.parallel.factories import PickledProblems, ProblemFactory, RereadProblems
from statesearch.problem import Problem
from statesearch.provenance.survey import Survey
from statesearch.registry.registry import Registry
from statesearch.runs.engine import Engine
from statesearch.solving.engine_choice import is_auto, parse_engine
from statesearch.support.options import options_of
from statesearch.support.text import brief
from statesearch.transforms.replace import replace

_SLIGHT_BYTES = 1 << 20  # beside the memory of a worker's process
_GUIDES = {"heuristic", "heuristic_to_start", "admissible"}
_CHANGE_ANSWERS = {"cost", *(name for name, row in MEMBERS.items() if row.part)}


class Variant(NamedTuple):
    """The cases under one setting of the puzzle's varied options.

    Exact engines must agree across all variants that have the same `question`. The settings
    that are `guides` change only a heuristic, so an engine that uses none runs under just one.
    """

    problems: list[Problem[Any]]
    factories: Sequence[tuple[ProblemFactory, int]]  # per case: its factory, and its number there
    settings: Mapping[str, str] = {}
    question: str = ""
    names: Sequence[str] = ()  # of the cases, if they have any
    guides: Collection[str] = ()
    survey: Survey | None = None  # of an outside puzzle's problems, as they were read


def combinations_of(vary: Mapping[str, Sequence[object]]) -> Iterator[dict[str, str]]:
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
    for settings in combinations_of({name: vary[name] for name in vary if name in options}):
        varied = Setup(setup.registry, setup.name, setup.settings | settings)
        problems = list(varied.cases(source))
        factory = RereadProblems(varied, source, problems, only=None)
        survey = None if setup.is_bundled else Survey(*problems)
        factories = [(factory, case) for case in range(1, len(problems) + 1)]
        question = [text for name, text in settings.items() if options[name].changes_answers]
        variants.append(Variant(problems, factories, settings, repr(question), survey=survey))
    return variants, {name: vary[name] for name in vary if name not in options}


def replace_variants(
    problems: Any,
    vary: Mapping[str, Any],
    engines: Sequence[str | Engine] | None,
    registry: Registry,
) -> tuple[list[Variant], dict[str, Sequence[object]]]:
    """Make the cases under each setting of `replace`'s keywords; return the rest of `vary`."""
    batches, names = _batches_in(problems)
    choices = {
        keyword: _named(keyword, values)
        for keyword, values in vary.items()
        if keyword in MEMBERS
        and (isinstance(values, Mapping) or not _is_option(keyword, engines, registry))
    }
    all_settings = list(combinations_of({keyword: list(own) for keyword, own in choices.items()}))
    cases: list[list[Problem[Any]]] = [[] for _ in all_settings]
    factories: list[list[tuple[ProblemFactory, int]]] = [[] for _ in all_settings]
    for batch in batches:
        for number, settings in enumerate(all_settings):
            changes = {keyword: choices[keyword][name] for keyword, name in settings.items()}
            changed = [replace(case, **changes) for case in batch] if changes else batch
            cases[number] += changed
            factories[number] += _pickled(changed, registry, engines or ())
    variants = []
    for own, sent, settings in zip(cases, factories, all_settings, strict=True):
        question = [name for keyword, name in settings.items() if keyword in _CHANGE_ANSWERS]
        variants.append(Variant(own, sent, settings, repr(question), names, _GUIDES))
    return variants, {name: vary[name] for name in vary if name not in choices}


def _batches_in(problems: Any) -> tuple[Iterable[list[Problem[Any]]], list[str]]:
    """Return the problems in batches that see one world, and their names if they have any.

    A generator may change the world for each, so each must be pickled before the next is drawn.
    """
    has_moves = hasattr(problems, "successors") or callable(getattr(problems, "moves", None))
    if has_moves or not isinstance(problems, Iterable):
        return [[problems]], []
    names = list(map(str, problems)) if isinstance(problems, Mapping) else []
    cases = problems.values() if isinstance(problems, Mapping) else problems
    is_ready = isinstance(problems, list | tuple | dict)
    return [list(cases)] if is_ready else ([case] for case in cases), names


def _pickled(
    cases: list[Problem[Any]], registry: Registry, engines: Sequence[object]
) -> list[tuple[ProblemFactory, int]]:
    """Cases go together, with one copy of their world, unless that would swell a run's memory."""
    together = PickledProblems(cases, registry, engines)
    first = PickledProblems(cases[:1], registry, engines) if len(cases) > 1 else together
    if together.size < first.size + _SLIGHT_BYTES:
        return [(together, number) for number in range(1, len(cases) + 1)]
    return [(PickledProblems([case], registry, engines), 1) for case in cases]


def _named(keyword: str, values: object) -> dict[str, object]:
    """Return values by name. In a list, a function goes by its own name, and the rest as text."""
    if isinstance(values, str) or not isinstance(values, Collection):
        raise InputError(f"give a dict of named values to vary {keyword} over, not {brief(values)}")
    if isinstance(values, Mapping):
        named = {str(name): value for name, value in values.items()}
    else:
        named = {getattr(value, "__name__", None) or brief(value): value for value in values}
    if len(named) < len(values):
        raise InputError(f"two values of {keyword} have one name: give a dict that names each")
    return named


def _is_option(name: str, engines: Sequence[str | Engine] | None, registry: Registry) -> bool:
    specs = (spec for spec in engines or registry.engines if not is_auto(spec))
    return any(name in options_of(type(parse_engine(spec, registry)[1])) for spec in specs)
