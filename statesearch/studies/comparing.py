"""`compare`: run engines on the same cases, each run in a process of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import nullcontext
from functools import partial
from typing import Any

import attrs

from statesearch.engines.engine import Engine
from statesearch.errors import InputError
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.plugin.loading import default_registry
from statesearch.plugin.registry import Registry
from statesearch.problem import Problem
from statesearch.studies.comparison import Comparison
from statesearch.studies.contenders import Contender, Variant, line_up
from statesearch.studies.jobs import Job, outcome_of
from statesearch.studies.parcel import Parcel
from statesearch.studies.trial import Trial, trial_of
from statesearch.studies.workers import LocalExecutor, run_alone
from statesearch.text import counted

_DEFAULT_SECONDS = 10
MOST_RUNS = 100_000


def compare(
    problems: Problem[Any] | Iterable[Problem[Any]],
    engines: Iterable[str | Engine] | None = None,
    *,
    backend: str = "auto",
    vary: Mapping[str, Sequence[object]] | None = None,
    repeat: int = 1,
    limits: Limits | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    on_trial: Callable[[Trial], None] | None = None,
    registry: Registry | None = None,
) -> Comparison:
    """Run `engines`, by default all that suit, on a problem or on each of several.

    `vary` crosses them with backends or engine options: `{"backend": ["native", "python"]}`.
    Unless `limits` sets another, each run has a time limit of 10 seconds. `jobs` runs go at
    once, or as many as `executor` allows; `on_trial` hears of each as it finishes.
    """
    if repeat < 1 or jobs < 1:
        raise InputError("repeat and jobs must be at least 1")
    registry = registry or default_registry()
    many = isinstance(problems, Iterable) and not hasattr(problems, "successors")
    cases: list[Any] = list(problems) if many else [problems]  # type: ignore[arg-type]
    chosen = engines.split(",") if isinstance(engines, str) else engines
    variant = Variant(cases, [(Parcel([case], registry), 1) for case in cases])
    contenders, left_out = line_up(
        [variant], None if chosen is None else list(chosen), vary or {}, registry, backend
    )
    plan = Plan(contenders, left_out, repeat, limits)
    with nullcontext(executor) if executor else LocalExecutor(jobs) as runner:
        return plan.carry_out(runner, on_trial or (lambda _: None))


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
    ) -> None:
        self.limits = limits or Limits()
        if self.limits.seconds is None:
            self.limits = attrs.evolve(self.limits, seconds=_DEFAULT_SECONDS)
        elif self.limits.seconds == float("inf"):
            self.limits = attrs.evolve(self.limits, seconds=None)
        self._contenders = {contender.label: contender for contender in contenders}
        self._left_out = left_out
        counts = {len(contender.variant.problems) for contender in contenders}
        if len(counts) > 1:
            raise InputError("the varied options must not change the number of cases")
        cases = counts.pop()
        if (runs := cases * repeat * len(contenders)) > MOST_RUNS:
            raise InputError(f"that is {counted(runs, 'run')}; the most is {MOST_RUNS:,}")
        self.trials: dict[tuple[int, int, str], Trial | None] = {
            (case, number, label): None
            for case in range(1, cases + 1)
            for number in range(1, repeat + 1)
            for label in self._contenders
        }

    def record(self, trial: Trial) -> None:
        """Take a trial as made, if it is one of this plan's."""
        if (key := (trial.case, trial.repeat, trial.label)) in self.trials:
            self.trials[key] = trial

    def carry_out(self, executor: Executor, on_trial: Callable[[Trial], None]) -> Comparison:
        """Make the runs that are still missing."""
        missing = [key for key, trial in self.trials.items() if trial is None]
        futures = {
            executor.submit(partial(run_alone, self._job(key[0], key[2]))): key for key in missing
        }
        try:
            for future in as_completed(futures):
                (case, repeat, label), outcome = futures[future], outcome_of(future)
                for message in outcome.notices:
                    notice(message)
                self.record(trial := trial_of(self._contenders[label], case, repeat, outcome))
                on_trial(trial)
        finally:
            for future in futures:
                future.cancel()
        questions = {label: c.variant.question for label, c in self._contenders.items()}
        made = [trial for trial in self.trials.values() if trial is not None]
        return Comparison(made, self._left_out, self.limits, questions)

    def _job(self, case: int, label: str) -> Job:
        contender = self._contenders[label]
        subject, number = contender.variant.subjects[case - 1]
        return Job(subject, number, contender.engine, contender.backend, self.limits)
