"""Work on a real Dask cluster, on loopback."""

import json
import os
import socket

import pytest

from benchmarks.shares import stored_bytes
from statesearch import InputError, Limits, UnsupportedProblemError, census
from tests.engines.contract import needs_native
from tests.studies.test_census import layers_of, published_problem, tower

distributed = pytest.importorskip("distributed")
pytestmark = needs_native

PANCAKES = [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232]  # CayleyPy


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    # With no dashboard the scheduler still serves its health pages, by default on every interface.
    cluster = distributed.LocalCluster(
        n_workers=1, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def address(client, workers):
    client.cluster.scale(workers)
    client.wait_for_workers(workers, timeout=60)
    assert len(client.nthreads()) == workers
    return client.scheduler.address


@pytest.mark.parametrize("workers", [1, 2, 3])
def test_the_counts_do_not_depend_on_the_workers(client, workers):
    problem = published_problem("pancake-5")
    result = census(problem, scheduler=address(client, workers))
    assert (result.layers, result.complete) == (layers_of(problem), True)
    assert result.stats.generated == 4 * 120


def test_no_worker_of_three_holds_half_of_the_states(client):
    shares = []

    def look(progress):
        held = stored_bytes(client)
        if held.total() > 8 * 100_000:
            shares.append(max(held.values()) / held.total())

    result = census(published_problem("pancake-10"), scheduler=address(client, 3), on_progress=look)
    assert result.layers == PANCAKES
    assert 0 < max(shares) <= 0.5


def test_solve_and_compare_send_their_cases_there(client, cli):
    options = ("hanoi", "--format", "positions", "--scheduler", address(client, 3))
    cases = "3 3 2 2 1 1 1 2\n2 4 1 1 4 4\n"
    assert cli("solve", *options, stdin=cases).stdout == "5\n3\n"
    done = cli("compare", *options, "--engines", "bfs", "--json", stdin=cases)
    assert [json.loads(line)["cost"] for line in done.stdout.splitlines()] == [5, 3]


def test_a_checkpoint_made_on_a_cluster_resumes_anywhere(client, tmp_path):
    problem, scheduler = published_problem("pancake-5"), address(client, 3)
    census(problem, scheduler=scheduler, checkpoint=tmp_path, key="k", limits=Limits(expansions=5))
    census(problem, scheduler=scheduler, checkpoint=tmp_path, key="k", limits=Limits(expansions=17))
    rest = census(problem, checkpoint=tmp_path, key="k")
    assert (rest.layers, rest.stats.expanded) == (layers_of(problem), 120 - 17)


def test_the_counts_survive_a_killed_worker(client):
    scheduler = address(client, 3)
    victims = list(client.run(os.getpid).values())[:1]

    def kill(progress):
        if victims and progress.expanded > 30:
            os.kill(victims.pop(), 9)

    problem = published_problem("pancake-7")
    result = census(problem, scheduler=scheduler, on_progress=kill)
    assert (result.layers, victims) == (layers_of(problem), [])


def test_what_cannot_run_there_is_explained(monkeypatch):
    monkeypatch.setattr("statesearch.studies.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nobody = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(UnsupportedProblemError, match="undirected"):
            census(tower(3, variant="cyclic"), scheduler=nobody)
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            census(tower(3), scheduler=nobody)
