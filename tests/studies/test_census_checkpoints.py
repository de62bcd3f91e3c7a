"""What a checkpoint may hold, where it resumes, and the limits on making one."""

import json
import pickle
from itertools import count, cycle

import attrs
import pytest

from statesearch import InputError, Limits, Reason, census, make_problem
from statesearch.support.notices import notices_to
from statesearch.support.storage import load, store
from tests.engines.contract import needs_native
from tests.studies.test_census import layers_of, tower

RING_PLUGIN = """
import attrs, statesearch

@attrs.frozen
class Place:
    number: int

@attrs.frozen(kw_only=True)
class Ring:
    def read(self, source):
        step = lambda place: [Place((place.number + 1) % 30)]
        return [statesearch.make_problem(start=Place(0), goal=Place(0), successors=step)]

@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_puzzle("ring", Ring)
"""


def ring(mark):
    return make_problem(
        start=(0, mark), goal=None, successors=lambda state: [((state[0] + 1) % 100, mark)]
    )


def stop_early(problem, folder, **options):
    census(problem, checkpoint=folder, key="k", limits=Limits(expansions=60), **options)


def rewrite(folder, payload=None, **changes):
    """Change a checkpoint, and give it the right checksum."""
    file = folder / "case-1.checkpoint"
    header, data = load(file, "checkpoint", 1)
    sizes = {} if payload is None else {"sizes": [len(payload)]}
    store(file, "checkpoint", 1, header | sizes | changes, [payload or data])


def test_states_that_do_not_survive_pickling_are_not_saved(tmp_path):
    problem, notices = ring(object()), []
    with notices_to(notices.append):
        stop_early(problem, tmp_path)
    assert "does not equal its pickled copy" in notices[0]
    assert list(tmp_path.iterdir()) == []
    assert census(problem, checkpoint=tmp_path, key="k").total == 100


@pytest.mark.parametrize(
    ("mark", "cause"), [(object(), "its pickled copy"), ("other", "that the problem makes now")]
)
def test_saved_states_that_would_be_counted_again_are_refused(tmp_path, mark, cause):
    stop_early(ring("mark"), tmp_path)
    seen = [(number, mark) for number in range(61)]
    rewrite(tmp_path, pickle.dumps((seen, seen[-1:])))
    with pytest.raises(InputError, match=cause):
        census(ring("mark"), checkpoint=tmp_path, key="k")


@pytest.mark.parametrize("name", ["ring.py", "renamed.py"])
def test_a_census_resumes_after_its_plugin_file_is_moved(cli, tmp_path, name):
    file, options = tmp_path / "ring.py", ("census", "ring", "--json", "--checkpoint", tmp_path)
    file.write_text(RING_PLUGIN)
    assert cli("--plugin", file, *options, "--expansion-limit", 10).returncode == 3
    (tmp_path / "elsewhere").mkdir()
    done = cli("--plugin", file.rename(tmp_path / "elsewhere" / name), *options)
    assert "resuming at depth 10" in done.stderr
    assert json.loads(done.stdout)["layers"] == [1] * 30


@needs_native
@pytest.mark.parametrize(("backend", "other"), [("python", "native"), ("native", "python")])
def test_a_checkpoint_resumes_on_the_backend_that_wrote_it(tmp_path, backend, other):
    stop_early(tower(5), tmp_path, backend=backend)
    with pytest.raises(InputError, match=f"made on the {backend} backend"):
        census(tower(5), checkpoint=tmp_path, key="k", backend=other)
    rest = census(tower(5), checkpoint=tmp_path, key="k")
    assert (rest.layers, rest.stats.backend) == (layers_of(tower(5)), backend)
    assert rest.stats.expanded < rest.total


@pytest.mark.parametrize(
    ("backend", "discs"),
    [("python", 4), *(pytest.param("native", discs, marks=needs_native) for discs in (4, 20))],
)
@pytest.mark.parametrize(
    "change",
    [
        {"layers": []},
        {"layers": [1, "3"]},
        {"layers": [1, 3, 7]},
        {"sizes": None},
        {"sizes": [8]},
        {"complete": True},
        {"complete": "no"},
        {"payload": b"nonsense!"},
    ],
    ids=str,
)
def test_a_checkpoint_at_odds_with_itself_is_refused(tmp_path, backend, discs, change):
    stop_early(tower(discs), tmp_path, backend=backend)
    rewrite(tmp_path, **change)
    with pytest.raises(InputError, match=r"is damaged|cannot be restored"):
        census(tower(discs), checkpoint=tmp_path, key="k", limits=Limits(expansions=100))


@pytest.mark.parametrize(
    ("successors", "limits", "reason"),
    [
        (lambda _: cycle((1, 2, 3)), Limits(seconds=0.05), Reason.TIME),
        (lambda _: count(), Limits(memory_bytes=8 << 20), Reason.MEMORY),
    ],
)
def test_limits_stop_the_fingerprint_of_endless_successors(tmp_path, successors, limits, reason):
    problem = make_problem(start=0, goal=0, successors=successors)
    result = census(problem, checkpoint=tmp_path, key="k", limits=limits)
    assert (result.layers, result.reason) == ([1], reason)


@attrs.frozen
class Slow:
    """A state that takes a second of a made-up clock to pickle."""

    number: int
    clock = [0.0]  # noqa: RUF012

    def __reduce__(self):
        self.clock[0] += 1
        return Slow, (self.number,)


def test_the_time_limit_stops_a_save(tmp_path, monkeypatch):
    monkeypatch.setattr(Slow, "clock", clock := [0.0])
    monkeypatch.setattr("statesearch.budgets.budget.perf_counter", lambda: clock[0])
    monkeypatch.setattr("statesearch.studies.census.checkpoint.Checkpoint.is_due", True)
    star = make_problem(start=Slow(0), goal=None, successors=lambda _: map(Slow, range(5000)))
    result = census(star, checkpoint=tmp_path, key="k", limits=Limits(seconds=100))
    assert (result.layers, result.reason) == ([1, 4999], Reason.TIME)
    assert clock[0] < 1000
