from math import inf
from random import Random

import pytest

import statesearch
from bundled_rushhour.problem import RushHourProblem
from bundled_rushhour.puzzle import RushHour
from bundled_rushhour.references import rushhour
from plugins.rushhour.tests import oracle
from statesearch.testing.kernel_calls import KernelCaller
from tests.kernels import successors_of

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
    kernel = problem.kernel()
    struct = KernelCaller.at(kernel.address)
    for state, found in zip(states, successors_of(struct, states), strict=True):
        assert found == problem.successors(state)
        moves = {problem.move_name(state, to): problem.board(to) for to in found}
        assert moves == oracle.slides(problem.board(state))
    solved = [oracle.is_solved(problem.board(state)) for state in states]
    assert struct.values("is_goal", states) == list(map(problem.is_goal, states)) == solved
    assert struct.values("heuristic", states) == list(map(problem.heuristic, states))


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
    for board in text.split():
        near = layer = {board}
        for _ in range(9):
            layer = {after for here in layer for after in oracle.slides(here).values()} - near
            near = near | layer
        assert not any(map(oracle.is_solved, near))
        for move in statesearch.solve(RushHourProblem(board)).moves:
            board = oracle.slides(board)[move]
        assert oracle.is_solved(board)
