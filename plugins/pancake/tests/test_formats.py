from random import Random

import pytest

import statesearch
from bundled_pancake.puzzle import Pancake


def read(text, size=None):
    problems = Pancake(size=size).read(statesearch.Source("in.txt", text=text))
    return [list(problem.start) for problem in problems]


@pytest.mark.parametrize(
    "text",
    ["3 1 2", "10, -2, 9", "+.5 -0.25 0", "1E3 5. 1e2", "1.00000000000000000001 0 1"],
)
def test_only_the_order_of_the_sizes_matters(text):
    assert read(text) == [[2, 0, 1]]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 2 1e0", "pancakes 1 and 3 both have the size 1e0"),
        ("0 -0", "pancakes 1 and 2 both"),
        *((f"1 {word}", f"found '{word}'") for word in ("two", "nan", "inf", "1_0", "1.2.3", "-")),
        ("1e" + "9" * 50, "expected a number"),
        (" ".join(map(str, range(101))), "at most 100 pancakes"),
    ],
)
def test_bad_input_names_its_line_and_cause(line, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt:3: case 2: .*{cause}"):
        read(f"2 1\n\n{line}\n")


def test_an_empty_file_is_refused():
    with pytest.raises(statesearch.InputError, match="no case"):
        read(" \n")


def test_a_stack_must_have_the_size_that_is_given():
    with pytest.raises(statesearch.InputError, match="expected a stack of 3, found 2"):
        read("2 1", size=3)


@pytest.mark.parametrize("size", [1, 9, 100])
def test_generated_stacks_are_read_back(size):
    puzzle = Pancake(size=size)
    problems = [puzzle.generate(Random(seed)) for seed in range(3)]
    assert read(puzzle.write(problems), size) == [list(problem.start) for problem in problems]


def test_a_file_as_windows_saves_it_is_solved(cli, tmp_path):
    path = tmp_path / "stacks.txt"
    path.write_bytes(b"\xef\xbb\xbf3\t1\t2 \r\n\r\n1, 3, 2")
    done = cli("solve", "pancake", path.name, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("2\n3\n", "")
