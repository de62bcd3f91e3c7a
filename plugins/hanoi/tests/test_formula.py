import json
from functools import cache
from itertools import islice, permutations, product
from random import Random

import pytest

import statesearch
from bundled_hanoi.formula import HanoiFormula
from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests import oracle


def problem_of(start, goal):
    source = statesearch.Source(text=oracle.judge_text([(start, goal)]))
    return Hanoi(pegs=len(start)).read(source)[0]


def tower(discs, pegs, **options):
    return Hanoi(pegs=pegs, discs=discs, **options).read(statesearch.Source())[0]


def solve(problem, **options):
    return statesearch.solve(problem, HanoiFormula(), **options)


def check(start, goal, distance):
    problem = problem_of(start, goal)
    result = solve(problem)
    moves = list(result.moves)
    assert result.cost == len(moves) == distance
    assert oracle.play(start, moves) == goal
    path = [oracle.position_of(problem.encoding.unpack(state), len(start)) for state in result.path]
    assert path[0] == start
    assert path[1:] == [oracle.moves(a)[move] for a, move in zip(path[:-1], moves, strict=True)]
    return result


@cache
def best_of_every_split(discs, pegs):
    if pegs == 3 or discs == 1:
        return 2**discs - 1
    return min(
        2 * best_of_every_split(parked, pegs) + best_of_every_split(discs - parked, pegs - 1)
        for parked in range(1, discs)
    )


def names_pegs_in_order(places):
    return list(dict.fromkeys(places)) == list(range(len(set(places))))


@pytest.mark.parametrize("discs", [1, 2, 3, 4])
def test_all_small_pairs_on_three_pegs_agree_with_bfs(discs):
    every = list(product(range(3), repeat=discs))
    # With four discs, one start stands for all that differ only in the names of the pegs.
    for places in every if discs < 4 else [p for p in every if names_pegs_in_order(p)]:
        start = oracle.position_of(places, 3)
        for goal, distance in oracle.distances(start).items():
            assert check(start, goal, distance).optimal


@pytest.mark.parametrize("discs", [6, 8, 10])
def test_random_pairs_on_three_pegs_agree_with_bfs(discs):
    random = Random(discs)
    start = oracle.random_position(random, discs, 3)
    for goal, distance in random.sample(list(oracle.distances(start).items()), 15):
        check(start, goal, distance)


def test_largest_disc_may_move_twice():
    start, goal = ((3,), (2, 1), ()), ((2, 1), (3,), ())
    assert list(check(start, goal, 5).moves)[::4] == ["1 3", "3 2"]


@pytest.mark.parametrize(("discs", "pegs"), [(1, 4), (4, 4), (3, 5)])
def test_towers_go_between_any_pegs_over_discs_in_place(discs, pegs):
    for source, target in permutations(range(pegs), 2):
        start, goal = (oracle.position_of([peg] * discs + [1], pegs) for peg in (source, target))
        assert check(start, goal, oracle.distances(start)[goal]).optimal


@pytest.mark.parametrize("pegs", [4, 5, 6, 9])
def test_towers_replay_in_the_moves_of_the_best_split(pegs):
    for discs in range(1, 32):
        start, goal = (oracle.position_of([peg] * discs, pegs) for peg in (0, pegs - 1))
        check(start, goal, best_of_every_split(discs, pegs))


def test_towers_take_the_published_number_of_moves(shared_data):
    for pegs, known in json.loads((shared_data / "hanoi" / "towers.json").read_text()).items():
        assert [solve(tower(n, int(pegs))).cost for n in range(1, len(known) + 1)] == known


def test_five_pegs_are_optimal_only_where_the_bound_is_met():
    assert all(solve(tower(discs, 5)).optimal for discs in range(1, 11))
    result = solve(tower(11, 5))
    assert (result.cost, result.optimal, result.lower_bound) == (39, False, 35)


@pytest.mark.parametrize(("discs", "is_noted"), [(10, False), (11, True)])
def test_only_an_unproved_answer_gets_a_notice(cli, discs, is_noted):
    done = cli("solve", "hanoi", "--pegs", 5, "--discs", discs, "--engine", "hanoi-formula")
    assert done.returncode == 0
    assert ("not proved least" in done.stderr) == is_noted


def test_prove_gives_up_where_there_is_no_proof(caplog):
    assert statesearch.solve(tower(10, 5), HanoiFormula(prove=True)).cost == 31
    result = statesearch.solve(tower(40, 5), HanoiFormula(prove=True))
    assert result.reason is statesearch.Reason.GAVE_UP
    assert (result.cost, result.lower_bound) == (None, 151)
    assert "--engine hanoi-formula gives 511 moves, not proved least" in caplog.text


def test_tallest_three_peg_tower_is_exact_and_lazy():
    result = solve(tower(10_000, 3, labels="letters"))
    assert result.cost == 2**10_000 - 1
    assert list(islice(result.moves, 3)) == ["A B", "A C", "B C"]


def test_tallest_tower_on_most_pegs_replays():
    result = solve(tower(10_000, 1_000))
    stacks = [list(range(10_000, 0, -1)), *([] for _ in range(999))]
    moves = list(result.moves)
    for move in moves:
        source, target = (stacks[int(peg) - 1] for peg in move.split())
        assert not target or source[-1] < target[-1]
        target.append(source.pop())
    assert len(stacks[-1]) == 10_000
    assert result.cost == len(moves) == 4 * 10_000 - 2 * 1_000 + 1


def test_time_limit_of_zero_stops_it():
    assert solve(tower(5, 3), limits=statesearch.Limits(seconds=0)).reason == "time"


def test_it_refuses_what_no_formula_covers():
    scattered, stacked = ((2,), (1,), (), ()), ((), (), (), (2, 1))
    for problem, cause in [
        (statesearch.make_problem(start=0, goal=1, successors=lambda n: [1]), "only Hanoi"),
        (tower(3, 3, variant="cyclic"), "classic rules"),
        (tower(1, 2), "at least 3 pegs"),
        (problem_of(scattered, stacked), "one tower to another"),
        (problem_of(stacked, scattered), "one tower to another"),
    ]:
        with pytest.raises(statesearch.UnsupportedProblemError, match=cause):
            solve(problem)
