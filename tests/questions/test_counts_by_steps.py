"""A count is of the solutions that `verify` accepts."""

from itertools import product

import pytest

from statesearch import (
    Steps,
    UnsupportedProblemError,
    all_solutions,
    count_solutions,
    load_problem,
    make_problem,
    solution_states,
    solve,
)
from statesearch.model.model import model_of
from statesearch.model.move_names import legal_moves
from statesearch.transforms.steps import by_steps
from statesearch.verdicts.replays import replay
from statesearch.verdicts.solution_files import Claim
from statesearch.verdicts.written_solutions import verify
from tests.engines.contract import every_backend

CORNER = (2, 2)
MAP = "type octile\nheight 3\nwidth 4\nmap\n....\n.S..\n....\n"
CASES = [
    ("hanoi", None, {"pegs": 4, "discs": 3}),
    ("hanoi", None, {"pegs": 4, "discs": 2, "variant": "cyclic"}),
    ("hanoi", None, {"pegs": 3, "discs": 2, "variant": "adjacent"}),
    ("hanoi", "3 4  1 1 3  2 2 3", {"format": "positions"}),
    ("tiles", "3 2 1 0", {"goal": "blank-first"}),
    ("pancake", "2 4 1 3", {}),
    ("rushhour", "....../....B./AA..B./....../....../......", {}),
    ("grid", "0 a.map 4 3 0 0 3 2 0", {"map": "a.map"}),
    ("grid", "0 a.map 4 3 0 0 3 2 0", {"map": "a.map", "neighbours": 4, "swamp_cost": 2}),
    ("sokoban", "7#|#@--3#|#---3#|#---$.#|7#", {}),
    ("sokoban", "7#|#.$@$.#|#-----#|7#", {}),
]


def accepted_by_verify(problem):
    """Put every legal list of moves that ends at a goal, and is not too dear, to `verify`."""
    model, best = by_steps(model_of(problem)), solve(problem)
    walks, accepted = [(model.start, 0, "")], 0
    for state, cost, names in walks:
        if model.is_goal(state):
            moves = replay(problem, None, lambda: best, claim := Claim(1, None, names))
            accepted += verify(claim, moves, lambda: best, dict).outcome == "right"
        for name, (move,) in legal_moves(model, state).items():
            if cost + move.cost < best.cost + 0.1:
                walks.append((move.successor, cost + move.cost, f"{names}{name}\n"))
    return accepted


@pytest.mark.parametrize(("puzzle", "text", "options"), CASES)
def test_each_bundled_puzzle_counts_what_verify_accepts(
    puzzle, text, options, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.map").write_text(MAP)
    problem = load_problem(puzzle, text, **options)
    assert count_solutions(problem) == accepted_by_verify(problem) > 0


def steps(point):
    x, y = point
    return [((x + 1, y), 1, "E"), ((x, y + 1), 1, "S")]


@every_backend
def test_one_long_move_stands_for_every_run_of_its_steps(backend):
    problem = make_problem(
        start=(0, 0),
        goal=CORNER,
        moves=lambda point: [(CORNER, 4, "EESS")] if point == (0, 0) else [],
        steps=Steps(moves=steps, split=list, join="".join),
    )
    assert count_solutions(problem, backend=backend) == 6  # 4 choose 2
    paths = set(all_solutions(problem, backend=backend))
    assert (len(paths), {len(path) for path in paths}) == (6, {5})
    assert solution_states(problem, backend=backend) == set(product(range(3), repeat=2))


def test_free_walks_leave_no_end_to_the_solutions():
    with pytest.raises(UnsupportedProblemError, match="no end"):
        count_solutions(load_problem("sokoban", "6#|#@$-.#|6#", metric="pushes"))
