"""A file of each stored format, as a release wrote it, must open in every later one."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from fractions import Fraction
from hashlib import sha256
from importlib import import_module
from itertools import permutations, product
from pathlib import Path

import pytest

import statesearch
from statesearch import PatternDatabase, make_problem, pattern_heuristic
from statesearch.support.storage import load, store
from tests import stored_oracles as oracles
from tests.engines.contract import needs_native

STORED = Path(__file__).with_name("stored")
RELEASE = STORED / "2d61870"
# A line is added for each new file or folder in tests/stored. No line is ever changed.
DIGESTS = {
    "2d61870": "16cae55ee684cda7742a2950e607bde7",
    "bits": "fad7351ebbaa18ca67877620a51e3739",
    "cache": "a2e7777fbc14517e3a70e84981367efa",
    "comparison.jsonl": "a90d7ba442d36f204c0fdb5d38143b9f",
    "listed": "ddb4188e7596f6480e3eea9442b7d034",
    "pages": "b8cad3d02d0437346ea650b0bb17e8c6",
    "patterns": "de800724bd7fc2998bb31aba5a41f77d",
    "pickled": "2d2a60a9efba9353d6a57dbfa2857241",
}
CORE_HANOI_KEY = "6b4abef9faf8f88083c14aeff6819df507fb6c774431a8ccac96500f125d7ac1"
FOUR_DISCS = [1, 3, 6, 12, 30, 30, 66, 72, 30, 6]
TWELVE_DISCS = [1, 3, 6, 12, 30, 30, 66, 96, 126, 210]  # its first layers, as published


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def digest_of(sample):
    files = {
        file.relative_to(STORED).as_posix(): sha256(file.read_bytes()).hexdigest()
        for file in [sample, *sample.rglob("*")]
        if file.is_file() and "__pycache__" not in file.parts
    }
    return sha256(json.dumps(files, sort_keys=True).encode()).hexdigest()[:32]


def test_the_samples_are_as_their_releases_wrote_them():
    """If a digest differs, restore the files. If one is missing, add it."""
    samples = set(STORED.glob("[!.]*")) - {STORED / "README.md"}
    assert {sample.name: digest_of(sample) for sample in samples} == DIGESTS


def ring_table(entry, **options):
    ring = make_problem(
        start=0,
        goal=0,
        successors=lambda n: [(n - 1) % 200],
        predecessors=lambda n: [(n + 1) % 200],
    )
    return PatternDatabase(ring, entries=200, entry=entry, key="ring", **options).table


def test_a_cached_table_of_version_1_names_no_sources_and_is_rebuilt(stored, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(stored / "cache"))
    asked = set()
    assert list(ring_table(lambda n: asked.add(n) or n)) == list(range(200))
    assert len(asked) == 200


def test_a_proved_table_of_version_1_is_read_and_not_rebuilt(stored, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(stored / "cache"))
    asked = set()
    assert list(ring_table(lambda n: asked.add(n) or n, proved=True)) == list(range(200))
    assert len(asked) < 200


def ring_pattern(asked):
    def back(state):
        asked.add(state[0])
        return [((state[0] + 1) % 300, state[1])]

    ring = make_problem(
        start=(0, "red"),
        goal=(0, "red"),
        successors=lambda state: [((state[0] - 1) % 300, state[1])],
        predecessors=back,
    )
    return pattern_heuristic(ring, lambda state: (state[0], "any"), cache_key="ring-pattern")


def test_a_cached_pattern_of_version_1_names_no_sources_and_is_rebuilt(stored, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(stored / "patterns"))
    heuristic = ring_pattern(asked := set())
    assert [heuristic((n, "red")) for n in range(300)] == list(range(300))
    assert len(asked) == 300


@pytest.mark.parametrize(
    ("folder", "options", "layers"),
    [
        pytest.param("bits", "--discs 4", FOUR_DISCS, marks=needs_native),
        pytest.param(
            "listed", "--discs 12 --expansion-limit 348", TWELVE_DISCS, marks=needs_native
        ),
        ("pickled", "--discs 4 --backend python", FOUR_DISCS),
    ],
)
def test_a_checkpoint_of_version_1_resumes(cli, stored, folder, options, layers):
    done = cli("census", "hanoi", *options.split(), "--checkpoint", stored / folder, "--json")
    assert "resuming at depth 4" in done.stderr
    assert json.loads(done.stdout)["layers"] == layers


def test_a_comparison_of_version_1_resumes(cli, stored):
    options = ("--discs", 4, "--pegs", 4, "--engines", "bfs,dijkstra", "--json")
    done = cli("compare", "hanoi", *options, "--out", stored / "comparison.jsonl")
    assert "resuming, with 1 of 2 runs made" in done.stderr
    assert [json.loads(line)["cost"] for line in done.stdout.splitlines()] == [9, 9]


# Release 2d61870. Its programs/samples.py has the command or the problem of each sample.


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Work in a copy of the release's folder, from which its programs can be imported."""
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "release"))
    programs = Path("programs").resolve()
    monkeypatch.syspath_prepend(programs)
    monkeypatch.setenv("PYTHONPATH", str(programs), prepend=os.pathsep)
    yield import_module("samples")
    for program in programs.glob("*.py"):
        sys.modules.pop(program.stem, None)


def each_of(names):
    """Reading a table of dataclasses needs the native build, whichever backend filled it."""
    marks = {n: needs_native if n.endswith("native") or "records" in n else () for n in names}
    return pytest.mark.parametrize("name", [pytest.param(n, marks=m) for n, m in marks.items()])


def text(name):
    return (RELEASE / "text" / name).read_text()


def rows_in(lines):
    return [json.loads(line) for line in lines.splitlines()]


def snapshot(folder):
    """Return what changes if a file is added or written again, even with the same bytes."""
    return {f: (f.stat().st_mtime_ns, f.read_bytes()) for f in Path(folder).glob("*.*")}


SAVED_DEPTH = 3
CASES = {
    "hanoi": oracles.hanoi(text("hanoi.txt")),
    "hanoi-cyclic": oracles.tower(4, pegs=3, cyclic=True),
    "hanoi-12": oracles.tower(12),
    "tiles": oracles.tiles(text("tiles.txt")),
    "tiles-15": oracles.tiles(text("tiles-15.txt"), columns=4),
    "pancake": oracles.pancake(text("pancake.txt")),
    "pancake-12": oracles.pancake(text("pancake-12.txt")),
    "rushhour": oracles.rushhour(text("rushhour.txt")),
    "grid": oracles.grid(text("grid.txt"), text("field.map")),
}
SOKOBAN = oracles.sokoban(text("sokoban.txt"))
PUSHES = oracles.sokoban(text("sokoban.txt"), walks=False)
CENSUSES = {
    **{f"{name}-{backend}": CASES[name] for name in CASES for backend in ("native", "python")},
    "shards-native": oracles.tower(12),
    "sokoban-moves": SOKOBAN,
    "sokoban-pushes": PUSHES,
    "plugin": oracles.torus((4, 9)),
}
TOO_LARGE_BEYOND = {"hanoi-12": 9, "shards": 9, "tiles-15": 9, "pancake-12": 4}


@each_of(CENSUSES)
def test_a_checkpoint_of_a_command_resumes(cli, samples, name):
    deepest = TOO_LARGE_BEYOND.get(name.rpartition("-")[0])
    cases = [oracles.layers_of([start], moves, deepest) for start, moves, _ in CENSUSES[name]]
    expanded = [sum(layers[SAVED_DEPTH:deepest]) for layers in cases]
    limit = ("--expansion-limit", *expanded) if deepest else ()
    command = samples.CENSUSES[name].split()
    done = cli(*command, *limit, "--checkpoint", f"checkpoints/{name}", "--json")
    assert f"resuming at depth {SAVED_DEPTH}" in done.stderr
    assert [row["layers"] for row in rows_in(done.stdout)] == cases
    assert [row["expanded"] for row in rows_in(done.stdout)] == expanded


FINISHED = {
    "finished-native": oracles.tower(4, pegs=3),
    "finished-python": oracles.tower(4, pegs=3),
    "finished-sokoban": SOKOBAN,
}


@each_of(FINISHED)
def test_a_finished_census_is_not_counted_again(cli, samples, name):
    [(start, moves, _)] = FINISHED[name]
    layers = oracles.layers_of([start], moves)
    done = cli(*samples.CENSUSES[name].split(), "--checkpoint", f"checkpoints/{name}", "--json")
    assert f"resuming at depth {len(layers) - 1}" in done.stderr
    [row] = rows_in(done.stdout)
    assert (row["layers"], row["complete"], row["expanded"]) == (layers, True, 0)
    assert len(row["deepest"]) == min(3, layers[-1])


def test_a_checkpoint_under_a_core_name_resumes(cli, tmp_path):
    """No sample has one, so this gives a new checkpoint the key that 2d61870 would have."""
    command = ("census", "hanoi", "--discs", 4, "--checkpoint", tmp_path, "--json")
    cli(*command, "--expansion-limit", 30)
    header, payload = load(file := tmp_path / "case-1.checkpoint", "checkpoint", 1)
    store(file, "checkpoint", 1, header | {"key": CORE_HANOI_KEY}, [payload])
    done = cli(*command)
    assert "resuming at depth" in done.stderr
    assert json.loads(done.stdout)["layers"] == FOUR_DISCS


def torus_layers(starts=((0, 0),), one_way=False):
    [(_, moves, _)] = oracles.torus(one_way=one_way)
    return oracles.layers_of(starts, moves)


def resumed(problem, name, layers):
    done = statesearch.census(problem, checkpoint=f"checkpoints/{name}", key="torus")
    assert (done.layers, done.stats.expanded) == (layers, sum(layers[SAVED_DEPTH:]))
    return done


@pytest.mark.parametrize(
    ("name", "layers"),
    [
        ("plain", torus_layers()),
        ("one-way", torus_layers(one_way=True)),
        ("keyed", torus_layers()),
        ("module", torus_layers()),
        ("several-starts", torus_layers([(0, 0), (5, 5)])),
    ],
)
def test_a_checkpoint_made_from_python_resumes(samples, name, layers):
    problem = samples.PROBLEMS[name]()
    done = resumed(problem, name, layers)
    assert {type(state) for state in done.deepest} == {type(problem.start)}


def test_a_checkpoint_with_the_classes_of_a_script_resumes(samples):
    output = subprocess.check_output([sys.executable, "programs/torus.py", "checkpoints/script"])
    layers = torus_layers()
    assert json.loads(output) == {"layers": layers, "expanded": sum(layers[SAVED_DEPTH:])}


@needs_native
def test_the_checkpoints_of_jit_rules_resume(samples):
    pytest.importorskip("numba")
    for name, bound in samples.JIT_BOUNDS.items():
        problem = import_module("torus_jit").one_way(bound)
        assert resumed(problem, name, torus_layers(one_way=True)).stats.backend == "native"


def read_from(folder, monkeypatch, use):
    """Return what `use` gives from a cache, and prove that it reads each table and builds none."""
    monkeypatch.setenv("STATESEARCH_CACHE", folder)
    files = snapshot(folder)
    value = use()
    assert files
    assert snapshot(folder) == files
    for file in files:  # had it not been read, its loss would not be noticed
        file.unlink()
        lacking = snapshot(folder)
        use()
        assert snapshot(folder) != lacking
    return value


@each_of(sorted(folder.name for folder in RELEASE.glob("tables/*-*")))
def test_a_cached_table_that_names_no_sources_is_rebuilt_beside_itself(samples, monkeypatch, name):
    make, state, price = samples.TABLES[name]
    squares = list(product(range(12), range(15)))

    def estimates():
        heuristic = make(name, samples.torus.one_way(state, price=price))
        return [heuristic(state(*square)) for square in squares]

    way = 1 if name == "database-from-start" else -1
    distances = [way * row % 12 * (price or 1) + way * column % 15 for row, column in squares]
    monkeypatch.setenv("STATESEARCH_CACHE", folder := f"tables/{name}")
    files = snapshot(folder)
    assert estimates() == distances
    assert files.items() < snapshot(folder).items()


def test_the_cached_tables_of_tiles_are_read_and_not_rebuilt(cli, samples, monkeypatch):
    [(goal, moves, _)] = oracles.tiles("0 1 2 3 4 5")
    depths, queue = {goal: 0}, [goal]
    for board in queue:
        for other in moves(board).keys() - depths.keys():
            depths[other] = depths[board] + 1
            queue.append(other)
    boards = list(permutations(range(6)))
    lines = "\n".join(" ".join(map(str, board)) for board in boards)
    done = read_from("tables/tiles", monkeypatch, lambda: cli(*samples.TILES.split(), stdin=lines))
    assert done.stdout.split() == [str(depths.get(board, -1)) for board in boards]


# For each comparison: its cases, the labels that solve them, and the status of any other.
COMPARISONS = {
    "bundled": (oracles.tower(4), ["auto", "astar", "hanoi-formula"] * 2, {}),
    "sokoban": (PUSHES, ["astar"], {}),
    "floats": (CASES["grid"], ["dijkstra", "anytime"], {}),
    "stopped": (oracles.tower(4), [], {"bfs": "stopped"}),
    "vary": (
        CASES["tiles"],
        [
            f"{engine} heuristic={heuristic}"
            for heuristic in ("misplaced", "manhattan")
            for engine in ("astar", "astar:weight=1.01")
        ],
        {},
    ),
    "vary-native": (oracles.tower(4), ["bfs backend=native", "bfs backend=python"], {}),
    "plugin-puzzle": (oracles.torus((4, 9)), ["bfs", "auto"], {}),
    "fractions": (oracles.torus((4, 9), toll=True), ["dijkstra"], {}),
    "plugin-engine": (oracles.tower(4), ["flood"], {"broken": "failed"}),
}


@each_of(COMPARISONS)
def test_no_run_of_a_comparison_is_made_again(cli, samples, name):
    cases, solvers, others = COMPARISONS[name]
    file = Path("comparisons", f"{name}.jsonl")
    saved = file.read_text()
    done = cli(*samples.COMPARISONS[name].removesuffix("--csv").split(), "--out", file, "--json")
    runs = len(cases) * (len(solvers) + len(others))
    assert f"resuming, with {runs} of {runs} run" in done.stderr
    assert file.read_text() == saved

    rows = rows_in(done.stdout)
    for row, before in zip(rows, rows_in(saved), strict=True):
        fields = list(before)[1 : list(before).index("input_hash")]  # the others are its context
        assert {key: row[key] for key in fields} == {key: before[key] for key in fields}
    solved = [row for row in rows if row["status"] == "solved"]
    assert [row["label"] for row in solved] == solvers * len(cases)
    assert {row["label"]: row["status"] for row in rows if row not in solved} == others
    for row in solved:
        cost = oracles.least_cost(*cases[row["case"] - 1])
        assert float(Fraction(row["cost"])) == pytest.approx(float(cost))


@pytest.mark.parametrize(
    ("name", "command", "label"),
    [
        ("core-engine", "compare hanoi --discs 4 --engines bfs", "core-bfs"),
        (
            "core-engine",
            "--plugin programs/engines.py compare hanoi --discs 4 --engines bfs",
            "bfs",
        ),
        ("core-puzzle", "compare pancake text/pancake.txt --engines astar", "astar"),
    ],
)
def test_rows_under_a_core_name_belong_to_ours_and_not_to_its_replacement(
    cli, samples, name, command, label
):
    file = Path("comparisons", f"{name}.jsonl")
    saved = file.read_text()
    done = cli(*command.split(), "--out", file, "--json")
    wanted = [(row["cost"], row["seconds"]) for row in rows_in(saved) if row["label"] == label]
    assert [(row["cost"], row["seconds"]) for row in rows_in(done.stdout)] == wanted != []
    assert file.read_text() == saved


def test_rows_of_our_puzzle_are_refused_for_its_replacement(cli, samples):
    Path("mine.py").write_text(
        "import statesearch\n"
        "@statesearch.hookimpl\n"
        "def statesearch_register(registry):\n"
        "    registry.add_puzzle('pancake', registry.puzzle('pancake'))\n"
    )
    command = "--plugin mine.py compare pancake text/pancake.txt --engines astar"
    done = cli(*command.split(), "--out", "comparisons/core-puzzle.jsonl")
    assert (done.returncode, "made from other input" in done.stderr) == (2, True)


@each_of(["hanoi", "tiles", "pancake", "rushhour", "grid", "sokoban"])
def test_saved_moves_are_verified_against_saved_input(cli, samples, name):
    files = f"text/{name}.txt", f"text/{name}.moves"
    done = cli("verify", name, *samples.SOLVED[name].split(), *files)
    assert done.returncode == 0
    costs = [oracles.least_cost(*case) for case in CASES.get(name, SOKOBAN)]
    assert [float(line.split()[-1]) for line in done.stdout.splitlines()] == pytest.approx(costs)


def test_pickled_results_load():
    names = ("Result", "Census", "Comparison")
    values = [pickle.loads((RELEASE / "pickles" / f"{n}.pickle").read_bytes()) for n in names]
    assert [type(value) for value in values] == [getattr(statesearch, name) for name in names]
    result, census, comparison = values
    cost = oracles.least_cost(*oracles.torus((4, 9))[0])
    assert result.cost == result.improvements[-1].cost == len(list(result.path)) - 1 == cost
    assert census.layers == torus_layers()
    assert [(t.label, t.cost) for t in comparison.trials] == [("bfs", cost), ("dijkstra", cost)]
