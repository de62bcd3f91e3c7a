"""A long run of generated programs reports every way in which one can go wrong."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from statesearch.support.notices import notice
from tests.compiler import campaign, whole_searches
from tests.compiler.differential import NATIVE, WRONG, Outcome
from tests.compiler.programs import Family

# Other tests leave threads behind, which these children never touch.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def answer(module):
    return [Outcome(NATIVE, None)]


def crash(module):
    os.kill(os.getpid(), signal.SIGKILL)


def hang(module):
    while True:
        pass


def hoard(module):
    return answer(b"x" * (2 * campaign.SPARE_BYTES))


def fail(module):
    raise KeyError("a fault of the compiler's")


def last_outcome(folder, compiled, python=answer):
    family = Family(lambda seed: "", compiled, python)
    return campaign.outcomes_in_child(family, "interpreter", 0, folder)[-1]


def test_a_program_that_behaves_keeps_its_outcomes(tmp_path):
    assert last_outcome(tmp_path, answer).kind == NATIVE


@pytest.mark.parametrize(
    ("compiled", "words"), [(crash, "status -9"), (hoard, "MB, and Python"), (fail, "KeyError")]
)
def test_a_crash_an_error_or_much_memory_counts_as_wrong(compiled, words, tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "SPARE_SECONDS", 60)
    found = last_outcome(tmp_path, compiled)
    assert found.kind == WRONG
    assert words in found.detail


def test_a_hang_counts_as_wrong_unless_python_hangs_too(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "SPARE_SECONDS", 0.01)
    assert last_outcome(tmp_path, hang).kind == WRONG
    monkeypatch.setattr(campaign, "SECONDS_FOR_PYTHON", 0.01)
    assert last_outcome(tmp_path, hang, python=hang).kind == campaign.SKIPPED


@pytest.mark.parametrize(
    "question",
    [
        lambda module, backend: backend,
        lambda module, backend: notice("they differ") if backend == "native" else None,
        lambda module, backend: 1 // (backend == "python"),
    ],
)
def test_a_search_with_another_answer_a_notice_or_an_error_counts_as_wrong(question):
    assert whole_searches.outcome(question, None).kind == WRONG


def test_the_command_prints_a_tally(tmp_path):
    command = ["-m", "tests.compiler.differential", "--seconds", "0.1", "--programs", "set-loops"]
    root, environment = Path(__file__).parents[2], os.environ | {"TMPDIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, *command], cwd=root, env=environment)
    [row] = [line for line in printed.splitlines() if b"machine code" in line]
    assert int(row.split()[3]) > 0
