"""Small files like the public ones, with the oracle's answers."""

from collections import Counter
from random import Random

import pytest

from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests import oracle
from statesearch import Source, census, solve


def tower(discs, pegs, peg):
    return oracle.position_of([peg] * discs, pegs)


@pytest.mark.parametrize(("pegs", "most_discs"), [(3, 6), (4, 5), (5, 4), (7, 3)])
def test_a_file_of_mixed_cases_gives_the_least_moves(pegs, most_discs):
    random = Random(pegs)
    cases = [
        (oracle.random_position(random, discs, pegs), oracle.random_position(random, discs, pegs))
        for discs in [*range(1, most_discs + 1)] * 2
    ]
    least = [oracle.distances(start)[goal] for start, goal in cases]
    problems = list(Hanoi(pegs=pegs).read(Source(text=oracle.judge_text(cases))))
    for engine in ("auto", "bfs", "bidirectional", "astar"):
        assert [solve(problem, engine, path=False).cost for problem in problems] == least, engine


def test_a_file_without_goals_gathers_the_discs_on_the_last_peg():
    starts = [oracle.random_position(Random(discs), discs, 4) for discs in (3, 4, 5)]
    lines, least = [[len(starts)]], []
    for start in starts:
        discs = sum(map(len, start))
        lines += [[discs], *([len(peg), *peg] for peg in start)]
        least.append(oracle.distances(start)[tower(discs, 4, 3)])
    text = "\n".join(" ".join(map(str, line)) for line in lines)
    assert [solve(p).cost for p in Hanoi(format="hanoi4").read(Source(text=text))] == least


@pytest.mark.parametrize(("pegs", "discs"), [(4, 6), (5, 5), (6, 4)])
def test_a_tower_has_the_least_moves_and_the_layers_of_the_oracle(pegs, discs):
    distances = oracle.distances(tower(discs, pegs, 0))
    [problem] = Hanoi(pegs=pegs, discs=discs).read(Source())
    for engine in ("bidirectional", "hanoi-formula"):
        assert solve(problem, engine).cost == distances[tower(discs, pegs, pegs - 1)], engine
    for jobs in (1, 3):
        assert census(problem, jobs=jobs).layers == list(Counter(distances.values()).values())
