from itertools import product
from random import Random

import pytest

import statesearch
from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests import oracle
from statesearch.testing.kernel_calls import KernelCaller
from tests.kernels import successors_of

SMALL = [(2, 4), (3, 5), (4, 4), (5, 3), (6, 3), (7, 3)]  # pegs, discs
WIDEST = [(2, 64), (3, 32), (4, 32), (5, 21), (7, 21)]


def read(starts, goal):
    text = oracle.judge_text([(start, goal) for start in starts])
    return list(Hanoi(pegs=len(goal)).read(statesearch.Source(text=text)))


def every_position(pegs, discs):
    """Return a goal, a problem that ends there, and the state of every position."""
    positions = [oracle.position_of(p, pegs) for p in product(range(pegs), repeat=discs)]
    goal = oracle.random_position(Random(pegs), discs, pegs)
    problems = read(positions, goal)
    return goal, problems[0], {p: q.start for p, q in zip(positions, problems, strict=True)}


@pytest.mark.parametrize(("pegs", "discs"), SMALL)
def test_moves_and_their_names_are_the_legal_ones(pegs, discs):
    goal, problem, states = every_position(pegs, discs)
    assert len(set(states.values())) == pegs**discs
    for position, state in states.items():
        found = [(problem.move_name(state, after), after) for after in problem.successors(state)]
        legal = [(name, states[after]) for name, after in oracle.moves(position).items()]
        assert sorted(found) == sorted(legal)
        assert problem.is_goal(state) == (position == goal)


@pytest.mark.parametrize(("pegs", "discs"), SMALL)
def test_the_heuristic_is_consistent_and_zero_only_at_the_goal(pegs, discs):
    goal, problem, states = every_position(pegs, discs)
    estimates = {position: problem.heuristic(state) for position, state in states.items()}
    assert [position for position, estimate in estimates.items() if estimate == 0] == [goal]
    for position, estimate in estimates.items():
        assert all(estimate <= 1 + estimates[after] for after in oracle.moves(position).values())


@pytest.mark.parametrize(("pegs", "discs"), SMALL + WIDEST)
def test_the_kernel_agrees_with_the_oracle(pegs, discs, monkeypatch):
    monkeypatch.setattr("bundled_hanoi.patterns._MOST_DISCS", 3)
    random = Random(discs)
    goal = oracle.random_position(random, discs, pegs)
    towers = [oracle.position_of([peg] * discs, pegs) for peg in range(pegs)]
    others = [oracle.random_position(random, discs, pegs) for _ in range(15)]
    for position in [goal, *towers, *others]:
        problem, *neighbours = read([position, *oracle.moves(position).values()], goal)
        kernel = problem.kernel()
        struct, states = KernelCaller.at(kernel.address), [kernel.pack(problem.start)]
        [found] = successors_of(struct, states)
        assert sorted(found) == sorted(kernel.pack(other.start) for other in neighbours)
        assert struct.values("is_goal", states) == [position == goal]
        if kernel.prepare:
            kernel.prepare("heuristic")
        assert struct.values("heuristic", states) == [problem.heuristic(problem.start)]


@pytest.mark.parametrize("backend", ["native", "python"])
@pytest.mark.parametrize(("pegs", "discs"), SMALL)
def test_solutions_are_legal_and_shortest(pegs, discs, backend):
    random = Random(pegs)
    goal = oracle.random_position(random, discs, pegs)
    distances = oracle.distances(goal)
    starts = [goal, *(oracle.random_position(random, discs, pegs) for _ in range(4))]
    for start, problem in zip(starts, read(starts, goal), strict=True):
        for engine in ("bfs", "bidirectional", "astar"):
            result = statesearch.solve(problem, engine, backend=backend)
            if start in distances:
                assert result.cost == len(list(result.moves)) == distances[start]
                assert oracle.play(start, result.moves) == goal
            else:
                assert result.status is statesearch.Status.UNSOLVABLE


@pytest.mark.parametrize("engine", ["bfs", "bidirectional"])
@pytest.mark.parametrize(
    ("pegs", "discs", "backend"), [(4, 32, "native"), (4, 33, "python"), (5, 22, "python")]
)
@pytest.mark.usefixtures("patient")
def test_positions_run_natively_up_to_64_bits_and_in_python_beyond(pegs, discs, backend, engine):
    start = oracle.position_of([pegs - 1] * discs, pegs)
    goal = oracle.position_of([0, 1, *[pegs - 1] * (discs - 2)], pegs)
    result = statesearch.solve(read([start], goal)[0], engine)
    assert (result.cost, result.stats.backend) == (2, backend)
    assert oracle.play(start, result.moves) == goal


def test_the_largest_of_32_discs_moves():
    start, goal = (oracle.position_of([1] * 31 + [peg], 4) for peg in (0, 3))
    result = statesearch.solve(read([start], goal)[0], "bidirectional", backend="native")
    assert list(result.moves) == ["1 4"]
