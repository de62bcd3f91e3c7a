"""What only a process of its own can show: signals, pipes, terminals and imports."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
ONE_DISC = "1  1 1 0 0 0  0 0 0 1 1\n"


@contextmanager
def started(*arguments, stdin="", stderr=subprocess.PIPE):
    with subprocess.Popen(
        [sys.executable, "-m", "statesearch", *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    ) as process:
        try:
            process.stdin.write(stdin)
            process.stdin.close()
            yield process
        finally:
            process.kill()


def solve_after(preamble, stdin, *arguments):
    script = f"import sys\n{preamble}\nfrom statesearch.cli.main import main\nmain()"
    command = [sys.executable, "-c", script, "solve", "hanoi", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)


@posix_only
def test_ctrl_c_keeps_the_answers_printed():
    tower = " ".join(map(str, [24, *range(24, 0, -1)]))
    cases = f"2\n{ONE_DISC}24 {tower} 0 0 0  0 0 0 {tower}"
    with started("solve", "hanoi", "--engine", "bfs", "--time-limit", 20, stdin=cases) as process:
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert (process.stdout.read(), process.stderr.read()) == ("", "interrupted\n")


@posix_only
def test_a_closed_pipe_ends_quietly(plugin):
    arguments = ["--plugin", plugin(), "solve", "count", "--moves", "--word", "x" * 1000]
    with started(*arguments, stdin="2000") as process:
        assert process.stdout.readline() == "2000\n"
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, "")


@posix_only
def test_progress_shows_on_a_terminal(plugin):
    screen, terminal = os.openpty()
    try:
        with started("--plugin", plugin(), "solve", "count", stdin="-1", stderr=terminal):
            assert select.select([screen], [], [], 30)[0]
            shown = os.read(screen, 1000)
    finally:
        os.close(screen)
        os.close(terminal)
    assert shown.startswith(b"\rcase 1: ")
    assert b"expanded" in shown


def test_progress_stays_out_of_a_pipe(cli, plugin):
    done = cli("--plugin", plugin(), "solve", "count", "--time-limit", 0.8, stdin="-1")
    [line] = done.stderr.splitlines()
    assert "stopped by the time limit" in line


def test_without_the_native_backend_it_works_and_says_once_why_it_is_slow():
    modules = ["statesearch.backends.native._primitives", "bundled_hanoi._kernel"]
    preamble = f"sys.modules.update(dict.fromkeys({modules}))"
    done = solve_after(preamble, "3\n" + ONE_DISC * 3, "--engine", "bidirectional")
    assert (done.returncode, done.stdout) == (0, "1\n1\n1\n")
    [line] = done.stderr.splitlines()
    assert "install a C compiler" in line


def test_the_main_job_imports_nothing_heavy():
    preamble = "import atexit; atexit.register(lambda: print(*sys.modules))"
    answer, *modules = solve_after(preamble, "1\n" + ONE_DISC).stdout.split()
    assert answer == "1"
    assert "bundled_hanoi" in modules
    assert not {"rich", "numpy", "psutil", "pluggy", "importlib.metadata"} & set(modules)
    assert not {"statesearch.progress", "statesearch.backends.switch"} & set(modules)
