import json

import pytest

import statesearch
from bundled_hanoi.puzzle import Hanoi


@pytest.mark.parametrize(
    ("name", "engine"),
    [
        *[(f"{pegs}-pegs-mixed", "bidirectional") for pegs in (3, 4, 5, 7)],
        *[("4-pegs-sample", engine) for engine in ("bfs", "bidirectional", "astar")],
        ("4-pegs-12-random", "auto"),
        ("4-pegs-12-far", "auto"),
    ],
)
def test_public_files_give_their_answers(shared_data, name, engine):
    file = shared_data / "hanoi" / f"{name}.txt"
    problems = Hanoi(pegs=int(name[0])).read(statesearch.Source(text=file.read_text()))
    costs = [statesearch.solve(problem, engine, path=False).cost for problem in problems]
    assert costs == list(map(int, file.with_suffix(".answers").read_text().split()))


@pytest.mark.parametrize("pegs", [4, 5, 6])
def test_towers_take_the_published_number_of_moves(shared_data, pegs):
    known = json.loads((shared_data / "hanoi" / "towers.json").read_text())[str(pegs)]
    for discs in range(1, 8):
        [problem] = Hanoi(pegs=pegs, discs=discs).read(statesearch.Source())
        assert statesearch.solve(problem, "bidirectional").cost == known[discs - 1]
