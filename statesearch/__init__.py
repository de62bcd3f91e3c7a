"""State-space search: describe a puzzle once, and get every engine at native speed.

The names in `__all__` are public, and so are `statesearch.jit` and `statesearch.testing`.
Everything else in this package is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # not from typing, which is slow to import
if TYPE_CHECKING:
    from statesearch.cases.load_problem import load_problem
    from statesearch.diagnostics.why_not_compiled import why_not_compiled
    from statesearch.errors import (
        InputError,
        InvalidProblemError,
        StateSearchError,
        StoppedError,
        UnsupportedProblemError,
    )
    from statesearch.heuristics.combining import max_of, sum_of
    from statesearch.heuristics.pattern_database import PatternDatabase
    from statesearch.heuristics.pattern_heuristic import pattern_heuristic
    from statesearch.inputs.source import Source
    from statesearch.inputs.tokens import Tokens
    from statesearch.kernels.kernel import Kernel, get_include
    from statesearch.limits import Limits
    from statesearch.model.model import Abilities
    from statesearch.model.steps import Steps
    from statesearch.problem import Problem, State, ability
    from statesearch.progress import Improvement, Progress
    from statesearch.questions.counts import all_solutions, count_solutions, solution_states
    from statesearch.questions.distances import Distances, distances
    from statesearch.questions.trace import Step, Trace, trace
    from statesearch.registry.hooks import hookimpl
    from statesearch.registry.plugins import load_registry
    from statesearch.registry.puzzle import Puzzle
    from statesearch.registry.registry import Registry
    from statesearch.result import Reason, Result, Stats, Status
    from statesearch.runs.engine import Engine, Solution
    from statesearch.runs.run import Run, preparing
    from statesearch.shape import Shape
    from statesearch.solving.solve import solve
    from statesearch.studies.census.census import Census, census
    from statesearch.studies.compare.compare import compare
    from statesearch.studies.compare.comparison import Comparison
    from statesearch.studies.compare.trial import Trial
    from statesearch.support.notices import notice
    from statesearch.support.options import option
    from statesearch.transforms.replace import make_problem, replace
    from statesearch.views.showing import show

__version__ = "0.1.0"

__all__ = [
    "Abilities",
    "Census",
    "Comparison",
    "Distances",
    "Engine",
    "Improvement",
    "InputError",
    "InvalidProblemError",
    "Kernel",
    "Limits",
    "PatternDatabase",
    "Problem",
    "Progress",
    "Puzzle",
    "Reason",
    "Registry",
    "Result",
    "Run",
    "Shape",
    "Solution",
    "Source",
    "State",
    "StateSearchError",
    "Stats",
    "Status",
    "Step",
    "Steps",
    "StoppedError",
    "Tokens",
    "Trace",
    "Trial",
    "UnsupportedProblemError",
    "ability",
    "all_solutions",
    "census",
    "compare",
    "count_solutions",
    "distances",
    "get_include",
    "hookimpl",
    "load_problem",
    "load_registry",
    "make_problem",
    "max_of",
    "notice",
    "option",
    "pattern_heuristic",
    "preparing",
    "replace",
    "show",
    "solution_states",
    "solve",
    "sum_of",
    "trace",
    "why_not_compiled",
]

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "model.model": "Abilities",
    "runs.engine": "Engine Solution",
    "errors": "InputError InvalidProblemError StateSearchError StoppedError"
    " UnsupportedProblemError",
    "kernels.kernel": "Kernel get_include",
    "limits": "Limits",
    "support.notices": "notice",
    "support.options": "option",
    "heuristics.combining": "max_of sum_of",
    "heuristics.pattern_database": "PatternDatabase",
    "heuristics.pattern_heuristic": "pattern_heuristic",
    "registry.hooks": "hookimpl",
    "registry.plugins": "load_registry",
    "cases.load_problem": "load_problem",
    "registry.puzzle": "Puzzle",
    "registry.registry": "Registry",
    "inputs.source": "Source",
    "inputs.tokens": "Tokens",
    "problem": "Problem State ability",
    "progress": "Improvement Progress",
    "model.steps": "Steps",
    "transforms.replace": "make_problem replace",
    "questions.distances": "Distances distances",
    "result": "Reason Result Stats Status",
    "runs.run": "Run preparing",
    "shape": "Shape",
    "diagnostics.why_not_compiled": "why_not_compiled",
    "solving.solve": "solve",
    "questions.trace": "Step Trace trace",
    "studies.census.census": "Census census",
    "questions.counts": "all_solutions count_solutions solution_states",
    "studies.compare.compare": "compare",
    "studies.compare.comparison": "Comparison",
    "studies.compare.trial": "Trial",
    "views.showing": "show",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name in ("jit", "testing"):
            return import_module(f"statesearch.{name}")
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"statesearch.{module}"), name)
                return value
        raise AttributeError(f"module 'statesearch' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
