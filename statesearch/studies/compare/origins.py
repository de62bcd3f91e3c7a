"""The code and the world that a contender's rows come from, as their `code_hash` records it."""

import sys
from functools import cached_property
from hashlib import sha256
from importlib.util import resolve_name
from pathlib import Path

from statesearch.cases.setup import Setup
from statesearch.provenance.libraries import is_ours, library_version
from statesearch.provenance.survey import Survey
from statesearch.provenance.usage import ENVIRONMENT, usage_of
from statesearch.registry.registry import catalog_of
from statesearch.solving.engine_choice import Chooser, is_auto
from statesearch.studies.compare.contenders import Contender
from statesearch.support.notices import notice


class RowOrigin:
    """`code_hash` is None if something cannot be seen, and then no row is believed.

    Earlier releases hashed the files of code and nothing else, and the first only the plugin
    files. Such a row is believed if that code reads nothing but its input.
    """

    def __init__(self, setup: Setup, contender: Contender) -> None:
        catalog, problems = catalog_of(setup.registry), contender.variant.problems
        chosen = dict(
            Chooser(problem, contender.backend, setup.registry).choose(contender.engine)
            for problem in (problems if is_auto(contender.engine) else problems[:1])
        )
        outside = {spec: e for spec, e in chosen.items() if not is_ours(type(e).__module__)}
        surveys = [Survey(engine) for engine in outside.values()]
        surveys += filter(None, [contender.variant.survey])
        fingerprints = [survey.fingerprint for survey in surveys]
        self.code_hash = None if None in fingerprints else _hash(fingerprints)
        for gap in [gap for survey in surveys for gap in survey.gaps][:1]:
            notice(f"saved rows cannot be tied to their code, as {gap}: their runs are made again")

        self._plugin_files = set(catalog.plugin_files)
        self._modules = {type(made).__module__ for made in (setup.puzzle, *outside.values())}
        entries = [("puzzle", setup.name), *(("engine", s.partition(":")[0]) for s in outside)]
        self._modules |= {catalog.entry(*entry).registrar for entry in entries} - {""}

    def vouches_for(self, code_hash: str | None) -> bool:
        """Say whether a row with this hash, or an early one with none, came from here."""
        is_seen = self.code_hash is not None
        return is_seen and (code_hash == self.code_hash or code_hash in self._former_hashes)

    @cached_property
    def _former_hashes(self) -> list[str | None]:
        waiting, sources = list(self._modules), {}
        for name in waiting:  # it grows as it is read
            module = sys.modules.get(name)
            if library_version(name) or (file := getattr(module, "__file__", "")) in sources:
                continue
            if not (module and file):
                return []
            try:
                sources[file] = Path(file).read_bytes()
                usage = usage_of(compile(sources[file], file, "exec"))
            except (OSError, SyntaxError, ValueError):
                return []
            if usage.may_read_files or not usage.read.isdisjoint(ENVIRONMENT):
                return []
            for imported, members, level in usage.imports:
                imported = resolve_name("." * level + imported, module.__package__)
                near = [imported.partition(".")[0], *(f"{imported}.{m}" for m in members)]
                waiting += [imported, *filter(sys.modules.__contains__, near)]
        is_plugin_alone = sources.keys() <= self._plugin_files
        return [_hash(sorted(sources.values())), *[None] * is_plugin_alone]


def _hash(parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()
