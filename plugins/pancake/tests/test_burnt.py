"""Burnt pancakes, against an oracle on signed tuples and against published values."""

import json
from collections import Counter
from random import Random

import pytest

import statesearch
from bundled_pancake.puzzle import Pancake
from bundled_pancake.references import pancake_burnt
from plugins.pancake.tests import oracle
from tests.engines.contract import needs_native

# OEIS A078941, the most flips that n pancakes can need, and A078942, the flips for -1 -2 ... -n.
MOST_FLIPS = (1, 4, 6, 8, 10, 12, 14, 15)
BACKENDS = ["python", pytest.param("native", marks=needs_native)]


def burnt(stack, **options):
    return statesearch.load_problem("pancake", " ".join(map(str, stack)), burnt=True, **options)


def distances(height):
    return oracle.burnt_distances_from(tuple(range(1, height + 1)))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("engine", ["auto", "bidirectional", "idastar", "bae"])
def test_named_flips_sort_the_stack_in_the_fewest_moves(engine, backend):
    for height in (1, 2, 4, 5):
        stack = Random(engine).choice(list(distances(height)))
        result = statesearch.solve(burnt(stack), engine, backend=backend)
        assert (result.cost, result.optimal) == (distances(height)[stack], True)
        assert result.stats.backend == backend or not result.cost
        for move in result.moves:
            stack = oracle.burnt_flip(stack, int(move.removeprefix("flip ")))
        assert stack == tuple(range(1, height + 1))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("height", range(1, 6))
def test_a_census_has_the_oracles_layers_and_the_published_diameter(height, backend):
    layers = statesearch.census(burnt(range(1, height + 1)), backend=backend).layers
    assert layers == list(Counter(distances(height).values()).values())
    assert len(layers) - 1 == MOST_FLIPS[height - 1]


@pytest.mark.parametrize(
    ("backend", "tallest"), [("python", 6), pytest.param("native", 8, marks=needs_native)]
)
def test_references_need_the_published_flips(backend, tallest):
    problems, flips = zip(*pancake_burnt(), strict=True)
    assert flips == MOST_FLIPS
    for height, problem in enumerate(problems[:tallest], 1):
        assert problem.start == burnt(range(-1, -height - 1, -1)).start
        assert statesearch.solve(problem, backend=backend).cost == MOST_FLIPS[height - 1]


@pytest.mark.parametrize("gap", [0, 2])
@pytest.mark.parametrize(
    ("name", "target"), [("heuristic", (1, 2, 3, 4)), ("heuristic_to_start", (3, -1, -4, 2))]
)
def test_heuristics_are_admissible_and_consistent(name, target, gap):
    estimate = getattr(burnt((3, -1, -4, 2), gap=gap), name)
    exact = oracle.burnt_distances_from(target)
    estimates = {stack: estimate(burnt(stack).start) for stack in exact}
    for stack, here in estimates.items():
        assert here <= exact[stack]
        assert all(abs(here - estimates[oracle.burnt_flip(stack, k)]) <= 1 for k in range(1, 5))


@pytest.mark.parametrize("size", [1, 9, 100])
def test_a_generated_stack_is_written_with_its_signs_and_has_their_gaps(size):
    puzzle = Pancake(size=size, burnt=True)
    problem = puzzle.generate(Random(size))
    stack = list(map(int, puzzle.write([problem]).split()))
    assert burnt(stack).start == problem.start
    pairs = zip(stack, [*stack[1:], size + 1], strict=True)
    assert problem.heuristic(problem.start) == sum(below != above + 1 for above, below in pairs)


@pytest.mark.parametrize(
    ("text", "cause"), [("1 0", "size 0"), ("2 -2", "both"), ("--1 2", "'--1'")]
)
def test_a_bad_stack_is_refused(text, cause):
    with pytest.raises(statesearch.InputError, match=cause):
        burnt([text], extra="none")


def test_the_crust_is_on_the_burnt_side():
    problem = burnt((2, -1))
    crust_of_2, two, crust_of_1, one = problem.picture(problem.start)
    assert (two.label, one.label) == ("2", "-1")
    assert two.y < crust_of_2.y < crust_of_1.y < one.y


def test_the_commands_take_burnt_pancakes(cli, tmp_path):
    def ask(command, *arguments, stdin=""):
        return cli(command, "pancake", "--burnt", *arguments, stdin=stdin)

    (stacks := tmp_path / "stacks").write_text("-1 -2\n")
    (moves := tmp_path / "moves").write_text(ask("solve", stacks, "--moves").stdout)
    assert ask("verify", stacks, moves).returncode == 0
    assert ask("count", stacks).stdout == "2\n"  # either way round a cycle of eight
    assert json.loads(ask("census", stacks, "--json").stdout)["layers"] == [1, 2, 2, 2, 1]
    assert "Solved in 4 moves" in ask("play", stacks, stdin="flip 1\nflip 2\n" * 2).stdout
    assert ask("check", "--size", 3).returncode == 0
