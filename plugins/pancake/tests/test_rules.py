from random import Random

import pytest

import statesearch
from bundled_pancake.problem import PancakeProblem
from bundled_pancake.puzzle import Pancake
from bundled_pancake.references import pancake
from plugins.pancake.tests import oracle


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize("engine", ["auto", "bfs", "bidirectional", "astar", "idastar", "bae"])
def test_named_flips_sort_the_stack_in_the_fewest_moves(engine, backend):
    random = Random(1)
    for size in [1, 2, 3, 4, 5, 6, 7] * 3:
        stack, goal = tuple(random.sample(range(size), size)), tuple(range(size))
        result = statesearch.solve(PancakeProblem(bytes(stack)), engine, backend=backend)
        assert result.optimal
        assert result.cost == len(list(result.moves)) == oracle.distances_from(goal)[stack]
        for move in result.moves:
            stack = oracle.flip(stack, int(move.removeprefix("flip ")))
        assert stack == goal


@pytest.mark.parametrize(
    ("name", "target"),
    [("heuristic", (0, 1, 2, 3, 4, 5)), ("heuristic_to_start", (3, 5, 1, 4, 0, 2))],
)
def test_heuristics_are_admissible_and_consistent(name, target):
    estimate = getattr(PancakeProblem(bytes([3, 5, 1, 4, 0, 2])), name)
    for stack, distance in oracle.distances_from(target).items():
        here = estimate(bytes(stack))
        assert here <= distance
        assert all(abs(here - estimate(bytes(oracle.flip(stack, k)))) <= 1 for k in range(2, 7))


@pytest.mark.parametrize("size", [1, 2, 17, 100])
def test_heuristics_count_the_gaps(size):
    problem = Pancake(size=size).generate(Random(size))
    for stack in [problem.start, problem.goal, *problem.successors(problem.goal)]:
        assert problem.heuristic(stack) == oracle.gaps(stack, range(size))
        assert problem.heuristic_to_start(stack) == oracle.gaps(stack, problem.start)


def test_references_need_the_pancake_numbers():
    answers = [(statesearch.solve(problem).cost, flips) for problem, flips in pancake()]
    assert answers == [(flips, flips) for flips in (0, 1, 3, 4, 5, 7, 8, 9, 10)]


@pytest.mark.usefixtures("patient")
def test_mixed_stacks_match_and_only_the_tall_ones_begin_in_python(shared_data):
    problems = Pancake().read(statesearch.Source(shared_data / "pancake/mixed.txt"))
    answers = (shared_data / "pancake/mixed.answers").read_text().split()
    for problem, answer in zip(problems, answers, strict=True):
        result = statesearch.solve(problem)
        assert result.cost == int(answer)
        assert result.stats.backend == ("python" if len(problem.start) > 16 else "native")
