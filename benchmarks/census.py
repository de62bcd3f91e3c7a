"""Every published census, on one core, on two threads, and on a Dask cluster."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import statesearch
from benchmarks.measuring import (
    DATA,
    Row,
    Timing,
    as_fast,
    at_most,
    in_turns,
    process,
    under,
    yardstick,
)
from benchmarks.shares import stored_bytes

PUBLISHED = json.loads((DATA / "layers.json").read_text())
LARGE = ("pancake-11", "pancake-12", "tiles-3x4", "hanoi-4-pegs-15")


def census(name: str, jobs: int = 1) -> Timing:
    """Take the census of one row of layers.json, and check it."""
    puzzle, *_, size = name.split("-")
    rows, _, columns = size.partition("x")
    Path("start.txt").write_text(" ".join(map(str, range(int(rows) * int(columns or 1)))))
    options = ("--discs", size) if puzzle == "hanoi" else ("--size", size, "start.txt")
    run = process("statesearch", "census", puzzle, *options, "--json", "--jobs", jobs)
    if json.loads(run.output)["layers"] != PUBLISHED[name]:
        raise RuntimeError(f"wrong layers for {name}")
    return run


def thin_layers(discs: int = 14) -> Timing:
    """Take the census of three pegs, where layer d has 2 to the power of d's one bits."""
    run = process("statesearch", "census", "hanoi", "--pegs", 3, "--discs", discs, "--json")
    if json.loads(run.output)["layers"] != [1 << d.bit_count() for d in range(1 << discs)]:
        raise RuntimeError("wrong layers for three pegs")
    return run


def on_cluster(name: str = "pancake-11") -> Iterator[Row]:
    """Watch three workers' shares of the layers, and their memory."""
    from distributed import Client, LocalCluster

    from statesearch.budgets.memory import peak_bytes, resident_bytes

    stack = statesearch.Source(text=" ".join(map(str, range(int(name.split("-")[-1])))))
    [problem] = statesearch.load_registry().puzzle("pancake")().read(stack)
    shares = []
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}, "silence_logs": 50}
    with LocalCluster(n_workers=3, **options, **quiet) as cluster, Client(cluster) as client:

        def look(progress: statesearch.Progress) -> None:
            held = stored_bytes(client)
            if held.total() > 8 * 100_000:
                shares.append(max(held.values()) / held.total())

        idle = sum(client.run(resident_bytes).values())
        result = statesearch.census(problem, scheduler=cluster.scheduler_address, on_progress=look)
        grown = sum(client.run(peak_bytes).values()) - idle
    assert result.layers == PUBLISHED[name]
    rate = result.total / result.stats.seconds / 1e6
    measured = f"{result.stats.seconds:.0f} s, {rate:.1f} million states per second"
    yield Row(f"{name} on three Dask workers, which share the two cores", measured)
    yield Row(
        "… their peak memory, for each state of the widest layer", f"{grown / result.width:.0f} B"
    )
    work = "… the largest share of the finished layers on one worker"
    yield Row(work, f"{max(shares):.2f}", "≤ 0.5", max(shares) <= 0.5)


def measure() -> Iterator[Row]:
    far = DATA / "hanoi" / "4-pegs-12-far.txt"
    one, two, pancakes, thin, theirs = in_turns(
        partial(census, "hanoi-4-pegs-14"),
        partial(census, "hanoi-4-pegs-14", jobs=2),
        partial(census, "pancake-10"),
        thin_layers,
        partial(process, yardstick("hanoi4b"), stdin=far),
        rounds=7,
    )
    yield at_most(f"14 discs on one core, against hanoi4b.c on {far.name}", one, theirs, 3)
    yield at_most("10 pancakes on one core, against the same", pancakes, theirs, 0.4)
    yield at_most("The 16,384 thin layers of 3 pegs and 14 discs, against 4 pegs", thin, one, 0.1)
    yield as_fast("14 discs on two threads, against one", two, one, 1.5)
    for name, layers in PUBLISHED.items():
        run = census(name, jobs=2)
        if name in LARGE:
            work = f"{name}: {sum(layers):,} states in {run.seconds:.3g} s on two threads"
            yield under(work, run, 2000)
    yield from on_cluster()
