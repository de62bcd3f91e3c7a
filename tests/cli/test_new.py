"""`new`. .ci/installs also installs what it writes."""

import subprocess
import sys

import pytest


def test_the_project_passes_its_own_tests(cli, tmp_path):
    assert cli("new", "My-puzzle", cwd=tmp_path).returncode == 0
    project = tmp_path / "My-puzzle"
    assert 'my-puzzle = "statesearch_my_puzzle.plugin"' in (project / "pyproject.toml").read_text()
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=project, capture_output=True, text=True, check=False
    )
    assert "3 passed" in done.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mine", "already exists"), ("../up", "cannot name"), ("hanoi", "already taken")],
)
def test_nothing_is_overwritten(cli, tmp_path, name, cause):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "README.md").write_text("mine")
    done = cli("new", name, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert [file.name for file in tmp_path.rglob("*")] == ["mine", "README.md"]
