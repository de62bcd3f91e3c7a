"""What an engine is shown of a problem."""

from types import SimpleNamespace
from typing import Any

from statesearch.model.classes import members_of
from statesearch.model.members import MEMBERS, Members
from statesearch.model.model import Model, read
from statesearch.problem import Problem, S


class Abilities(Members[S]):
    """A problem's members. An absent one is `None`.

    `cost` and the heuristics check what they return, and an undirected problem has its
    `successors` as `predecessors`.
    """

    def __init__(self, problem: Problem[S]) -> None:
        model = read(problem)
        members = vars(model)
        vars(self).update({name: members[name] for name in MEMBERS})
        self.cost = model.cost and model.cost_of
        self.heuristic, self.heuristic_to_start = model.estimate, model.estimate_to_start


def shown_problem(model: Model[S]) -> Problem[S]:
    """Return `run.problem`: the author's own object, if it has just what an engine expects."""
    source: Problem[S] | None = model.origin.source
    if source is None:
        return model if len(model.starts) == 1 else _ShownProblem(model)
    is_plain = model.origin.is_source and model.given.keys() >= {"successors", "is_goal"}
    has_one_start = len(model.starts) == 1 and hasattr(source, "start")
    return source if is_plain and has_one_start else _ShownProblem(model)


class _ShownProblem(SimpleNamespace):
    """The members of a model, and whatever else the author's own object has."""

    def __init__(self, model: Model[Any]) -> None:
        super().__init__(_model=model)

    def __getattr__(self, name: str) -> Any:
        if (model := vars(self).get("_model")) is None:  # while it is being copied
            raise AttributeError(name)
        source = model.origin.source
        if name not in MEMBERS:
            return getattr(source, name)
        if name == "start" and len(model.starts) > 1:
            raise AttributeError("the problem has several starts, which are run.starts")
        is_own = getattr(source, name, None) is not None and name not in members_of(source)
        setattr(self, name, member := getattr(source if is_own else model, name))
        return member
