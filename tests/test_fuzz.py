"""Whatever the text, every parser gives problems or an `InputError` of one short line."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from random import Random

import pytest
from hypothesis import given, strategies as st

from benchmarks.bad_inputs import MAP, PAST_A_LIMIT
from bundled_grid.maps import read_map
from bundled_grid.puzzle import Grid
from bundled_hanoi.puzzle import Hanoi
from bundled_pancake.puzzle import Pancake
from bundled_rushhour.puzzle import RushHour
from bundled_sokoban.puzzle import Sokoban
from bundled_tiles.puzzle import Tiles
from statesearch import InputError, Source, make_problem, replace
from tests.verdicts.judging import verdicts

BOARD = "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo"
PUZZLES = {
    "hanoi4b": (Hanoi(pegs=3), "2\n2\n2 2 1\n0\n0\n0\n1 1\n1 2\n1\n1 1 0 0\n0 0 1 1\n"),
    "hanoi4": (Hanoi(format="hanoi4"), "2\n3\n2 3 1\n1 2\n0\n0\n1\n1 1\n0\n0\n0\n"),
    "positions": (Hanoi(format="positions"), "3 3\n2 2 1\n1 1 2\n2 4\n1 1\n4 4\n"),
    "tiles": (Tiles(), "1 4 2 3 0 5 6 7 8\n0 1 2 3\n\n1 4 2\n3 0 5\n6 7 8\n3 1\n2 0\n"),
    "tiles of a size": (Tiles(size="2x3", goal="blank-last"), "1 2 0\n4 5 3\n2 1 3 4 5 0\n"),
    "pancake": (Pancake(), "3 1 2\n-0.5, 1e3, 7\n"),
    "rushhour": (RushHour(), f"10 {BOARD} 5\n" + "\n".join(re.findall("." * 6, BOARD))),
    "sokoban": (Sokoban(), "; 1\n######\n#@ $.#\n# *  #\n######\n\n5#|#.$@#|5#\n"),
    "grid": (Grid(), "version 1\n0\t<example>\t12\t8\t0\t0\t11\t7\t30\n"),
}
ODD_WORDS = [
    *("0", "1", "2", "3", "-1", "1000000000", "9" * 400, "9" * 5000, "1e999", "1/0", "nan"),
    *("1/" + "0" * 5000 + "1", "²", "٣", "ß", "İ", "\0", "\x1c", "\u2028", "\ufeff", "\ud800"),
    *("", " ", ",", "\n", "\r", "-", "?", ".", "/", "A", "O", "x", "W", "map", "type", "version"),
]


def play_with(puzzle, source):
    problems = puzzle.read(source)
    for problem in problems:
        problem.is_goal(problem.start)
        for after in problem.successors(problem.start):
            assert problem.move_name(problem.start, after)
    return len(problems)


def judge(source):
    problem = make_problem(start=1, goal=3, successors=lambda n: [n + 1], cost=lambda a, b: 0.5)
    problem = replace(problem, move_name=lambda n, after: f"to {after}")
    return verdicts([problem, problem], source.text)


READERS = {
    **{name: (partial(play_with, puzzle), good) for name, (puzzle, good) in PUZZLES.items()},
    "map": (partial(read_map, neighbours=8), MAP),
    "solution": (judge, "1.0\nto 2\nto 3\n1\nto 2\nto 3\n"),
}


@pytest.fixture(autouse=True, scope="module")
def _no_files_beside(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("empty"))
        yield


def is_accepted(read, text):
    try:
        read(Source("in.txt", text=text))
    except InputError as error:
        message = str(error)
    else:
        return True
    assert re.fullmatch(r"in\.txt(:\d+)?: [^\n]{1,400}", message), text
    return False


def mutated(text, random):
    pieces = re.findall(random.choice([r"\S+|\s", r"[^\n]", r"(?s).", r".*\n?"]), text)
    for _ in range(random.randint(1, 3)):
        place, other = random.randrange(len(pieces)), random.randrange(len(pieces))
        odd, here, there = random.choice(ODD_WORDS), pieces[place], pieces[other]
        changes = [(odd, there), (here + odd, there), ("", there), (here * 2, there), (there, here)]
        pieces[other], pieces[place] = random.choice(changes)[::-1]
    return "".join(pieces)


@given(st.text() | st.lists(st.sampled_from(ODD_WORDS)).map(" ".join))
def test_any_text_is_read_or_refused(text):
    for read, _ in READERS.values():
        is_accepted(read, text)


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused(name):
    (read, good), random = READERS[name], Random(name)
    assert is_accepted(read, good)
    texts = [mutated(good, random) for _ in range(400)]
    texts += (good[:length] for length in range(len(good)))
    outcomes = {is_accepted(read, text) for text in texts}
    assert outcomes == ({True} if name == "solution" else {True, False})


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("text", ["", "\ufeff \r\n,\n"])
def test_an_empty_file_has_no_case(name, text):
    with pytest.raises(InputError, match=r"^in\.txt: there is no case \(give "):
        PUZZLES[name][0].read(Source("in.txt", text=text))


@pytest.mark.parametrize("name", PUZZLES)
def test_reading_stops_at_the_first_case_too_many(name, monkeypatch):
    for module in ("tokens", "cases"):
        monkeypatch.setattr(f"statesearch.inputs.{module}.MAX_CASES", 1)
    puzzle, good = PUZZLES[name]
    with pytest.raises(InputError, match=r"^in\.txt(:\d+)?: there are more than 1 cases"):
        puzzle.read(Source("in.txt", text=f"{good}\n{good}"))


UNDER_A_CAP = """
import contextlib, io, json, resource, sys
from statesearch.cli.main import main

resource.setrlimit(resource.RLIMIT_AS, (320 << 20, 320 << 20))
for arguments in json.loads(sys.argv[1]):
    sys.argv[1:] = arguments
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        try:
            code = main()
        except SystemExit as stop:
            code = stop.code
    print(json.dumps([code, errors.getvalue()]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(tmp_path):
    if "libasan" in os.environ.get("LD_PRELOAD", ""):
        pytest.skip("AddressSanitizer reserves more addresses than the cap allows")
    commands = [bad.save(tmp_path / str(number)) for number, bad in enumerate(PAST_A_LIMIT)]
    command = [sys.executable, "-c", UNDER_A_CAP, json.dumps(commands)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    shutil.rmtree(tmp_path)
    assert done.returncode == 0, done.stderr
    for bad, line in zip(PAST_A_LIMIT, done.stdout.splitlines(), strict=True):
        code, message = json.loads(line)
        assert (code, message.count("\n")) == (2, 1), bad.name
        assert bad.cause in message
