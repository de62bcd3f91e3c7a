"""The code and the world that a census depends on, as they were before its rules ran."""

from collections.abc import Sequence
from typing import Any

from statesearch.model.model import Model, model_of
from statesearch.problem import Problem
from statesearch.provenance.survey import Survey

# Rules that remember their answers change the world that they read. So that a census resumes in
# the process where it stopped, this has the fingerprint from before, by the one that it left.
_before_running: dict[str | None, str | None] = {}


class CensusOrigin:
    """`fingerprint` is None if `gaps` has a reason. `classes` are those that the rules reach."""

    def __init__(self, problems: Sequence[Problem[Any]]) -> None:
        self._members = [
            member for problem in problems for member in _counted_members(model_of(problem))
        ]
        survey = Survey(*self._members)
        self.fingerprint = _before_running.get(survey.fingerprint, survey.fingerprint)
        self.gaps, self.classes, self._files = survey.gaps, survey.classes, survey.files

    def note_that_rules_ran(self) -> None:
        """Take whatever has changed in memory since the survey for the rules' own doing."""
        now = Survey(*self._members)
        if now.fingerprint and self.fingerprint and self._files.items() <= now.files.items():
            _before_running[now.fingerprint] = self.fingerprint


def _counted_members(model: Model[Any]) -> list[object]:
    starts = model.starts if model.key else frozenset(model.starts)
    return [starts, model.successors, model.key, model.undirected, model.bound, model.kernel]
