from itertools import permutations
from math import inf
from random import Random

import pytest
from hypothesis import given, strategies as st

import statesearch
from bundled_sokoban.matching import NEVER, cheapest_matching
from bundled_sokoban.puzzle import Sokoban
from bundled_sokoban.references import sokoban
from plugins.sokoban.tests import oracle
from statesearch.transforms.steps import by_steps

METRICS = pytest.mark.parametrize("metric", ["moves", "pushes"])


def read(text, metric="pushes"):
    [problem] = Sokoban(metric=metric).read(statesearch.Source(text=text))
    return problem


@METRICS
def test_random_levels_cost_what_a_plain_search_finds(metric):
    costs = set()
    for seed in range(150):
        text = oracle.random_level(Random(seed))
        result = statesearch.solve(read(text, metric), backend="python")
        assert result.cost == oracle.least_cost(text, metric), text
        if result.cost is not None:
            line = "".join(result.moves)
            assert oracle.solves(text, line)
            assert result.cost == (len(line) if metric == "moves" else sum(map(str.isupper, line)))
        costs.add(result.cost)
    assert None in costs
    assert len(costs) > 8


@given(oracle.levels, st.randoms(use_true_random=True))
def test_the_bound_and_the_pruning_hold_wherever_a_player_wanders(text, random):
    problem, width = read(text), text.index("\n")
    state, steps = problem.start, by_steps(problem)
    for _ in range(4):
        for _ in range(8):
            state = random.choice(list(steps.successors(state)) or [state])
        player, *boxes = (complex(s % width, s // width) for s in (state.player, *state.boxes))
        least = oracle.least_cost(text, "pushes", (player, frozenset(boxes)))
        assert problem.heuristic(state) <= (inf if least is None else least)
        assert statesearch.solve(statesearch.replace(problem, start=state)).cost == least


@given(st.integers(0, 5), st.randoms(use_true_random=True))
def test_the_matching_is_the_cheapest_of_all_permutations(size, random):
    costs = [[random.choice([*range(9), NEVER, NEVER]) for _ in range(size)] for _ in range(size)]
    least = min(
        sum(row[column] for row, column in zip(costs, order, strict=True))
        for order in permutations(range(size))
    )
    assert cheapest_matching(costs) == (least if least < NEVER else inf)


def first_moves(text, metric="pushes"):
    problem = read(text, metric)
    return {problem.move_name(problem.start, s)[-1] for s in problem.successors(problem.start)}


def test_no_box_is_pushed_to_a_dead_square():
    assert first_moves("7#|#5-#|#@$2-.#|#5-#|7#") == {"R"}


def test_boxes_are_frozen_together_only_on_targets():
    assert "U" not in first_moves("8#|#.-$2-.#|#3-$2-#|#3-@2-#|8#")
    assert "U" in first_moves("8#|#2-*.2-#|#3-$2-#|#3-@2-#|8#")


def test_only_the_pushes_into_a_corral_are_tried_unless_walks_count():
    text = "9#|#-.$@$.-#|4#4-#|9#"
    assert (first_moves(text), first_moves(text, "moves")) == ({"L"}, {"L", "R"})


def test_a_player_may_make_a_push_that_loses():
    steps = by_steps(read("6#|#.@$-#|6#"))
    assert len(list(steps.successors(steps.start))) == 2


@METRICS
def test_the_rules_compile_and_pass_every_check(metric, cli):
    problem = Sokoban(metric=metric).example()
    assert statesearch.why_not_compiled(problem) is None
    assert cli("check", "sokoban", "--metric", metric).returncode == 0


def test_the_references_hold_natively():
    for problem, pushes in sokoban():
        assert statesearch.solve(problem, backend="native").cost == pushes


def test_microban_needs_the_published_pushes(shared_data):
    folder = shared_data / "sokoban"
    problems = list(Sokoban(metric="pushes").read(statesearch.Source(folder / "microban.txt")))
    known = (folder / "microban.pushes").read_text().split()
    assert len(problems) == len(known) == 155
    for case in [*range(0, 90, 3), 153, 154]:
        assert statesearch.solve(problems[case]).cost == int(known[case])
