"""The code for special instructions does exactly what the plain code does."""

from random import Random

import pytest

from bundled_hanoi.puzzle import Hanoi
from bundled_tiles.puzzle import Tiles
from statesearch import Limits, Source, solve
from tests.engines.contract import needs_native
from tests.graphs import Graph

pytestmark = needs_native


@pytest.fixture
def assert_alike(monkeypatch):
    from statesearch.backends.native._primitives import runs_tuned_code

    monkeypatch.delenv("STATESEARCH_PLAIN_CODE", raising=False)
    if not runs_tuned_code():
        pytest.skip("there is no tuned code for this processor")

    def check(make_problem, engine):
        outcomes = []
        for plain in ("", "1"):
            monkeypatch.setenv("STATESEARCH_PLAIN_CODE", plain)
            assert runs_tuned_code() != bool(plain)
            result = solve(make_problem(), engine, limits=Limits(expansions=30_000))
            assert result.stats.backend == "native"
            work = result.stats.expanded, result.stats.generated
            outcomes.append((result.status, result.lower_bound, result.path, work))
        assert outcomes[0] == outcomes[1]

    return check


@pytest.mark.parametrize("engine", ["bfs", "bidirectional", "idastar"])
@pytest.mark.parametrize(("pegs", "discs"), [(4, 2), (4, 9), (4, 32), (3, 8), (5, 6)])
def test_towers(assert_alike, pegs, discs, engine):
    if discs == 32 and engine == "idastar":
        discs = 5  # which needs no large tables
    assert_alike(lambda: Hanoi(pegs=pegs, discs=discs).read(Source())[0], engine)


@pytest.mark.parametrize("engine", ["idastar", "bae", "bidirectional"])
@pytest.mark.parametrize("heuristic", ["misplaced", "manhattan", "linear-conflict"])
@pytest.mark.parametrize("size", ["2x2", "3x3", "2x8", "5x3", "4x4"])
def test_tiles(assert_alike, size, heuristic, engine):
    puzzle = Tiles(size=size, goal="blank-last", heuristic=heuristic)
    assert_alike(lambda: puzzle.generate(Random(size)), engine)


def test_depth_first_with_any_number_of_successors(assert_alike):
    random = Random(0)
    edges = {(a, b): 1 for a in range(40) for b in random.sample(range(1, 40), (a + 9) % 11)}
    ahead = {state: random.random() for state in range(40)}

    def make_problem():
        problem = Graph(edges | {(39, 40): 1, (40, 41): 1}, 0, [41], ahead=ahead)
        problem.solvable = True
        return problem

    assert_alike(make_problem, "idastar")
