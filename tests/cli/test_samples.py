"""A small file of each kind that people have gives the output that cases.json lists."""

import json
import re
from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[1] / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_a_sample_gives_its_output(run, case, monkeypatch):
    monkeypatch.chdir(INPUTS)
    done = run(*case["command"].split())
    if case.get("ambiguous") and done.returncode:
        assert (done.returncode, done.stdout) == (2, "")
        assert re.search(r":\d+: .*\(.* --\w", done.stderr)
    else:
        assert (done.returncode, done.stdout) == (0, case["output"])
