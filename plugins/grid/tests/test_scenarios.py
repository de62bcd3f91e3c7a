import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import statesearch
from bundled_grid.puzzle import Grid
from plugins.grid.tests import oracle
from tests.damage import assert_survives_damage

MAP = "type octile\nheight 2\nwidth 4\nmap\n..T.\nWS..\n"
CASE = "1 maps/pond.map 4 2 0 1 3 0 99"


@pytest.fixture(autouse=True)
def pond(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pond.map").write_text(MAP)


def read(text, **options):
    return list(Grid(**options).read(statesearch.Source("in.scen", text=text)))


def test_files_as_windows_saves_them_are_solved_from_another_folder(cli, tmp_path):
    Path("sub").mkdir()
    scenario = "Version 1.0\n\n1\tC:\\My maps\\a pond.map\t4\t2\t0\t1\t3\t0\t99 \n"
    scenario += "0 a pond.map 4 2 0 0 0 1 0"
    for name, text in ("a pond.map", MAP.swapcase().replace("\n", " \n\n")), ("s.scen", scenario):
        Path("sub", name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    done = cli("solve", "grid", "sub/s.scen", "--moves", cwd=tmp_path)
    assert (done.stdout.split(), done.stderr) == (["4", "E", "E", "E", "N", "-1"], "")


def test_each_of_several_maps_is_read_once():
    Path("open.map").write_text(MAP.replace("T", "."))
    problems = read("\n".join([CASE, CASE.replace("pond", "open"), CASE]))
    assert [statesearch.solve(p).cost for p in problems] == pytest.approx([4, 2 + 2**0.5, 4])
    assert problems[0].terrain is problems[2].terrain


def test_the_map_option_stands_for_one_map():
    other = CASE.replace("pond", "lake")
    assert statesearch.solve(read(other, map="pond.map")[0]).cost == 4
    with pytest.raises(statesearch.InputError, match=r"in\.scen:2: .*second map"):
        read(f"{CASE}\n{other}", map="pond.map")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 pond.map 2 4 0 0 1 1 1", "2 wide and 4 high, but 'pond.map' is 4 wide"),
        ("0 pond.map 4 2 4 0 1 1 1", "start .* off the map"),
        ("0 pond.map 4 2 0 0 1 -1 1", "goal .* off the map"),
        ("0 pond.map 4 2 0 0 1 y 1", "goal's y, a whole number"),
        ("0 pond.map 4 2 0 0 1 1", "nine fields"),
        ("0 lake.map 4 2 0 0 1 1 1", "lake.map: cannot read it.*--map"),
        ("version 2", "only version 1"),
        ("type octile", "this is a map"),
    ],
)
def test_a_bad_scenario_names_its_line_and_cause(line, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.scen:3: .*{cause}"):
        read(f"version 1\n{CASE}\n{line}\n")


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("octile", "hex", ":1: .*must be octile"),
        ("height 2", "height 4097", ":2: .*at most 4,096"),
        ("width 4\n", "", ":3: a map begins"),
        ("T", "#", ":5: '#' at x = 2 is no terrain"),
        ("T", "", ":5: .*this row's is 3"),
        ("height 2", "height 1", ":6: .*more rows"),
        ("height 2", "height 3", ":6: .*end after 2"),
        (MAP, "", ": there is no map"),
    ],
)
def test_a_bad_map_names_its_line_and_cause(old, new, error):
    Path("pond.map").write_text(MAP.replace(old, new))
    with pytest.raises(statesearch.InputError, match=rf"^in\.scen:1: case 1: pond\.map{error}"):
        read(CASE)


def test_no_cases_other_neighbours_and_generating_with_no_map_are_refused():
    with pytest.raises(statesearch.InputError, match="no case"):
        read("version 1\n")
    with pytest.raises(statesearch.InputError, match="8 or 4"):
        Grid(neighbours=6)
    with pytest.raises(statesearch.InputError, match="--map"):
        Grid().generate(Random(0))


@pytest.mark.parametrize("neighbours", [4, 8])
def test_generated_cases_are_solvable_and_carry_their_true_cost(neighbours):
    rows = ["WW..@.", "WW..@.", "T..S@G"]
    Path("isles.map").write_text("type octile\nheight 3\nwidth 6\nmap\n" + "\n".join(rows))
    puzzle, random = Grid(map="isles.map", neighbours=neighbours), Random(1)
    problems = [puzzle.generate(random) for _ in range(40)]
    text = puzzle.write(problems)
    assert [(p.start, p.goal) for p in read(text)] == [(p.start, p.goal) for p in problems]
    for line in text.splitlines()[1:]:
        x, y, goal_x, goal_y, cost = map(float, line.split()[4:])
        distances = oracle.distances_from(oracle.open_cells(rows), (x, y), neighbours)
        assert 0 < cost == pytest.approx(distances[goal_x, goal_y])


def test_only_the_chosen_cases_need_good_fields_and_maps():
    text = "\n".join([CASE.replace("pond", "lake"), "0 pond.map x", CASE])
    [problem] = Grid().read(statesearch.Source(text=text)).choose([3]).values()
    assert statesearch.solve(problem).cost == 4


def test_a_checkpoint_serves_another_choice_of_cases(cli, tmp_path):
    Path("open.map").write_text(MAP.replace("T", "."))
    Path("in.scen").write_text("\n".join([CASE, CASE.replace("pond", "open"), "0 pond.map x"]))
    for cases in "2", "1,2":
        options = "--neighbours", "4", "--checkpoint", "saved", "--case", cases
        done = cli("census", "grid", "in.scen", *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr


def test_a_spreadsheet_may_quote_and_pad_fields_and_give_them_decimals():
    text = 'Caf\udce9;;\n"version";"1";;\n;;\n"1";"pond.map";4,0;2;0;1;3.0E+00;0;"4,5";;\n'
    assert [(p.start, p.goal) for p in read(text)] == [(4, 3)]
    with pytest.raises(statesearch.InputError, match=r":4: .*map's width.*'4,5'"):
        read(text.replace("4,0", "4,5"))


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
@given(random=st.randoms(use_true_random=True))
@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_damaged_scenario_is_refused_or_read_as_written(separator, random):
    def cells(text):
        return [(*divmod(p.start, 4)[::-1], *divmod(p.goal, 4)[::-1]) for p in read(text)]

    def as_written(text, found):
        lines = [re.split(f"[ {separator}]+", line.strip(" ,;\t")) for line in text.splitlines()]
        return found == [tuple(map(int, words[4:8])) for words in lines if len(words) > 3]

    cases = [tuple(map(random.randrange, (2, 2, 2, 2))) for _ in range(random.randint(1, 4))]
    lines = [separator.join(map(str, (0, "pond.map", 4, 2, *case, 1.5))) for case in cases]
    text = "\n".join(["version 1", *lines])
    assert_survives_damage(
        text, cases, read=cells, as_written=as_written, random=random, characters="0139x-"
    )
