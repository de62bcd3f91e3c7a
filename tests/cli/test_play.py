import pytest

HANOI = ("play", "hanoi", "--pegs", 3, "--discs")


@pytest.mark.parametrize("puzzle", ["hanoi", "tiles", "pancake", "rushhour", "grid"])
def test_every_example_is_played_out_by_a_best_solution(run, puzzle):
    done = run("play", puzzle, stdin="solve\n")
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].startswith("That is the")
    assert "\x1b" not in done.stdout


def test_a_detour_is_set_against_the_fewest(run):
    done = run(*HANOI, 1, stdin="\ufeff1,2\r\n\r\n1 3\r\n2 3")
    assert "'1 3' is not a legal move; legal moves: 2 1, 2 3\n" in done.stdout
    assert done.stdout.endswith("Solved in 2 moves.\nThe fewest possible is 1.\n")


def test_a_long_solution_is_not_drawn_move_by_move(run):
    lines = run(*HANOI, 15, stdin="1 3\nsolve\n").stdout.splitlines()
    assert lines[-2:] == ["Solved in 32,767 moves.", "That is the fewest possible."]
    assert len(lines) < 100


def test_an_endless_solution_gives_hints_but_is_not_played_out(run):
    text = run(*HANOI, 64, stdin="hint\nsolve\n").stdout
    assert f"Hint: 1 2 ({2**64 - 1:,} moves to go)" in text
    assert "solve --moves" in text


@pytest.mark.parametrize("ending", ["", "QUIT\n1 2\n"])
def test_leaving_is_polite(run, ending):
    done = run(*HANOI, 3, stdin="1 3\n" + ending)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Left unsolved after 1 move.")


@pytest.mark.parametrize(
    ("no_color", "flags", "coloured"),
    [("", [], True), ("1", [], False), ("1", ["--colour"], True), ("", ["--no-color"], False)],
)
def test_colour_on_a_terminal(run, monkeypatch, no_color, flags, coloured):
    monkeypatch.setattr("statesearch.cli.play.obeys_escapes", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\x1b[" in run(*HANOI, 2, *flags).stdout) == coloured


def test_a_case_is_chosen_from_a_file(run, tmp_path):
    (file := tmp_path / "stacks.txt").write_text("2 1\n1 2\n")
    assert "Solved in 0 moves" in run("play", "pancake", file, "--case", 2).stdout
    done = run("play", "pancake", file, "--case", 3)
    assert (done.returncode, done.stderr) == (2, f"{file}: there is no case 3: it has 2 cases\n")
    assert run("play", "pancake", "-", stdin="2 1").returncode == 2
