"""State-space search: describe a puzzle once, and get every engine at native speed.

The names in `__all__` are public. Everything else in this package is private.
"""

from statesearch.abilities import Abilities
from statesearch.engines.engine import Engine, Solution
from statesearch.errors import (
    InputError,
    InvalidProblemError,
    StateSearchError,
    UnsupportedProblemError,
)
from statesearch.kernel import Kernel, get_include
from statesearch.limits import Limits
from statesearch.notices import notice
from statesearch.options import option
from statesearch.plugin.loading import hookimpl, load_registry
from statesearch.plugin.puzzle import Puzzle
from statesearch.plugin.registry import Registry
from statesearch.plugin.source import Source, Tokens
from statesearch.problem import Problem, State, make_problem
from statesearch.result import Reason, Result, Stats, Status
from statesearch.run import Progress, Run, preparing
from statesearch.solving import solve

__version__ = "0.1.0"

__all__ = [
    "Abilities",
    "Engine",
    "InputError",
    "InvalidProblemError",
    "Kernel",
    "Limits",
    "Problem",
    "Progress",
    "Puzzle",
    "Reason",
    "Registry",
    "Result",
    "Run",
    "Solution",
    "Source",
    "State",
    "StateSearchError",
    "Stats",
    "Status",
    "Tokens",
    "UnsupportedProblemError",
    "get_include",
    "hookimpl",
    "load_registry",
    "make_problem",
    "notice",
    "option",
    "preparing",
    "solve",
]
