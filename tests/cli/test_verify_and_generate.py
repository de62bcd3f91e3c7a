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


def test_chosen_cases_are_verified_whatever_the_others_hold(cli, tmp_path):
    file = tmp_path / "cases.scen"
    file.write_text("".join(f"0 <example> 12 8 {x} 0 1 0 1\n" for x in (1, 99, 0)))
    right = "case 1: legal and shortest, at cost 0\ncase 3: legal and shortest, at cost 1\n"
    for solution in "0\n1\nE\n", "0\n?\n1\nright\n":
        done = cli("verify", "grid", file, "-", "--case", "1,3", stdin=solution)
        assert (done.returncode, done.stdout) == (0, right)
        assert cli("verify", "grid", file, "-", stdin=solution).returncode == 2
