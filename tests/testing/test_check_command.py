import pytest

from tests.cli.conftest import plugin, run  # noqa: F401

BUNDLED = [
    "hanoi",
    "hanoi --pegs 2",
    "hanoi --pegs 3 --discs 3 --variant cyclic --labels letters",
    "hanoi --variant cyclic --format positions",
    "hanoi --pegs 5 --variant adjacent --format hanoi4",
    "tiles",
    "tiles --size 2x3 --heuristic patterns --goal blank-last",
    "tiles --size 4x4",
    "tiles --size 5x5",
    "tiles --size 1x4",
    "pancake",
    "pancake --size 1",
    "pancake --size 16",
    "pancake --size 30",
    "grid",
    "grid --neighbours 4",
    "rushhour",
]

ENGINE = """
class Hasty(statesearch.Engine):
    def is_exact(self, problem):
        return True

    def search(self, run):
        return None
registry.add_engine("hasty", Hasty)
"""


@pytest.fixture
def check(run, plugin):  # noqa: F811
    def invoke(more, *arguments, stdin="3"):
        return run(
            "--plugin", plugin(more), "check", "count", "--states", 50, *arguments, stdin=stdin
        )

    return invoke


@pytest.mark.parametrize("arguments", BUNDLED)
def test_every_bundled_puzzle_passes(run, arguments):  # noqa: F811
    done = run("check", *arguments.split(), "--states", 400)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "did you mean" not in done.stdout


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("Counting.write = lambda self, problems: '4'", "reads back with another answer from"),
        ("Counting.write = lambda self, problems: 'x'", "which read refuses"),
        ("Counting.write = lambda self, problems: '3\\n3'", "but read finds 2"),
        ("Counting.read = lambda self, source: {}['key']", "KeyError: 'key', at "),
        (
            "n = iter(range(9)); Counting.generate = lambda self, _: Count(next(n), 'up')",
            "draw only from its argument",
        ),
        (ENGINE, "costs 3, but by hasty (python) there is no solution"),
    ],
)
def test_a_fault_exits_with_1(check, more, words):
    done = check(more, "-")
    assert (done.returncode, done.stderr) == (1, "")
    assert words in done.stdout


def test_of_many_cases_it_says_which_were_checked(check):
    done = check("", "-", stdin="2\n" * 1000)
    assert done.returncode == 0
    assert "case 1,000 of 1,000" in done.stdout
    assert "3 of 1,000 cases were checked" in done.stdout


@pytest.mark.parametrize(("arguments", "words"), [(["-"], "<stdin>:1"), ([], "example()")])
def test_bad_or_missing_input_is_not_a_fault(check, arguments, words):
    done = check("", *arguments, stdin="x")
    assert done.returncode == 2
    assert words in done.stderr
