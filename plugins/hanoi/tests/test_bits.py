"""The bit-parallel engine, against plain breadth-first search."""

from itertools import product
from random import Random

import pytest

from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests.oracle import distances, judge_text, play, position_of, random_position
from statesearch import Limits, Reason, Run, Source, UnsupportedProblemError, solve

pytest.importorskip("bundled_hanoi._bits", reason="the native backend is not built")


def problems(cases):
    return Hanoi().read(Source(text=judge_text(cases)))


def tower(discs, **options):
    return Hanoi(discs=discs, **options).read(Source())[0]


@pytest.mark.parametrize("discs", [1, 2, 3])
def test_all_pairs_of_few_discs(discs):
    positions = [position_of(places, 4) for places in product(range(4), repeat=discs)]
    for start in positions:
        known = distances(start)
        found = problems([(start, goal) for goal in positions])
        costs = [solve(problem, "hanoi-bits", path=False).cost for problem in found]
        assert costs == [known[goal] for goal in positions]


@pytest.mark.parametrize("discs", range(4, 12))
def test_random_pairs_agree_with_generic_search_and_their_moves_replay(discs, monkeypatch):
    random = Random(discs)
    cases = [
        (random_position(random, discs, 4), random_position(random, discs, 4)) for _ in range(8)
    ]
    for (start, goal), problem in zip(cases, problems(cases), strict=True):
        least = solve(problem, "bfs", path=False).cost
        for engine in ("hanoi-bits", "hanoi-bits:threads=2"):
            work = set()
            for plain, path in product(("", "1"), (True, False)):
                monkeypatch.setenv("STATESEARCH_PLAIN_CODE", plain)
                result = solve(problem, engine, path=path)
                assert (result.cost, result.optimal) == (least, True)
                assert not path or (play(start, result.moves), len(result.moves)) == (goal, least)
                work.add((result.stats.expanded, result.stats.generated))
            assert len(work) == 1


def test_the_search_does_not_depend_on_the_size_of_its_batches(monkeypatch):
    random = Random(0)
    cases = [(random_position(random, 11, 4), random_position(random, 11, 4)) for _ in range(4)]
    for problem in problems(cases):
        searches = set()
        for more in (0, 77, 1000, 1 << 30):
            monkeypatch.setattr(Run, "tick", lambda _, batch=1, more=more: batch + more)
            result = solve(problem, "hanoi-bits")
            searches.add((result.stats.expanded, result.stats.generated, tuple(result.path)))
        assert len(searches) == 1


def test_largest_discs_in_place_never_move_however_many():
    large = [2, 0, 3] * 20
    start, goal = position_of([0] * 8 + large, 4), position_of([3] * 8 + large, 4)
    result = solve(problems([(start, goal)])[0], "hanoi-bits")
    assert result.cost == 33
    assert play(start, result.moves) == goal


@pytest.mark.parametrize("expansions", [0, 1, 63, 1000, 54321])
@pytest.mark.parametrize("engine", ["hanoi-bits", "hanoi-bits:threads=2"])
def test_the_expansion_limit_is_exact_and_the_bound_true(expansions, engine):
    result = solve(tower(12), engine, limits=Limits(expansions=expansions))
    assert (result.reason, result.stats.expanded) == (Reason.EXPANSIONS, expansions)
    assert 0 < result.lower_bound <= 81


def test_statistics_count_positions_and_moves():
    # The first two layers round each tower: 1 position with 3 moves, and 3 with 5 each.
    stats = solve(tower(12), "hanoi-bits", limits=Limits(expansions=8)).stats
    assert stats.generated == 2 * (3 + 3 * 5)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [(Limits(seconds=0.02), Reason.TIME), (Limits(memory_bytes=4 << 20), Reason.MEMORY)],
)
@pytest.mark.parametrize("engine", ["hanoi-bits", "hanoi-bits:threads=2"])
def test_limits_stop_all_32_discs(limits, reason, engine):
    assert solve(tower(32), engine, limits=limits).reason is reason


@pytest.mark.parametrize("options", [{"pegs": 5}, {"variant": "cyclic"}])
def test_other_puzzles_are_refused(options):
    with pytest.raises(UnsupportedProblemError, match="only classic Hanoi on 4 pegs"):
        solve(tower(3, **options), "hanoi-bits")
