"""`new`. .ci/installs also installs what it writes."""

import os
import subprocess
import sys
import tomllib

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
    [("mine", "already exists"), ("../up", "cannot name")],
)
def test_nothing_is_overwritten(cli, tmp_path, name, cause):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "README.md").write_text("mine")
    done = cli("new", name, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert [file.name for file in tmp_path.rglob("*")] == ["mine", "README.md"]


def test_a_plugins_name_is_refused(run, plugin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "already taken" in run("--plugin", plugin(), "new", "count").stderr
    assert "replaces" not in run("new", "count").stdout


@pytest.mark.parametrize("name", ["hanoi", "sokoban"])
def test_a_project_with_a_bundled_name_replaces_that_puzzle(cli, tmp_path, name):
    assert f"replaces the bundled puzzle {name}" in cli("new", name, cwd=tmp_path).stdout
    project = tmp_path / name
    settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    address = settings["entry-points"]["statesearch"][name]
    (record := project / f"statesearch_{name}-0.1.dist-info").mkdir()
    (record / "entry_points.txt").write_text(f"[statesearch]\n{name} = {address}")
    path = filter(None, [str(project), os.environ.get("PYTHONPATH")])
    installed = {"PYTHONPATH": os.pathsep.join(path)}
    done = cli("solve", name, project / "example.txt", env=installed)
    assert (done.returncode, done.stdout, done.stderr) == (0, "6\n4\n1\n", "")
    assert f"Replaces statesearch's own {name}" in " ".join(
        cli("list", env=installed).stdout.split()
    )
