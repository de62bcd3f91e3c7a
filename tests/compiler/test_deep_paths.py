"""Native depth-first search on paths that are too long to scan for cycles."""

import pytest

from statesearch import make_problem, solve
from tests.engines.contract import needs_native

pytestmark = needs_native


def ladder(length, tangled_from, jump):
    """Return a line on whose later part a move may also go back, or ahead by two."""

    def successors(n):
        back = [n - jump, n - 3, n - 1] if n >= tangled_from else []
        ahead = [n + 2, n + 1] if n >= length - 9 else [n + 1]
        return [m for m in back + ahead if 0 <= m <= length]

    return make_problem(start=0, goal=-1, successors=successors)


@pytest.mark.parametrize("length", [60, 66, 70, 74, 200, 45_000])
@pytest.mark.parametrize("jump", [2, 40, 30_000])
def test_every_cycle_is_avoided_as_in_python(length, jump):
    from statesearch.engines.dfs import DepthFirstSearch

    problem, engine = ladder(length, 50, jump), DepthFirstSearch(depth=length + 5)
    python, native = (solve(problem, engine, backend=b) for b in ("python", "native"))
    assert (native.status, native.stats.backend) == ("unsolvable", "native")
    assert native.stats.expanded == python.stats.expanded
