"""What is declared and shipped, and the checks in .ci that guard it."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import statesearch

ROOT = Path(__file__).parents[1]


def settings_of(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "too_old", "oldest"), [("click", "8.2.0", "8.2.1"), ("cloudpickle", "3.1.0", "3.1.1")]
)
def test_releases_that_are_too_old_are_ruled_out(name, too_old, oldest):
    required = map(Requirement, settings_of(ROOT)["project"]["dependencies"])
    [allowed] = [each.specifier for each in required if each.name == name]
    assert list(allowed.filter([too_old, oldest])) == [oldest]


def test_uv_builds_again_when_the_builds_settings_change():
    keys = settings_of(ROOT)["tool"]["uv"]["cache-keys"]
    assert {"pyproject.toml", "setup.py"} <= {key["file"] for key in keys}


def test_the_sdist_has_the_sources_and_no_tests(monkeypatch):
    files = pytest.importorskip("setuptools.command.egg_info").FileList()
    monkeypatch.chdir(ROOT)
    files.extend(list(map(str, Path("tests").glob("test*.py"))))  # setuptools adds these unasked
    for line in Path("MANIFEST.in").read_text().splitlines():
        files.process_template_line(line)
    shipped = set(map(Path, files.files))
    assert {*Path("statesearch").rglob("*.px[di]"), *Path("plugins").rglob("*.pyx")} <= shipped
    assert not [file for file in shipped if "tests" in file.parts and file.suffix == ".py"]


def test_a_new_project_names_the_version_it_needs_but_does_not_ask_pypi_for_it(cli, tmp_path):
    assert cli("new", "mine", cwd=tmp_path).returncode == 0
    project = settings_of(tmp_path / "mine")["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    assert {Requirement(text).name for group in groups for text in group} == {"attrs", "pytest"}
    readme = (tmp_path / "mine" / "README.md").read_text()
    assert f"statesearch {statesearch.__version__} or later" in readme


@pytest.mark.parametrize(
    ("folder", "symbol", "complaint"),
    [
        ("copy", "__asan_init", ""),
        ("copy", "plain", "not built under AddressSanitizer"),
        ("copy-of-another", "__asan_init", "outside"),
    ],
)
def test_the_sanitizers_refuse_a_module_but_their_own(tmp_path, folder, symbol, complaint):
    for name in {"copy", folder}:
        (tmp_path / name).mkdir()
    (tmp_path / folder / "built.py").write_text(f"{symbol} = None")
    done = subprocess.run(
        [sys.executable, ROOT / ".ci" / "require_sanitized.py", "built"],
        cwd=tmp_path / "copy",
        env={**os.environ, "PYTHONPATH": str(tmp_path / folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == bool(complaint)
    assert complaint in done.stderr


@pytest.mark.skipif(os.name != "posix" or not shutil.which("git"), reason="needs bash and git")
@pytest.mark.parametrize("is_shallow", [False, True])
def test_only_a_full_clone_is_installed_from_its_git_url(tmp_path, is_shallow):
    """The step runs with its two functions replaced, so pip is never called."""
    steps = (ROOT / ".ci" / "installs").read_text().split("\n\n")
    [step] = [step for step in steps if "git+file" in step]
    script = f"""
        set -euo pipefail
        git init --quiet
        git -c user.name=a -c user.email=a@example.org commit --quiet --allow-empty --message a
        {"git rev-parse HEAD > .git/shallow" if is_shallow else ""}
        checkout=$PWD
        install() {{ echo "installing $2"; }}
        require_tuned_path() {{ :; }}
        {step}
    """
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    said = subprocess.check_output(["bash", "-c", script], cwd=tmp_path, env=env, text=True)
    assert ("installing dist/" if is_shallow else "installing git+file") in said
    assert said.count("installing") == 1


def check_wheel(checkout, installed):
    """Run the wheels' check in a checkout that has one Cython module, and return how it ended."""
    (checkout / ".ci").mkdir(parents=True)
    source = checkout / "plugins" / "mine" / "bundled_mine" / "_kernel.pyx"
    source.parent.mkdir(parents=True)
    source.touch()
    return subprocess.run(
        [sys.executable, shutil.copy(ROOT / ".ci" / "check_wheel.py", checkout / ".ci")],
        env={**os.environ, "PYTHONPATH": str(installed)},
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_wheel_that_lacks_a_native_module_fails_its_check(tmp_path):
    done = check_wheel(tmp_path / "checkout", tmp_path / "installed")
    assert done.returncode == 1
    assert "bundled_mine._kernel is missing" in done.stderr


def test_the_checkout_cannot_stand_in_for_a_wheel(tmp_path):
    (tmp_path / "bundled_mine").mkdir()
    (tmp_path / "bundled_mine" / "_kernel.py").touch()
    done = check_wheel(tmp_path, tmp_path)
    assert done.returncode == 1
    assert "bundled_mine._kernel comes from the checkout" in done.stderr


def test_the_tests_that_wheels_must_pass_all_exist():
    patterns = runpy.run_path(str(ROOT / ".ci" / "check_wheel.py"))["TESTS"]
    assert [pattern for pattern in patterns if not list(ROOT.glob(pattern))] == []
