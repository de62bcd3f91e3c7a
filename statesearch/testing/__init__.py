"""Test a problem against the promises that engines rely on."""

from statesearch.testing.checking import check_problem
from statesearch.testing.strategies import reachable_states

__all__ = ["check_problem", "reachable_states"]
