"""Variants, formats, labels, random input, and what auto takes."""

from collections import deque
from itertools import product
from random import Random

import pytest

from bundled_hanoi.puzzle import Hanoi
from plugins.hanoi.tests.oracle import judge_text, moves, position_of
from statesearch import InputError, Limits, Source, Status, solve
from tests.engines.contract import every_backend, needs_native

FORMATS = ("hanoi4b", "hanoi4", "positions")


def tower(discs, **options):
    return Hanoi(discs=discs, **options).read(Source())[0]


def variant_distances(start, variant):
    found, queue = {start: 0}, deque([start])
    while queue:
        position = queue.popleft()
        for name, after in moves(position).items():
            a, b = map(int, name.split())
            allowed = b == a % len(start) + 1 if variant == "cyclic" else abs(a - b) == 1
            if allowed and after not in found:
                found[after] = found[position] + 1
                queue.append(after)
    return found


@every_backend
def test_variants_give_the_published_towers(backend):
    def costs(variant):
        towers = (tower(discs, pegs=3, variant=variant) for discs in range(1, 6))
        return [solve(problem, backend=backend).cost for problem in towers]

    assert costs("cyclic") == [2, 7, 21, 59, 163]
    assert costs("adjacent") == [3**discs - 1 for discs in range(1, 6)]


@every_backend
@pytest.mark.parametrize("variant", ["cyclic", "adjacent"])
@pytest.mark.parametrize(("pegs", "discs"), [(2, 3), (3, 3), (4, 3), (5, 2)])
def test_variants_agree_with_the_oracle(pegs, discs, variant, backend):
    goals = [position_of(places, pegs) for places in product(range(pegs), repeat=discs)]
    start = goals[len(goals) // 3]
    known = variant_distances(start, variant)
    text = judge_text([(start, goal) for goal in goals])
    for engine in ("bidirectional", "astar"):
        problems = Hanoi(pegs=pegs, variant=variant).read(Source(text=text))
        costs = [solve(problem, engine, backend=backend).cost for problem in problems]
        assert costs == [known.get(goal) for goal in goals]


def test_the_judges_sample_without_goals(shared_data):
    file = shared_data / "hanoi" / "hanoi4-sample.txt"
    costs = [str(solve(problem).cost) for problem in Hanoi(format="hanoi4").read(Source(file))]
    assert costs == file.with_suffix(".answers").read_text().split()


def test_positions_take_their_pegs_from_the_file():
    problems = Hanoi(format="positions").read(Source(text="3 3\n2 2 1\n1 1 2\n3 4\n1 1 1\n4 4 4"))
    assert [solve(problem).cost for problem in problems] == [5, 5]


@pytest.mark.parametrize("pegs", [2, 3, 4, 6])
@pytest.mark.parametrize("form", FORMATS)
def test_random_problems_are_solvable_and_read_back(form, pegs):
    puzzle, random = Hanoi(pegs=pegs, discs=4, format=form), Random(1)
    problems = [puzzle.generate(random) for _ in range(10)]
    again = Hanoi(pegs=pegs, format=form).read(Source(text=puzzle.write(problems)))
    assert [(p.start, p.goal) for p in again] == [(p.start, p.goal) for p in problems]
    assert len({p.start for p in problems}) > 1
    assert all(solve(problem, "bfs").status is Status.SOLVED for problem in again)


@pytest.mark.parametrize(
    ("written", "read"), [p for p in product(FORMATS, FORMATS) if p[0] != p[1]]
)
def test_a_file_in_another_format_is_named(written, read):
    puzzle, random = Hanoi(discs=5, format=written), Random(2)
    text = puzzle.write([puzzle.generate(random) for _ in range(3)])
    with pytest.raises(InputError, match=rf"fits {written} \(try --format {written}\)"):
        Hanoi(format=read).read(Source(text=text))


def test_letters_name_the_pegs():
    assert list(solve(tower(2, pegs=3, labels="letters")).moves) == ["A B", "A C", "B C"]
    assert list(solve(tower(1, pegs=28, labels="letters"), "bfs").moves) == ["A AB"]


@needs_native
def test_auto_takes_the_fastest_engine_that_proves_its_answer():
    [pair] = Hanoi(format="positions").read(Source(text="3 4\n1 2 3\n3 1 2"))
    assert solve(pair).stats.engine == "hanoi-bits"
    assert solve(pair, backend="python").stats.engine == "bidirectional"
    assert solve(tower(40)).stats.engine == "hanoi-formula"
    searched = solve(tower(11, pegs=5), path=False)
    assert (searched.stats.engine, searched.cost, searched.optimal) == ("bidirectional", 39, True)


@pytest.mark.parametrize("options", [("--discs", 30), ("--discs", 14, "--expansion-limit", 100)])
def test_a_tower_out_of_reach_points_to_the_formula(cli, options):
    done = cli("solve", "hanoi", "--pegs", 5, *options)
    assert (done.stdout, done.returncode) == ("?\n", 3)
    assert done.stderr.count("--engine hanoi-formula") == 1


def test_a_stopped_search_of_other_positions_does_not():
    [pair] = Hanoi(format="positions").read(Source(text="3 5\n1 2 3\n3 1 2"))
    assert pair.advice(solve(pair, limits=Limits(expansions=1))) is None


@every_backend
@pytest.mark.parametrize("variant", ["classic", "cyclic", "adjacent"])
@pytest.mark.parametrize("pegs", [3, 4, 5])
def test_sums_of_small_patterns_are_consistent_and_guide_bae(pegs, variant, backend, monkeypatch):
    monkeypatch.setattr("bundled_hanoi.patterns._MOST_DISCS", 2)
    problem = Hanoi(pegs=pegs, discs=4, variant=variant).generate(Random(pegs))
    to_goal, to_start = problem.heuristic, problem.heuristic_to_start
    assert to_goal(problem.goal) == to_start(problem.start) == 0 < to_goal(problem.start)
    for position in map(problem.encoding.pack, product(range(pegs), repeat=4)):
        for after in problem.successors(position):
            assert to_goal(position) <= 1 + to_goal(after)
            assert to_start(after) <= 1 + to_start(position)
    least = solve(problem, "bfs").cost
    assert [solve(problem, name, backend=backend).cost for name in ("astar", "bae")] == [least] * 2
