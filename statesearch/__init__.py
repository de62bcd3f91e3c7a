"""State-space search: describe a puzzle once, and get every engine at native speed.

The names in `__all__` are public, and so are `statesearch.jit` and `statesearch.testing`.
Everything else in this package is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # not from typing, which is slow to import
if TYPE_CHECKING:
    from statesearch.cases.load_problem import load_problem as load_problem
    from statesearch.costs.arithmetic import (
        add_bounds as add_bounds,
        divide_bound as divide_bound,
        reaches as reaches,
    )
    from statesearch.costs.number_types import Cost as Cost
    from statesearch.diagnostics.why_not_compiled import why_not_compiled as why_not_compiled
    from statesearch.errors import (
        InputError as InputError,
        InvalidProblemError as InvalidProblemError,
        StateSearchError as StateSearchError,
        StoppedError as StoppedError,
        UnsupportedProblemError as UnsupportedProblemError,
    )
    from statesearch.heuristics.combinations import max_of as max_of, sum_of as sum_of
    from statesearch.heuristics.pattern_database import PatternDatabase as PatternDatabase
    from statesearch.heuristics.pattern_heuristic import pattern_heuristic as pattern_heuristic
    from statesearch.inputs.cases import Cases as Cases
    from statesearch.inputs.source import Source as Source
    from statesearch.inputs.tokens import Tokens as Tokens
    from statesearch.kernels.kernel import Kernel as Kernel, get_include as get_include
    from statesearch.limits import Limits as Limits
    from statesearch.model.abilities import Abilities as Abilities
    from statesearch.model.make_problem import make_problem as make_problem
    from statesearch.model.steps import Steps as Steps
    from statesearch.primitives import (
        BestFirst as BestFirst,
        BreadthFirst as BreadthFirst,
        DepthFirst as DepthFirst,
        ShortestPaths as ShortestPaths,
        TieBreak as TieBreak,
        TwoQueues as TwoQueues,
    )
    from statesearch.problem import Problem as Problem, State as State
    from statesearch.progress import Improvement as Improvement, Progress as Progress
    from statesearch.questions.counts import (
        all_solutions as all_solutions,
        count_solutions as count_solutions,
        solution_states as solution_states,
    )
    from statesearch.questions.distances import Distances as Distances, distances as distances
    from statesearch.questions.trace import Step as Step, Trace as Trace, trace as trace
    from statesearch.registry.hooks import hookimpl as hookimpl
    from statesearch.registry.plugins import load_registry as load_registry
    from statesearch.registry.puzzle import Puzzle as Puzzle
    from statesearch.registry.registry import Registry as Registry
    from statesearch.result import (
        Reason as Reason,
        Result as Result,
        Stats as Stats,
        Status as Status,
    )
    from statesearch.runs.engine import Engine as Engine
    from statesearch.runs.run import Run as Run, preparing as preparing
    from statesearch.runs.solution import Solution as Solution
    from statesearch.shape import Shape as Shape
    from statesearch.solving.solve import solve as solve
    from statesearch.studies.census.census import Census as Census, census as census
    from statesearch.studies.compare.compare import compare as compare
    from statesearch.studies.compare.comparison import Comparison as Comparison
    from statesearch.studies.compare.trial import Trial as Trial
    from statesearch.support.notices import notice as notice
    from statesearch.support.options import option as option
    from statesearch.transforms.replace import replace as replace
    from statesearch.views.show import show as show

__version__ = "0.2.0"

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "cases.load_problem": "load_problem",
    "costs.arithmetic": "add_bounds divide_bound reaches",
    "costs.number_types": "Cost",
    "diagnostics.why_not_compiled": "why_not_compiled",
    "errors": "InputError InvalidProblemError StateSearchError StoppedError"
    " UnsupportedProblemError",
    "heuristics.combinations": "max_of sum_of",
    "heuristics.pattern_database": "PatternDatabase",
    "heuristics.pattern_heuristic": "pattern_heuristic",
    "inputs.cases": "Cases",
    "inputs.source": "Source",
    "inputs.tokens": "Tokens",
    "kernels.kernel": "Kernel get_include",
    "limits": "Limits",
    "model.abilities": "Abilities",
    "model.make_problem": "make_problem",
    "model.steps": "Steps",
    "primitives": "BestFirst BreadthFirst DepthFirst ShortestPaths TieBreak TwoQueues",
    "problem": "Problem State",
    "progress": "Improvement Progress",
    "questions.counts": "all_solutions count_solutions solution_states",
    "questions.distances": "Distances distances",
    "questions.trace": "Step Trace trace",
    "registry.hooks": "hookimpl",
    "registry.plugins": "load_registry",
    "registry.puzzle": "Puzzle",
    "registry.registry": "Registry",
    "result": "Reason Result Stats Status",
    "runs.engine": "Engine",
    "runs.run": "Run preparing",
    "runs.solution": "Solution",
    "shape": "Shape",
    "solving.solve": "solve",
    "studies.census.census": "Census census",
    "studies.compare.compare": "compare",
    "studies.compare.comparison": "Comparison",
    "studies.compare.trial": "Trial",
    "support.notices": "notice",
    "support.options": "option",
    "transforms.replace": "replace",
    "views.show": "show",
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _HOMES.values() for name in names.split())

    def __getattr__(name):
        if name in ("jit", "testing"):
            return import_module(f"statesearch.{name}")
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"statesearch.{module}"), name)
                return value
        raise AttributeError(f"module 'statesearch' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
