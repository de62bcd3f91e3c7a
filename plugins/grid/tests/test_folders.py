"""Finding maps, and cases that are blocked."""

import re
from pathlib import Path
from random import Random

import pytest

import statesearch
from bundled_grid.puzzle import Grid


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "a/b/c/d").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a/b/c/d")


def save(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def save_map(path, row):
    save(path, f"type octile\nheight 1\nwidth {len(row)}\nmap\n{row}\n")


@pytest.mark.parametrize(
    ("scenario", "named", "real"),
    [
        ("a.scen", "maps/dao/a.map", "maps/dao/a.map"),
        ("scenarios/dao/a.scen", "maps\\dao\\a.map", "maps/dao/a.map"),
        ("scenarios/dao/a.scen", "a.map", "maps/dao/a.map"),
        ("scenarios/dao/a.scen", "dao/a.map", "maps/dao/a.map"),
        ("scenarios/a.scen", "../my maps/a.map", "my maps/a.map"),
        ("scenarios/a.scen", "a.map", "maps/a.map"),
        ("scenarios/a.scen", "a.map", "a.map"),
        ("dao-scen/a.scen", "a.map", "dao-map/a.map"),
        ("scen-random/a.scen", "a.map", "mapf-map/a.map"),
        ("a.scen", "C:\\maps\\a.map", "a.map"),
    ],
)
def test_random_cases_are_read_back_in_every_layout(scenario, named, real):
    random = Random(scenario + named + real)
    row = "".join(random.choices(".STW@", k=20))
    cases = [(random.randrange(20), random.randrange(20)) for _ in range(10)]
    save_map(real, row)
    save(scenario, "".join(f"0\t{named}\t20\t1\t{a}\t0\t{b}\t0\t1\n" for a, b in cases))
    problems = Grid().read(statesearch.Source(scenario))
    assert [(p.terrain.letters, p.start, p.goal) for p in problems] == [(row, *c) for c in cases]


def test_maps_of_one_name_are_kept_apart_and_a_folder_may_be_given(cli):
    save_map("far/x/a.map", "...")
    save_map("far/y/a.map", ".T.")
    save("a.scen", "0 x/a.map 3 1 0 0 2 0 2\n0 y/a.map 3 1 0 0 2 0 2\n")
    assert "--map" in cli("solve", "grid", "a.scen", cwd=Path.cwd()).stderr
    assert cli("solve", "grid", "a.scen", "--map", "far", cwd=Path.cwd()).stdout == "2\n-1\n"


def test_a_different_map_beside_the_scenario_needs_the_option(cli):
    save_map("x/a.map", "...")
    save_map("a.map", ".T.")
    save("a.scen", "0 x/a.map 3 1 0 0 2 0 2\n")
    done = cli("solve", "grid", "a.scen", cwd=Path.cwd())
    assert (done.returncode, done.stdout, done.stderr[:9]) == (2, "", "a.scen:1:")
    offered = re.findall(r"--map ([^ )]+)", done.stderr)
    problems = [statesearch.load_problem("grid", file="a.scen", map=file) for file in offered]
    assert [statesearch.solve(problem).cost for problem in problems] == [2, None]


def test_a_blocked_start_or_goal_has_no_path(cli):
    save_map("a.map", "..T")
    save("a.scen", "".join(f"0 a.map 3 1 {a} 0 {b} 0 0\n" for a, b in ["02", "20", "22", "01"]))
    done = cli("solve", "grid", "a.scen", cwd=Path.cwd())
    assert (done.returncode, done.stdout) == (0, "-1\n-1\n-1\n1\n")
    assert "a.scen:2: case 2: the start (2, 0) is blocked by 'T'" in done.stderr
