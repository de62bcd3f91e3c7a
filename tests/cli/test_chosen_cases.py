"""`--case` gives a good case's answer, whatever the other cases hold."""

import json

import pytest

SCENARIO = "0 <example> 12 8 {} 0 1 0 1\n"
# In each file the first case is solved already, the second is bad, and the third takes one move.
FILES = {
    "hanoi --pegs 3": "3\n1\n1 1\n0\n0\n1 1\n0\n0\n1\n1 7\n0\n0\n1 1\n0\n0\n"
    "1\n1 1\n0\n0\n0\n1 1\n0\n",
    "tiles": "0 1 2 3\n0 1 2 2\n1 0 2 3\n",
    "pancake": "1 2 3\n1 2 2\n2 1 3\n",
    "rushhour": "".join(f"{'.' * 12}{row}{'.' * 18}\n" for row in ("....AA", "A.A...", "AA....")),
    "sokoban": "####\n#@*#\n####\n\n#####\n#@$.\n#####\n\n#####\n#@$.#\n#####\n",
    "grid": "".join(map(SCENARIO.format, (1, 99, 0))),
}


@pytest.mark.parametrize("puzzle", FILES)
def test_the_good_cases_of_a_bad_file_can_be_chosen(run, puzzle):
    def ask(command, *options):
        return run(command, *puzzle.split(), *options, stdin=FILES[puzzle])

    assert ask("solve", "--case", "1,3").stdout == "0\n1\n"
    assert ask("count", "--case", 3).stdout == "1\n"
    assert json.loads(ask("census", "--case", 3, "--json").stdout)["case"] == 3
    for options in ([], ["--case", 2], ["--case", "1-3"]):
        done = ask("solve", *options)
        assert (done.returncode, done.stdout) == (2, "")
        assert "case 2: " in done.stderr
        assert ("--case" in done.stderr) == (not options)


def test_workers_solve_the_chosen_cases(run):
    options = "--case", "1,3", "--jobs", 2, "--backend", "python", "--json"
    done = run("solve", "pancake", *options, stdin=FILES["pancake"])
    rows = map(json.loads, done.stdout.splitlines())
    assert [(row["case"], row["cost"]) for row in rows] == [(1, 0), (3, 1)]


def test_a_plugin_that_yields_its_cases_gives_those_before_the_fault(run, plugin):
    def solve(case):
        return run("--plugin", plugin(), "solve", "count", "--case", case, stdin="4\n!bad\n5\n")

    assert solve(1).stdout == "4\n"
    assert (solve(3).returncode, solve(3).stderr) == (2, "<stdin>:2: !bad\n")


def test_a_checkpoint_resumes_whichever_cases_are_chosen(cli, plugin, tmp_path):
    (file := tmp_path / "targets.txt").write_text("4\n5\n")
    census = "--plugin", plugin(), "census", "count", file, "--checkpoint", tmp_path / "saved"
    first = cli(*census, "--case", 2, "--expansion-limit", 50, "--json")
    second = cli(*census, "--expansion-limit", 50, "--json")
    fresh, resumed = (len(json.loads(line)["layers"]) for line in second.stdout.splitlines())
    assert resumed > fresh == len(json.loads(first.stdout)["layers"])


@pytest.mark.parametrize("text", ["0", "3-2", "1,", "x", "1-999999999"])
def test_a_bad_list_of_cases_is_refused(run, text):
    done = run("solve", "pancake", "--case", text, stdin="2 1")
    assert (done.returncode, "as in 1,4-6" in done.stderr) == (2, True)
