"""Generated input, solved and then verified, through the command line."""


def test_what_generate_and_solve_write_is_verified(cli, tmp_path):
    made = [cli("generate", "hanoi", "--discs", 5, "--cases", 3, "--seed", s) for s in (7, 7, 8)]
    assert made[0].stdout == made[1].stdout != made[2].stdout
    file = tmp_path / "input.txt"
    file.write_text(made[0].stdout)
    solution = cli("solve", "hanoi", file, "--moves").stdout
    done = cli("verify", "hanoi", file, "-", stdin=solution)
    assert (done.returncode, done.stdout.count("legal and shortest")) == (0, 3)
    done = cli("verify", "hanoi", file, "-", stdin=solution + "0\n")
    assert done.returncode == 1
    assert "it has 4 answers, for 3 cases" in done.stdout


def test_an_illegal_move_is_named_and_exits_with_1(cli):
    done = cli("verify", "hanoi", "--pegs", 3, "--discs", 2, "-", stdin="3\n1 2\n1 2\n2 3\n")
    assert done.returncode == 1
    assert done.stdout.startswith("<stdin>:3: case 1: move 2, '1 2', is illegal")
