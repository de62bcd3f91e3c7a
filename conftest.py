"""Fixtures for the tests of the core and of every bundled plugin."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

collect_ignore = ["tests/stored"]  # frozen, and run by tests/test_stored.py

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public inputs with known answers, which lies beside the checkout."""
    folder = Path(__file__).resolve().parent.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files are not in ../shared/data")
    return folder


@pytest.fixture
def patient(monkeypatch):
    """Keep `auto` from compiling rules, which it does in even a small search on a busy machine."""
    monkeypatch.setattr("statesearch.backends.switch._SECONDS_IN_PYTHON", 1000)


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keep the tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STATESEARCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _keep_bytecode():
    """Containers often forbid it, and then each of hundreds of processes compiles the package."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _heed_ctrl_c():
    """A job in the background ignores SIGINT, and the processes that tests start would too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def cli():
    """Run `statesearch` in a process of its own: `cli("solve", "hanoi", stdin=text)`."""

    def run(*arguments, stdin="", env=None, cwd=None):
        return subprocess.run(
            [sys.executable, "-m", "statesearch", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
            cwd=cwd,
            timeout=120,
            check=False,
        )

    return run


@pytest.fixture
def untested(monkeypatch):
    """Make claims without testing their promises, so that the rules see only the search."""
    monkeypatch.setattr("statesearch.claims.allowance.Allowance.is_due", lambda *_, **__: False)
