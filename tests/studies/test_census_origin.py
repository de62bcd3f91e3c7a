"""A checkpoint is believed only for the code, the world and the start that it came from."""

import json
import os
import pickle
import sys
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest

from statesearch import InputError, Limits, census, make_problem
from statesearch.support.notices import notices_to
from statesearch.support.storage import load, store
from tests.studies.test_census_checkpoints import rewrite

PART = Limits(expansions=600)  # beyond the first states, which every census tests


def ring(size, start=0):
    return make_problem(start=start, successors=lambda n: [(n + 1) % size()])


def saved(problem, folder, limits=None):
    return census(problem, checkpoint=folder, key="k", limits=limits)


def forget_provenance(folder):
    header, payload = load(file := folder / "case-1.checkpoint", "checkpoint", 1)
    del header["provenance"]
    store(file, "checkpoint", 1, header, [payload])


@pytest.mark.parametrize("limits", [PART, None])
def test_another_world_is_counted_beside_the_old_and_each_resumes(tmp_path, limits):
    world = {"size": 700}
    problem = ring(lambda: world["size"])
    first = saved(problem, tmp_path, limits)
    old = (tmp_path / "case-1.checkpoint").read_bytes()
    world["size"] = 550
    assert saved(problem, tmp_path).total == 550
    assert saved(problem, tmp_path).stats.expanded == 0
    assert (tmp_path / "case-1.checkpoint").read_bytes() == old
    world["size"] = 700
    rest = saved(problem, tmp_path)
    assert (rest.total, rest.stats.expanded) == (700, 700 - first.stats.expanded)


def test_another_start_is_counted_again(tmp_path):
    saved(ring(lambda: 700), tmp_path, PART)
    assert saved(ring(lambda: 700, start=50), tmp_path).deepest == (49,)


def test_a_file_that_the_rules_read_as_they_run_is_part_of_the_world(tmp_path):
    file = tmp_path / "size.txt"
    problem = ring(lambda: int(file.read_text()))
    file.write_text("700")
    saved(problem, tmp_path, PART)
    with notices_to((notices := []).append):
        saved(problem, tmp_path)
    assert notices == ["resuming at depth 600"]
    file.write_text("800")
    assert saved(problem, tmp_path).total == 800


def test_rules_that_count_and_remember_resume_in_the_same_process(tmp_path):
    calls, known = 0, {}

    def successors(n):
        nonlocal calls
        calls += 1
        if calls == 1150:
            raise KeyboardInterrupt
        return known.setdefault(n, [(n + 1) % 700])

    problem = make_problem(start=0, successors=successors)
    saved(problem, tmp_path, Limits(expansions=100))
    with pytest.raises(KeyboardInterrupt):
        saved(problem, tmp_path)
    rest = saved(problem, tmp_path)
    assert rest.total == 700
    assert rest.stats.expanded <= 600


@pytest.mark.parametrize(("limits", "size"), [(PART, 550), (None, 550), (None, 701)])
def test_a_file_that_records_no_origin_is_refused_if_the_rules_refute_it(tmp_path, limits, size):
    saved(ring(lambda: 700), tmp_path, limits)
    forget_provenance(tmp_path)
    old = (tmp_path / "case-1.checkpoint").read_bytes()
    with pytest.raises(InputError, match="another problem"):
        saved(ring(lambda: size), tmp_path)
    assert (tmp_path / "case-1.checkpoint").read_bytes() == old


def test_the_states_of_a_file_that_records_no_origin_are_not_believed(tmp_path):
    saved(ring(lambda: 700), tmp_path, PART)
    forget_provenance(tmp_path)
    assert saved(ring(lambda: 700, start=50), tmp_path).deepest == (49,)


def test_rules_without_a_fingerprint_are_tested_each_time(tmp_path):
    def hidden(size):
        sizes = (size for _ in iter(int, 1))
        return ring(lambda: next(sizes))

    saved(hidden(700), tmp_path, PART)
    assert saved(hidden(700), tmp_path).total == 700
    with pytest.raises(InputError, match="another problem"):
        saved(hidden(800), tmp_path)


PLUGIN = """
import pathlib, statesearch, sizes
class Ring:
    def read(self, source):
        more = int(pathlib.Path("more.txt").read_text())
        step = lambda n: [(n + 1) % (sizes.SIZE + more)]
        yield statesearch.make_problem(start=0, successors=step)
@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("ring", Ring)
"""


def test_a_command_notices_an_edit_to_a_helper_or_to_data(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("ring.py").write_text(PLUGIN)
    found = []
    for size, more in (600, 0), (700, 0), (700, 5), (600, 0):
        Path("sizes.py").write_text(f"SIZE = {size}")
        Path("more.txt").write_text(str(more))
        done = cli("--plugin", "ring.py", "census", "ring", "--json", "--checkpoint", "saved")
        found.append([json.loads(done.stdout)[key] for key in ("total", "expanded")])
    assert found == [[600, 600], [700, 700], [705, 705], [600, 0]]


def test_only_our_own_drafts_are_removed(tmp_path):
    ours, theirs = (tmp_path / f"case-1.checkpoint.{part}.part" for part in ("0123abcd", "notes"))
    ours.touch()
    theirs.touch()
    saved(ring(lambda: 9), tmp_path)
    assert (ours.exists(), theirs.exists()) == (False, True)


class Colour(Enum):
    RED = 1


class Pair(NamedTuple):
    colour: Colour
    share: Fraction


@dataclass(frozen=True)
class Late:
    parts: frozenset


class Log:
    def __init__(self, path):
        os.mkdir(path)


def test_classes_that_appear_only_deep_in_the_search_are_loaded(tmp_path):
    def successors(state):
        n = (state[0] + 1) % 700
        return [(n, Late(frozenset({Pair(Colour.RED, Fraction(1, n))})) if n > 550 else None)]

    problem = make_problem(start=(0, None), successors=successors)
    saved(problem, tmp_path, PART)
    notices = []
    with notices_to(notices.append):
        assert saved(problem, tmp_path).total == 700
    assert notices == ["resuming at depth 600"]


@pytest.mark.parametrize(
    "name", ["os mkdir", f"{__name__} Log", "builtins getattr", "sideways anything"]
)
def test_nothing_else_that_a_checkpoint_names_is_called_or_imported(tmp_path, monkeypatch, name):
    marker = tmp_path / "marker"
    (tmp_path / "sideways.py").write_text(f"import os; os.mkdir({str(marker)!r})")
    monkeypatch.syspath_prepend(tmp_path)
    problem = ring(lambda: Log and 700)
    saved(problem, tmp_path, PART)
    arguments = pickle.dumps((str(marker), "upper")[: 1 + ("getattr" in name)], 0)[:-1]
    rewrite(tmp_path, b"c" + name.replace(" ", "\n").encode() + b"\n" + arguments + b"R.")
    assert saved(problem, tmp_path).total == 700
    assert not marker.exists()
    assert "sideways" not in sys.modules
