"""The examples that need no install. .ci/installs runs the others."""

import json
import runpy
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


def test_water_jugs(cli):
    jugs = ("--plugin", EXAMPLES / "jugs.py")
    # 4 litres from 3 and 5 takes six steps; even jugs never hold an odd amount.
    assert cli(*jugs, "solve", "jugs", stdin="4 3 5\n3 2 4\n").stdout == "6\n-1\n"
    assert cli(*jugs, "check", "jugs").returncode == 0


def test_the_route(capsys):
    runpy.run_path(str(EXAMPLES / "route.py"), run_name="__main__")
    assert (
        capsys.readouterr().out
        == f"{12 + 9 + 14 + 20} minutes: mill, bridge, orchard, quarry, summit\n"
    )


def test_a_third_party_engine_is_compared_like_any_other(cli):
    engines = ("--engines", "greedy,greedy:patience=1", "--json", "--jobs", 2)
    done = cli("--plugin", EXAMPLES / "greedy.py", "compare", "hanoi", "--discs", 6, *engines)
    found, gave_up = map(json.loads, done.stdout.splitlines())
    assert (found["cost"], gave_up["reason"]) == (17, "gave_up")
