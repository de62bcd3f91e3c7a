"""Censuses and their checkpoints."""

import errno
import json
import os
import subprocess
import sys
import time
from collections import Counter
from importlib import import_module

import pytest
from hypothesis import given, strategies as st

from statesearch import InputError, Limits, Reason, Source, census, load_registry, make_problem
from statesearch.support.notices import notices_to
from tests.engines.contract import every_backend, needs_native
from tests.graphs import graphs

PUZZLE = load_registry().puzzle


def tower(discs, **options):
    return PUZZLE("hanoi")(discs=discs, **options).read(Source())[0]


def published_problem(name):
    kind, *_, size = name.split("-")
    if kind == "hanoi":
        return tower(int(size))
    rows, _, columns = size.partition("x")
    text = " ".join(map(str, range(int(rows) * int(columns or 1))))
    [problem] = PUZZLE(kind)(**({"size": size} if columns else {})).read(Source(text=text))
    return problem


def depths_from(problem):
    depths, queue = {problem.start: 0}, [problem.start]
    for state in queue:
        for successor in problem.successors(state):
            if successor not in depths:
                depths[successor] = depths[state] + 1
                queue.append(successor)
    return depths


def layers_of(problem):
    return [count for _, count in sorted(Counter(depths_from(problem).values()).items())]


@needs_native
@pytest.mark.parametrize("jobs", [1, 3])
def test_the_small_published_spaces(shared_data, jobs):
    published = json.loads((shared_data / "layers.json").read_text())
    small = {name: layers for name, layers in published.items() if sum(layers) < 5_000_000}
    assert len(small) == 12
    for name, layers in small.items():
        assert census(published_problem(name), jobs=jobs).layers == layers, name


@every_backend
@given(problem=graphs("unit"), jobs=st.sampled_from([1, 2]))
def test_any_graph_agrees_with_plain_breadth_first_search(backend, problem, jobs):
    result, depths = census(problem, backend=backend, jobs=jobs), depths_from(problem)
    assert (result.layers, result.complete) == (layers_of(problem), True)
    assert (result.total, result.radius) == (len(depths), max(depths.values()))
    assert {depths[state] for state in result.deepest} == {result.radius}
    assert result.stats.expanded == len(depths)
    assert result.stats.generated == sum(len(problem.successors(state)) for state in depths)


@pytest.fixture(params=["listed", "bits", "late bits", "shards", "python"])
def way(request, monkeypatch):
    """Options that make a census keep its layers in each of its ways."""
    if request.param != "python":
        pytest.importorskip("statesearch.backends.native._primitives")
    module = import_module("statesearch.studies.census.layer_counter")
    if request.param in ("listed", "shards"):
        monkeypatch.setattr(module, "_MOST_DENSE_RANKS", 0)
    monkeypatch.setattr(module, "_WIDTH_FOR_THREADS", 10)
    monkeypatch.setattr("statesearch.parallel.pools._MOST_SHARDS", 5)
    if request.param == "late bits":
        monkeypatch.setattr(module, "_RANKS_PER_STATE", 100)
        monkeypatch.setattr(module, "_RANKS_PER_LISTED_STATE", 100)
    backend = "python" if request.param == "python" else "native"
    return {"backend": backend, "jobs": 2 if request.param in ("shards", "late bits") else 1}


@pytest.mark.parametrize(
    "options", [{"discs": 7}, {"discs": 6, "variant": "cyclic"}, {"discs": 5, "pegs": 5}], ids=str
)
def test_a_stopped_census_gives_its_finished_layers_and_resumes(options, way, tmp_path):
    problem = tower(**options)
    layers = layers_of(problem)
    first = census(problem, limits=Limits(expansions=2000), checkpoint=tmp_path, key="k", **way)
    assert (first.complete, first.reason) == (False, Reason.EXPANSIONS)
    assert first.layers == layers[: len(first.layers)]
    assert first.stats.expanded <= 2000 < first.total
    rest = census(problem, checkpoint=tmp_path, key="k", **way)
    assert (rest.layers, rest.complete) == (layers, True)
    assert first.stats.expanded + rest.stats.expanded == sum(layers)
    again = census(problem, checkpoint=tmp_path, key="k", **way)
    assert (again.layers, again.deepest, again.stats.expanded) == (layers, rest.deepest, 0)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [(Limits(seconds=0.1), Reason.TIME), (Limits(memory_bytes=8 << 20), Reason.MEMORY)],
)
def test_limits_stop_a_huge_space(way, limits, reason):
    result = census(tower(30), limits=limits, **way)
    assert (result.reason, result.layers[:4]) == (reason, [1, 3, 6, 12])


def test_another_problems_or_a_damaged_checkpoint_is_refused_and_left(tmp_path):
    census(tower(6), checkpoint=tmp_path, key="k", limits=Limits(expansions=500))
    [file] = tmp_path.iterdir()
    good = file.read_bytes()
    for data, problem, key, cause in [
        (good, tower(7), "other", "another problem"),
        (good, tower(6, variant="adjacent"), "k", "another problem"),
        (good[:-9] + bytes([good[-9] ^ 1]) + good[-8:], tower(6), "k", "damaged"),
        (good[:100], tower(6), "k", "damaged"),
        (good.replace(b"checkpoint 1", b"checkpoint 2"), tower(6), "k", "has version 2"),
    ]:
        file.write_bytes(data)
        with pytest.raises(InputError, match=cause):
            census(problem, checkpoint=tmp_path, key=key)
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_a_full_disk_keeps_the_last_good_checkpoint(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    problem = make_problem(start=0, goal=0, successors=lambda n: [(n + 1) % 50])
    census(problem, checkpoint=tmp_path, key="k", limits=Limits(expansions=10))
    before, notices = [file.read_bytes() for file in tmp_path.iterdir()], []
    monkeypatch.setattr(os, "fsync", full)
    with notices_to(notices.append):
        assert census(problem, checkpoint=tmp_path, key="k").layers == [1] * 50
    assert "No space left" in notices[1]
    assert [file.read_bytes() for file in tmp_path.iterdir()] == before


@needs_native
def test_the_counts_are_the_same_after_a_kill(cli, shared_data, tmp_path):
    command = ("census", "hanoi", "--discs", "12", "--checkpoint", str(tmp_path), "--json")
    with subprocess.Popen([sys.executable, "-m", "statesearch", *command]) as first:
        file = tmp_path / "case-1.checkpoint"
        while first.poll() is None and not (file.exists() and file.stat().st_size > 1 << 20):
            time.sleep(0.005)
        first.kill()
    assert first.returncode != 0
    done = cli(*command)
    published = json.loads((shared_data / "layers.json").read_text())
    assert json.loads(done.stdout)["layers"] == published["hanoi-4-pegs-12"]
    assert "resuming at depth" in done.stderr
    assert list(tmp_path.iterdir()) == [file]


def test_the_command_draws_a_chart_and_marks_it_incomplete(cli, tmp_path):
    pytest.importorskip("matplotlib")
    plot = tmp_path / "layers.png"
    done = cli("census", "hanoi", "--discs", 4, "--expansion-limit", 4, "--plot", plot)
    assert done.returncode == 3
    assert [line.split()[:2] for line in done.stdout.splitlines()[1:4]] == [
        ["0", "1"],
        ["1", "3"],
        ["2", "6"],
    ]
    assert "incomplete; so far 10 states, radius 2, width 6" in done.stdout
    assert plot.read_bytes().startswith(b"\x89PNG")


@needs_native
@pytest.mark.parametrize("jobs", [1, 2])
def test_any_failed_allocation_gives_a_true_or_an_incomplete_census(way, jobs):
    from statesearch.backends.native._primitives import fail_allocation

    problem = tower(5)
    layers = layers_of(problem)
    try:
        for number in range(1, 40):
            fail_allocation(number)
            result = census(problem, **way | {"jobs": jobs})
            assert result.layers == layers[: None if result.complete else len(result.layers)]
            assert result.complete or result.reason is Reason.MEMORY
    finally:
        fail_allocation(0)


@needs_native
def test_a_space_of_thin_layers_needs_no_bit_array(monkeypatch):
    monkeypatch.delattr("statesearch.studies.census.layer_counter.LayerCounter._switch_to_bitmap")
    result = census(tower(14, pegs=3))
    assert result.layers == [1 << depth.bit_count() for depth in range(1 << 14)]
    assert result.width * 4096 > 3**14


@needs_native
def test_a_fast_growing_space_turns_to_bits_before_its_first_wide_layer(shared_data, tmp_path):
    layers = json.loads((shared_data / "layers.json").read_text())["pancake-11"][:7]
    limits = Limits(expansions=sum(layers[:-1]))
    result = census(published_problem("pancake-11"), checkpoint=tmp_path, key="k", limits=limits)
    assert result.layers == layers
    header = json.loads((tmp_path / "case-1.checkpoint").read_bytes().splitlines()[1])
    assert len(header["sizes"]) == 1  # bits are one part; listed layers are two


@needs_native
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bit_array_passes_between_thin_and_wide_layers(jobs, monkeypatch):
    monkeypatch.setattr("statesearch.studies.census.layer_counter._RANKS_PER_STATE", 3**10)
    result = census(tower(10, pegs=3), jobs=jobs)
    assert result.layers == [1 << depth.bit_count() for depth in range(1 << 10)]
    assert result.stats.expanded == 3**10
