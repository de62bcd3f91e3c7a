"""State-space search: describe a puzzle once, and get every engine at native speed.

The names in `__all__` are public, and so are `statesearch.jit` and `statesearch.testing`.
Everything else in this package is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # not from typing, which is slow to import
if TYPE_CHECKING:
    from statesearch.abilities import Abilities
    from statesearch.engines.engine import Engine, Solution
    from statesearch.errors import (
        InputError,
        InvalidProblemError,
        StateSearchError,
        StoppedError,
        UnsupportedProblemError,
    )
    from statesearch.kernel import Kernel, get_include
    from statesearch.limits import Limits
    from statesearch.notices import notice
    from statesearch.options import option
    from statesearch.patterns.combining import max_of, sum_of
    from statesearch.patterns.database import PatternDatabase
    from statesearch.plugin.loading import hookimpl, load_registry
    from statesearch.plugin.puzzle import Puzzle
    from statesearch.plugin.registry import Registry
    from statesearch.plugin.source import Source, Tokens
    from statesearch.problem import Problem, State, make_problem
    from statesearch.result import Reason, Result, Stats, Status
    from statesearch.run import Progress, Run, preparing
    from statesearch.shape import Shape
    from statesearch.solving import solve
    from statesearch.studies.census import Census, census
    from statesearch.studies.comparing import compare
    from statesearch.studies.comparison import Comparison
    from statesearch.studies.counting import all_solutions, count_solutions
    from statesearch.studies.trial import Trial

__version__ = "0.1.0"

__all__ = [
    "Abilities",
    "Census",
    "Comparison",
    "Engine",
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
    "StoppedError",
    "Tokens",
    "Trial",
    "UnsupportedProblemError",
    "all_solutions",
    "census",
    "compare",
    "count_solutions",
    "get_include",
    "hookimpl",
    "load_registry",
    "make_problem",
    "max_of",
    "notice",
    "option",
    "preparing",
    "solve",
    "sum_of",
]

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "abilities": "Abilities",
    "engines.engine": "Engine Solution",
    "errors": "InputError InvalidProblemError StateSearchError StoppedError"
    " UnsupportedProblemError",
    "kernel": "Kernel get_include",
    "limits": "Limits",
    "notices": "notice",
    "options": "option",
    "patterns.combining": "max_of sum_of",
    "patterns.database": "PatternDatabase",
    "plugin.loading": "hookimpl load_registry",
    "plugin.puzzle": "Puzzle",
    "plugin.registry": "Registry",
    "plugin.source": "Source Tokens",
    "problem": "Problem State make_problem",
    "result": "Reason Result Stats Status",
    "run": "Progress Run preparing",
    "shape": "Shape",
    "solving": "solve",
    "studies.census": "Census census",
    "studies.counting": "all_solutions count_solutions",
    "studies.comparing": "compare",
    "studies.comparison": "Comparison",
    "studies.trial": "Trial",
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
