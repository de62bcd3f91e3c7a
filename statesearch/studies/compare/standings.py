"""A comparison's trials, sorted by contender and case, for its tables and plots to read."""

from collections.abc import Mapping, Sequence
from statistics import median

from statesearch.studies.compare.trial import Trial

ANSWERS = ("solved", "unsolvable")


class Standings:
    """Who solved what. `questions` has each label, and is equal where the answers must be.

    `runs[label][case]` has the repeats. `solved[label]` has the cases that were answered in every
    repeat, and `common` those solved by all who solved any.
    """

    def __init__(self, trials: Sequence[Trial], questions: Mapping[str, str]) -> None:
        self.trials = trials
        self.names = {t.case: str(t.case) if t.name is None else t.name for t in trials}
        self.runs: dict[str, dict[int, list[Trial]]] = {label: {} for label in questions}
        for trial in trials:
            self.runs[trial.label].setdefault(trial.case, []).append(trial)
        self.solved = {
            label: {case for case, own in runs.items() if all(t.status in ANSWERS for t in own)}
            for label, runs in self.runs.items()
        }
        scoring = [cases for cases in self.solved.values() if cases]
        self.common = sorted(set.intersection(*scoring)) if scoring else []
        self._questions = questions
        self._depths: dict[tuple[int, str], int] = {}
        for trial in trials:
            if trial.optimal and trial.length is not None:
                key = trial.case, questions[trial.label]
                self._depths[key] = min(trial.length, self._depths.get(key, trial.length))

    def depth(self, label: str, case: int) -> int | None:
        """Return the fewest moves in any solution to the case that was proved cheapest."""
        return self._depths.get((case, self._questions[label]))

    def figure(self, label: str, case: int, field: str) -> float | None:
        """Return the median of a field over the repeats, or None if one of them lacks it."""
        values = [getattr(trial, field) for trial in self.runs[label][case]]
        return None if None in values else float(median(values))
