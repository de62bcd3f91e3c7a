"""No command writes over a file of the user's, unless told to."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "stored" / "pages"
STACK = "2 1 3\n"
both = pytest.mark.parametrize("command", ["replay", "watch"])
with_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@both
def test_a_file_of_the_default_name_is_replaced_only_on_request(run, command):
    (page := Path(f"{command}.html")).write_text("mine")
    done = run(command, "pancake", stdin="not read")
    assert (done.returncode, page.read_text()) == (2, "mine")
    assert f"--out {page}" in done.stderr
    assert run(command, "pancake", "--out", page, stdin=STACK).returncode == 0
    assert "Pancake" in page.read_text("utf-8")


@both
@pytest.mark.parametrize("is_of_last_release", [False, True])
def test_our_page_is_replaced_unless_it_was_edited(run, command, is_of_last_release):
    page = Path(f"{command}.html")
    run(command, "hanoi", "--discs", 2)
    ours = (STORED / page if is_of_last_release else page).read_bytes()
    for edited in ours.replace(b"<h1>Hanoi", b"<h1>Homework"), ours + b"<p>Notes</p>":
        page.write_bytes(edited)
        assert run(command, "pancake", stdin=STACK).returncode == 2
        assert page.read_bytes() == edited
    page.write_bytes(ours)
    assert run(command, "pancake", stdin=STACK).returncode == 0
    assert "Pancake" in page.read_text("utf-8")


@with_links
@pytest.mark.parametrize("target", ["kept.html", "absent.html"])
def test_a_link_of_the_default_name_is_not_followed(run, target):
    run("replay", "hanoi", "--discs", 2, "--out", "kept.html")
    Path("replay.html").symlink_to(target)
    assert run("replay", "pancake", stdin=STACK).returncode == 2
    assert "Pancake" not in Path("kept.html").read_text("utf-8")
    assert not Path("absent.html").exists()


def test_a_file_that_comes_during_the_search_is_kept(run, plugin):
    file = plugin(
        'Count.is_goal = lambda *_: __import__("pathlib").Path("replay.html").write_text("mine")'
    )
    assert run("--plugin", file, "replay", "count", stdin="1").returncode == 2
    assert Path("replay.html").read_text() == "mine"


@with_links
@pytest.mark.parametrize("target", ["a.scen", "a.map", "counting.py"])
@pytest.mark.parametrize(
    "words", ["replay --out x.html", "watch --out x.html", "census --plot x.svg"]
)
def test_no_output_goes_over_what_the_command_reads(run, plugin, words, target):
    command, flag, out = words.split()
    if flag == "--plot":
        pytest.importorskip("matplotlib")
    file = plugin()
    Path("a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    Path("a.scen").write_text("0 a.map 2 1 0 0 1 0 1\n")
    Path(out).symlink_to(target)
    before = Path(target).read_bytes()
    done = run("--plugin", file, command, "grid", "a.scen", flag, out)
    assert (done.returncode, Path(target).read_bytes()) == (2, before)
    assert f"{out}: this command reads that file" in done.stderr


def test_nor_over_a_file_on_standard_input():
    (file := Path("stack.html")).write_text(STACK)
    command = [sys.executable, "-m", "statesearch", "replay", "pancake", "--out", file]
    with file.open() as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, check=False)
    assert (done.returncode, file.read_text()) == (2, STACK)
