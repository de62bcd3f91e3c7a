from ctypes import c_double, c_uint8, c_uint32, c_uint64
from math import inf
from random import Random

import pytest

import statesearch
from plugins.pancake.tests.test_kernel import Struct
from plugins.rushhour.tests import oracle
from statesearch_rushhour.problem import RushHourProblem
from statesearch_rushhour.puzzle import RushHour
from statesearch_rushhour.references import rushhour

SOLVABLE = [
    "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo",
    "oBBCCLDDooKLAAooKLoIEEFFoIoJxoHHHJoo",
    "AAAoBoooooBoCCCCoooooooooooooooooooo",
]
SHUT_IN = [
    "ooooooooooooAAooxooooooooooooooooooo",
    "ooooooooooooAAoBBooooooooooooooooooo",
    "ooooBoooooBoAAooBoooooooooooxooooooo",
    "AABBCCDDEEFFGGHHIIJJKKLLMMNNOOPPQQRR",
]
SEVENTEEN = "BBCCAADDEEFFGGHHIIJJKKLLMMNNOOPPQQoo"


@pytest.mark.parametrize("engine", ["auto", "astar"])
def test_every_published_row_needs_its_least_moves(shared_data, engine):
    path = shared_data / "rushhour/fogleman.txt"
    results = [statesearch.solve(p, engine) for p in RushHour().read(statesearch.Source(path))]
    assert [result.cost for result in results] == list(map(int, path.read_text().split()[::3]))
    assert all(result.optimal and result.stats.backend == "native" for result in results)


def test_published_rows_have_their_numbers_of_reachable_states(shared_data):
    for row in (shared_data / "rushhour/fogleman.txt").read_text().splitlines()[::4]:
        _, board, states = row.split()
        problem = RushHourProblem(board)
        assert len(oracle.depths([problem.start], problem.successors)) == int(states)


@pytest.mark.parametrize("board", [*SOLVABLE, *SHUT_IN, SEVENTEEN])
def test_rules_and_kernel_agree_with_the_oracle(board):
    problem = RushHourProblem(board)
    assert problem.board(problem.start) == board
    states = list(oracle.depths([problem.start], problem.successors))
    kernel, count = problem.kernel(), len(states)
    struct = Struct.from_address(kernel.address)
    out, ends = (c_uint64 * (count * struct.max_neighbours))(), (c_uint32 * count)()
    struct.successors(struct.context, (c_uint64 * count)(*states), count, out, ends, None)
    for state, begin, end in zip(states, [0, *ends], ends, strict=False):
        assert out[begin:end] == problem.successors(state)
        moves = {problem.move_name(state, to): problem.board(to) for to in out[begin:end]}
        assert moves == oracle.slides(problem.board(state))
    solved = [oracle.is_solved(problem.board(state)) for state in states]
    assert struct.call("is_goal", states, c_uint8) == list(map(problem.is_goal, states)) == solved
    assert struct.call("heuristic", states, c_double) == list(map(problem.heuristic, states))


@pytest.mark.parametrize("board", SOLVABLE)
def test_heuristic_is_admissible_and_zero_only_at_a_goal(board):
    for here, distance in oracle.distances_to_exit(board).items():
        problem = RushHourProblem(here)
        assert min(1, distance) <= problem.heuristic(problem.start) <= distance


@pytest.mark.parametrize("board", SHUT_IN)
def test_a_red_car_that_is_shut_in_is_a_dead_end(board):
    problem = RushHourProblem(board)
    assert not oracle.distances_to_exit(board)
    assert problem.heuristic(problem.start) == inf
    assert statesearch.solve(problem).status == "unsolvable"


def test_references_are_solved_in_python_too():
    costs = [(statesearch.solve(p, backend="python").cost, moves) for p, moves in rushhour()]
    assert costs == [(moves, moves) for moves in (10, 15, 51, 60)]


def test_generated_boards_need_ten_moves_and_are_read_back():
    text = RushHour().write([RushHour().generate(Random(seed)) for seed in range(3)])
    assert RushHour().write(RushHour().read(statesearch.Source(text=text))) == text
    assert [oracle.distances_to_exit(board)[board] >= 10 for board in text.split()] == [True] * 3
