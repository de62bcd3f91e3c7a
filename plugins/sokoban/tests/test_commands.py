from random import Random

import pytest

from plugins.sokoban.tests import oracle

LEVEL = "######\n#@   #\n# $$ #\n# . .#\n######\n"
METRICS = pytest.mark.parametrize("metric", ["moves", "pushes"])


@pytest.fixture
def levels(tmp_path):
    file = tmp_path / "levels.txt"
    file.write_text(f"{LEVEL}\n######\n#@$ .#\n######\n")
    return file


@METRICS
def test_solve_writes_lines_of_lurd_and_verify_reads_them(cli, levels, metric):
    options = ("sokoban", levels, "--metric", metric)
    written = cli("solve", *options, "--one-line", "--jobs", 1 + (metric == "moves")).stdout
    cost, line, *rest = written.split()
    assert (int(cost), rest) == (oracle.least_cost(LEVEL, metric), ["2", "RR"])
    assert oracle.solves(LEVEL, line)
    steps = cli("solve", *options, "--moves").stdout
    assert steps.endswith("2\nright\nright\n")
    for solution in (written, steps, f"{line}\n2r\n"):
        done = cli("verify", *options, "-", stdin=solution)
        assert (done.returncode, done.stdout.count("legal and shortest")) == (0, 2)


@pytest.mark.parametrize(
    ("metric", "line", "verdict"),
    [
        ("pushes", "RlrlRu", "move 6, 'up', is illegal (legal moves: left, right)"),
        ("pushes", "R", "the goal is not reached after 1 move"),
        ("pushes", "RlrR", "legal and shortest, at cost 2"),
        ("moves", "RlrR", "legal, but too long by 2"),
    ],
)
def test_verify_judges_by_the_metric(cli, tmp_path, metric, line, verdict):
    (file := tmp_path / "level.txt").write_text("6#|#@$-.#|6#")
    assert verdict in cli("verify", "sokoban", file, "-", "--metric", metric, stdin=line).stdout


@METRICS
def test_play_goes_by_steps_and_takes_lurd(cli, levels, metric):
    options = ("sokoban", levels, "--case", 2, "--metric", metric)
    shown = cli("play", *options, stdin="right\nl\nhint\nrR\n").stdout
    assert "Hint: right (2 moves to go)" in shown
    assert f"Solved in 4 moves, at a cost of {4 if metric == 'moves' else 2}." in shown


def test_a_replay_shows_every_step(cli, levels, tmp_path):
    cli("replay", "sokoban", levels, "--out", page := tmp_path / "page.html")
    assert f"{oracle.least_cost(LEVEL, 'moves')} moves" in page.read_text()
    assert '"down"' in page.read_text()


def test_count_gives_every_shortest_line_of_steps(cli):
    texts = [oracle.random_level(Random(seed)) for seed in range(15)]
    expected = [oracle.shortest_solutions(text) for text in texts]
    assert max(expected) > 1
    assert cli("count", "sokoban", stdin="\n\n".join(texts)).stdout.split() == [*map(str, expected)]


def test_a_census_says_that_it_leaves_out_the_steps(cli):
    shown = cli("census", "sokoban", stdin="6#|#@$-.#|6#").stdout
    assert "3 states, radius 2, width 1 (by the long moves" in shown


@pytest.mark.parametrize(
    ("games", "verdict"),
    [
        ("Solution\nR\nR\n", "legal and shortest, at cost 2"),
        ("Snapshot\nR\n\nSolution\nRlrR\n\nBest\nR*R\n\nBackward\n[]LL\n", "legal and shortest"),
        ("Solution: 2(R) ; mine\n", "legal and shortest"),
        ("Solution (2/2)\nRR\n", "legal and shortest"),
        ("Solution\nRR\n\nSolution 2\nRuR\n", "a.sok:12: case 1: move 2, 'up', is illegal"),
        ("Solution\nR\n\nSolution 2\nRR\n", "a.sok:9: case 1: the goal is not reached"),
        ("Solution\nRlrlxrR\n", "a.sok:9: case 1: move 1, 'RlrlxrR', is illegal"),
        ("Comment:\nRR\nComment-End:\n", "a.sok:3: case 1: "),
    ],
)
def test_a_collection_holds_its_own_solutions(cli, tmp_path, games, verdict):
    text = f"Collection: Zo\xeb\n\n######\n#@$ .#\n######\nTitle: 1\n\n{games}\n5#|#.$@#|5#\nL\n"
    (file := tmp_path / "a.sok").write_bytes(text.encode("cp1252"))
    first, second = cli("verify", "sokoban", file, file).stdout.splitlines()
    assert verdict in first
    assert second == "case 2: legal and shortest, at cost 1"


@pytest.mark.parametrize(
    ("solution", "code"),
    [("right Right", 0), ("RlrR\n4 moves, 2 pushes", 0), ("RlrR\n4 moves, 4 pushes", 1)],
)
def test_verify_reads_words_and_checks_pushes(cli, tmp_path, solution, code):
    (file := tmp_path / "level.txt").write_text("6#|#@$-.#|6#")
    done = cli("verify", "sokoban", file, "-", "--metric", "pushes", stdin=solution)
    assert done.returncode == code
