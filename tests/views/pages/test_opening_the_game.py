"""How the game's secret reaches the browser."""

import os
import signal
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell and file modes")


@pytest.fixture
def game(tmp_path):
    """Give a served game, its address, and the command line and environment of its browser."""
    program, seen = tmp_path / "browser", tmp_path / "seen"
    os.mkfifo(seen)
    program.write_text(f'#!/bin/sh\n(echo "$@"; env) > "{seen}"\n')
    program.chmod(0o700)
    with subprocess.Popen(
        [sys.executable, "-m", "statesearch", "play", "hanoi", "--web"],
        env=os.environ | {"BROWSER": str(program)},
        stdout=subprocess.PIPE,
        text=True,
        umask=0,
    ) as server:
        try:
            address = server.stdout.readline().strip()
            assert address
            yield server, address, seen.read_text()
        finally:
            server.terminate()


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_secret_is_only_in_a_private_file_that_ends_with_the_game(game, ending):
    if signal.getsignal(signal.Signals[ending]) == signal.SIG_IGN:
        pytest.skip("the server would ignore this signal too")
    server, address, seen = game
    assert urlsplit(address).path.strip("/") not in seen
    file = Path(unquote(urlsplit(seen.splitlines()[0]).path))
    assert address in file.read_text()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]
    server.send_signal(signal.Signals[ending])
    server.wait(30)
    assert not file.parent.exists()


@pytest.mark.slow
def test_the_file_leads_a_browser_to_the_game(game, browser):
    _, address, seen = game
    with browser.new_page() as page:
        requests = []
        page.on("request", lambda sent: requests.append(sent))
        page.goto(seen.splitlines()[0], wait_until="commit")
        page.get_by_text("0 moves").wait_for()
        assert page.url == address
        assert not any(sent.all_headers().get("referer") for sent in requests)
