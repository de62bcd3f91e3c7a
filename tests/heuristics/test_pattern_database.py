"""Pattern databases against exact distances, and their cache."""

import json
from concurrent.futures import ThreadPoolExecutor
from math import inf
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from statesearch import (
    InvalidProblemError,
    Limits,
    PatternDatabase,
    Reason,
    UnsupportedProblemError,
    make_problem,
    max_of,
    solve,
    sum_of,
)
from statesearch.support.notices import notices_to
from statesearch.support.storage import load, store


def ring(size, step=1, **members):
    """States 0 to size - 1, each leading to the one `step` below."""
    return make_problem(
        start=0,
        goal=0,
        successors=lambda n: [(n - step) % size],
        predecessors=lambda n: [(n + step) % size],
        **members,
    )


def database(problem, size, **options):
    return PatternDatabase(problem, entries=size, entry=int, **options)


def test_a_directed_space_is_measured_towards_the_goal_or_from_the_start():
    assert list(database(ring(5), 5).table) == [0, 1, 2, 3, 4]
    assert list(database(ring(5), 5, from_start=True).table) == [0, 4, 3, 2, 1]


def test_dead_ends_are_infinite_and_far_states_are_capped():
    assert [database(ring(4, step=2), 4)(n) for n in range(4)] == [0, inf, 1, inf]
    assert [database(ring(300), 300)(n) for n in (253, 254, 299)] == [253, 254, 254]


def test_states_that_share_an_entry_keep_the_least_distance():
    assert list(PatternDatabase(ring(6), entries=3, entry=lambda n: n // 2).table) == [0, 2, 4]


@given(st.lists(st.integers(0, 3), min_size=6, max_size=6))
def test_moves_cost_what_the_pattern_says(costs):
    table = database(ring(6, cost=lambda n, below: costs[n]), 6).table
    assert list(table) == [sum(costs[1 : n + 1]) for n in range(6)]


def test_heuristics_combine():
    assert (sum_of(abs, abs)(-3), max_of(abs, int)(-3)) == (6, 3)


def test_a_table_is_built_only_for_an_engine_that_asks_and_its_work_is_apart():
    places = []
    heuristic = PatternDatabase(ring(900), entries=900, entry=lambda n: places.append(n) or n)
    problem = make_problem(start=5, goal=0, successors=lambda n: [n - 1], heuristic=heuristic)
    assert solve(problem, "dijkstra").cost == 5
    assert not places
    result = solve(problem, "astar", limits=Limits(expansions=5))
    assert (result.cost, result.stats.expanded) == (5, 5)
    assert len(places) > 900


def test_a_table_past_the_memory_limit_stops_the_search():
    problem = ring(9, heuristic=database(ring(9), 1 << 40))
    assert solve(problem, "astar", limits=Limits(memory_bytes=1 << 20)).reason is Reason.MEMORY


def test_mistakes_are_explained():
    with pytest.raises(UnsupportedProblemError, match="built backward"):
        database(make_problem(start=0, goal=0, successors=lambda n: ()), 1)
    with pytest.raises(InvalidProblemError, match="outside a table of 3"):
        database(ring(5), 3)(0)
    with pytest.raises(InvalidProblemError, match="whole numbers"):
        database(ring(5, cost=lambda a, b: 0.5), 5)(0)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("STATESEARCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def read(key="ring", step=1):
    """Return a cached table, whether it was built, and the notices."""
    places, notices = set(), []
    entry = lambda n: places.add(n) or n  # noqa: E731
    with notices_to(notices.append):
        table = PatternDatabase(ring(200, step), entries=200, entry=entry, key=key).table
    return list(table), len(places) == 200, notices


def test_a_table_is_built_once_for_each_key_and_rules(cache):
    assert read() == (list(range(200)), True, [])
    assert read() == (list(range(200)), False, [])
    assert read(key="other")[1]
    assert read(step=199)[0][1] == 199


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-30],
        lambda data: data[:-30] + b"\xff" + data[-29:],
        lambda data: data.replace(b"table 1", b"table 9"),
        lambda data: data.replace(b"{", b"["),
    ],
)
def test_a_damaged_file_is_rebuilt(cache, damage):
    read()
    [file] = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    table, built, [notice] = read()
    assert (table, built) == (list(range(200)), True)
    assert "built again" in notice
    assert not read()[1]


def test_a_folder_that_cannot_be_written_is_only_a_notice(cache):
    cache.write_text("a file is in the way")
    table, _, [notice] = read()
    assert table == list(range(200))
    assert "STATESEARCH_CACHE" in notice


def test_several_may_build_at_once(cache):
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(read, ["ring"] * 8))
    assert all(table == list(range(200)) and not notices for table, _, notices in outcomes)
    assert len(list(cache.iterdir())) == 1


def test_the_command_lists_and_clears_only_our_files(cache, cli):
    read()
    (cache / "jit").mkdir()
    mine = ["notes.table", f"{'0' * 32}.table", "jit/statesearch_rules_0.py"]
    for name in mine:
        (cache / name).write_text("mine")
    (cache / f"{'1' * 32}.table").mkdir()
    assert json.loads(cli("cache", "--json").stdout)["key"] == "ring"
    assert "removed 1 table" in cli("cache", "clear").stdout
    assert {file for file in cache.rglob("*") if file.is_file()} == {cache / name for name in mine}


def test_compiled_rules_are_listed_and_cleared_too(cache, cli):
    pytest.importorskip("numba")
    from statesearch.jit.cache import StoredFunction

    file = StoredFunction("statesearch_rules_0.successors").path
    file.parent.mkdir(parents=True)
    file.touch()
    assert "compiled rules" in cli("cache").stdout
    cli("cache", "clear")
    assert not file.exists()


def test_a_sound_file_of_the_wrong_length_is_rebuilt(cache):
    read()
    [file] = cache.iterdir()
    header, table = load(file, "table", 1)
    store(file, "table", 1, header, [table[:100]])
    table, built, [notice] = read()
    assert (table, built) == (list(range(200)), True)
    assert "built again" in notice


@pytest.mark.parametrize("key", [None, "endless"])
@pytest.mark.parametrize("endless", ["goals", "predecessors"])
def test_endless_rules_of_a_pattern_stop_at_the_memory_limit(cache, monkeypatch, endless, key):
    given = [0]

    def states(*_):
        for given[0] in range(1, 10**6):
            yield given[0]
        pytest.fail("the limit was passed long ago")

    monkeypatch.setattr("statesearch.budgets.memory.resident_bytes", lambda: given[0] << 10)
    rules = {"goals": lambda: [0], "predecessors": lambda n: [], endless: states}
    pattern = SimpleNamespace(start=0, is_goal=lambda n: n == 0, successors=lambda n: [], **rules)
    heuristic = PatternDatabase(pattern, entries=9, entry=lambda n: n % 9, key=key)
    result = solve(ring(9, heuristic=heuristic), "astar", limits=Limits(memory_bytes=1 << 20))
    assert result.reason is Reason.MEMORY


def mirrored_line(**members):
    return make_problem(
        moves=lambda at: [([at[0] + step], 2) for step in (-1, 1) if abs(at[0] + step) <= 3],
        key=lambda at: abs(at[0]),
        undirected=True,
        **members,
    )


@pytest.mark.parametrize("key", [None, "mirrored"])
def test_an_abstract_problem_may_have_moves_starts_and_a_key(key):
    line = mirrored_line(starts=[[0], [3]])
    table = PatternDatabase(line, entries=4, entry=lambda at: abs(at[0]), from_start=True, key=key)
    assert list(table.table) == [0, 2, 2, 0]


def test_states_with_one_key_must_have_one_entry():
    table = PatternDatabase(mirrored_line(start=[0], goal=[0]), entries=7, entry=lambda s: s[0] + 3)
    with pytest.raises(InvalidProblemError, match="same key but different entries"):
        table([1])
