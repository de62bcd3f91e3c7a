"""`new`. .ci/installs also installs what it writes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from statesearch import load_registry
from statesearch.registry.registry import catalog_of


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
    [("mine", "already exists"), ("../up", "cannot name")],
)
def test_nothing_is_overwritten(cli, tmp_path, name, cause):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "README.md").write_text("mine")
    done = cli("new", name, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert [file.name for file in tmp_path.rglob("*")] == ["mine", "README.md"]


def test_a_bundled_name_is_free_but_a_plugins_is_not(run, plugin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "tiles8").returncode == 0
    assert "already taken" in run("--plugin", plugin(), "new", "count").stderr


def test_no_bundled_package_takes_an_import_name_that_new_gives_out():
    packages = (Path(__file__).parents[2] / "plugins").glob("*/*/plugin.py")
    names = {file.parent.name for file in packages} | catalog_of(load_registry()).bundled_packages
    taken = {name for name in names if re.fullmatch(r"statesearch_[a-z][a-z0-9_]*", name)}
    assert len(names) >= 6
    assert not taken
