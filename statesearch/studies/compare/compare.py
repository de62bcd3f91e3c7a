"""`compare`: run engines on the same cases, away from the caller's process."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from statesearch.cases.recipe import Recipe
from statesearch.cases.setup import Setup
from statesearch.errors import InputError
from statesearch.inputs.source import Source
from statesearch.limits import Limits
from statesearch.parallel.jobs import Job, outcome_of
from statesearch.parallel.pickling import pickle_by_value
from statesearch.parallel.waiting import as_finished
from statesearch.parallel.workers import LocalExecutor, run_alone, run_in_turn
from statesearch.problem import Problem
from statesearch.registry.plugins import default_registry
from statesearch.registry.registry import Registry
from statesearch.runs.engine import Engine
from statesearch.studies.compare.comparison import Comparison
from statesearch.studies.compare.contenders import TOO_SLOW, Contender, choose_contenders
from statesearch.studies.compare.journal import Journal
from statesearch.studies.compare.origins import RowOrigin
from statesearch.studies.compare.refutations import reconciled
from statesearch.studies.compare.standings import ANSWERS
from statesearch.studies.compare.trial import Trial, trial_of
from statesearch.studies.compare.variants import replace_variants
from statesearch.views.table import csv_cells

_DEFAULT_SECONDS = 10


def compare(
    problems: Problem[Any] | Iterable[Problem[Any]] | Mapping[Any, Problem[Any]],
    engines: Iterable[str | Engine] | None = None,
    *,
    backend: str = "auto",
    vary: Mapping[str, Sequence[object] | Mapping[Any, object]] | None = None,
    repeat: int = 1,
    limits: Limits | None = None,
    jobs: int = 1,
    share_process: bool = False,
    executor: Executor | None = None,
    on_trial: Callable[[Trial], None] | None = None,
    registry: Registry | None = None,
) -> Comparison:
    """Run `engines`, by default all that suit, on a problem, a list of them or a dict by name.

    `vary` crosses them with backends or engine options, as in `{"weight": [1, 2]}`, or with
    keywords of `replace`, as in `{"heuristic": {"misplaced": h1, "manhattan": h2}}`.
    Unless `limits` sets another, each run has a time limit of 10 seconds. `jobs` runs go at
    once, or as many as `executor` allows; `on_trial` hears of each as it finishes. With
    `share_process`, tiny runs are much quicker, but their memory is not measured.
    """
    if repeat < 1 or jobs < 1:
        raise InputError("repeat and jobs must be at least 1")
    registry = registry or default_registry()
    chosen = csv_cells(engines) if isinstance(engines, str) else engines
    chosen = None if chosen is None else list(chosen)
    variants, rest = replace_variants(problems, vary or {}, chosen, registry)
    contenders, left_out = choose_contenders(variants, chosen, rest, registry, backend, repeat)
    plan = Plan(contenders, left_out, repeat, limits, share_process)
    with nullcontext(executor) if executor else LocalExecutor(jobs) as runner:
        return plan.run(runner, on_trial)


class Plan:
    """The runs of a comparison. `trials` has a place for each, in order, None until it is made.

    Contenders take turns on each case, so that drift in the machine's speed touches all alike.
    """

    def __init__(
        self,
        contenders: Sequence[Contender],
        left_out: Mapping[str, str],
        repeat: int,
        limits: Limits | None,
        share_process: bool,
    ) -> None:
        self._share_process = share_process
        self.limits = limits or Limits()
        if self.limits.seconds is None:
            self.limits = attrs.evolve(self.limits, seconds=_DEFAULT_SECONDS)
        elif self.limits.seconds == float("inf"):
            self.limits = attrs.evolve(self.limits, seconds=None)
        self._contenders = {contender.label: contender for contender in contenders}
        self._engines = {  # as they are now
            c.label: c.engine if isinstance(c.engine, str) else pickle_by_value(c.engine)
            for c in contenders
        }
        self._left_out = dict(left_out)
        self._repeats = range(1, repeat + 1)
        self._journal: Journal | None = None
        counts = {len(contender.variant.problems) for contender in contenders}
        if len(counts) > 1:
            raise InputError("the varied options must not change the number of cases")
        [cases] = counts
        self.trials: dict[tuple[int, int, str], Trial | None] = {
            (case, number, label): None
            for case in range(1, cases + 1)
            for number in self._repeats
            for label in self._contenders
        }

    def resume_from(self, path: Path, setup: Setup, source: Source) -> None:
        """Take those of a journal's trials that are in this plan, and save new ones there."""
        origins = {label: RowOrigin(setup, c) for label, c in self._contenders.items()}
        self._journal = Journal(path, Recipe(setup, source), self.limits, origins, setup.registry)
        for trial in self._journal.trials:
            key = trial.case, trial.repeat, trial.label
            lacks_memory = trial.peak_bytes is None and trial.status != "failed"
            if key in self.trials and (self._share_process or not lacks_memory):
                self.trials[key] = trial
        for case in {trial.case for trial in self._journal.trials}:
            self._reconcile(case)

    def is_settled(self, case: int) -> bool:
        """Say whether all the runs of a case are made, so that none can still be refuted."""
        return all(self.trials[key] for key in self._keys_of(case))

    def run(
        self, executor: Executor, on_trial: Callable[[Trial], None] | None, drops_slow: bool = False
    ) -> Comparison:
        """Make the missing runs.

        If it `drops_slow`, whoever is out of time on a first case that another solves is left out.
        """
        if drops_slow:
            self._run_missing(executor, on_trial, [key for key in self.trials if key[0] == 1])
            self._drop_slow()
        self._run_missing(executor, on_trial, self.trials)
        return self._comparison()

    def _comparison(self) -> Comparison:
        questions = {label: c.variant.question for label, c in self._contenders.items()}
        settings = {label: c.settings for label, c in self._contenders.items()}
        finished = [t for t in self.trials.values() if t is not None and t.label in questions]
        return Comparison(finished, self._left_out, self.limits, questions, settings)

    def _drop_slow(self) -> None:
        so_far = self._comparison()
        if so_far.disagreements:
            return
        question = {label: c.variant.question for label, c in self._contenders.items()}
        solved = {question[t.label] for t in so_far.trials if t.status in ANSWERS}
        quick = {t.label for t in so_far.trials if (t.status, t.reason) != ("stopped", "time")}
        for label in question:
            if label not in quick and question[label] in solved:
                del self._contenders[label]
                self._left_out[label] = TOO_SLOW
        self.trials = {key: t for key, t in self.trials.items() if t or key[2] in self._contenders}

    def _run_missing(
        self,
        executor: Executor,
        on_trial: Callable[[Trial], None] | None,
        keys: Iterable[tuple[int, int, str]],
    ) -> None:
        missing = [key for key in keys if self.trials[key] is None]
        run = run_in_turn if self._share_process else run_alone
        futures = {executor.submit(partial(run, self._job(key[0], key[2]))): key for key in missing}
        try:
            for future in as_finished(futures):
                (case, repeat, label), outcome = futures[future], outcome_of(future)
                if self._share_process:
                    outcome = outcome._replace(peak_bytes=None)
                trial = trial_of(self._contenders[label], case, repeat, outcome)
                self.trials[case, repeat, label] = trial
                if self._journal:
                    self._journal.append(trial)
                self._reconcile(case)
                if on_trial:
                    on_trial(self.trials[case, repeat, label] or trial)
        finally:
            for future in futures:
                future.cancel()

    def _keys_of(self, case: int) -> list[tuple[int, int, str]]:
        return [(case, repeat, label) for repeat in self._repeats for label in self._contenders]

    def _reconcile(self, case: int) -> None:
        """Withdraw the refuted claims of a case, here and in the journal."""
        made = [trial for key in self._keys_of(case) if (trial := self.trials.get(key))]
        questions = {label: c.variant.question for label, c in self._contenders.items()}
        for trial, standing in zip(made, reconciled(made, questions), strict=True):
            if standing is not trial:
                self.trials[case, trial.repeat, trial.label] = standing
                if self._journal:
                    self._journal.append(standing)

    def _job(self, case: int, label: str) -> Job:
        contender = self._contenders[label]
        factory, number = contender.variant.factories[case - 1]
        return Job(
            factory, number, self._engines[label], contender.backend, self.limits, is_measured=True
        )
