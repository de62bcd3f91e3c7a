"""A tower and two 8-puzzle boards, side by side with other Python libraries."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import DATA, HERE, Row, Timing, in_turns, process

DISCS = 9
QUICK_SECONDS = 2
# The two hardest boards, of 31 moves each (Reinefeld, 1993).
BOARDS = ("8 6 7 2 5 4 3 0 1", "6 4 7 8 5 0 3 2 1")


class Work(NamedTuple):
    """One job, as statesearch and as the programs in peer_programs/ are asked for it."""

    title: str
    published: list[str]
    our_arguments: tuple[object, ...]
    generic_engine: tuple[str, ...]  # its name, then any flags
    peer_arguments: tuple[object, ...]
    peer_algorithms: list[tuple[str, str]]


def tower() -> Work:
    moves = json.loads((DATA / "hanoi" / "towers.json").read_text())["4"][DISCS - 1]
    return Work(
        title=f"A tower of {DISCS} discs on 4 pegs",
        published=[str(moves)],
        our_arguments=("hanoi", "--discs", DISCS),
        generic_engine=("bidirectional",),
        peer_arguments=("hanoi", DISCS),
        peer_algorithms=[
            # The first is faster, but it takes turns by node, not by layer, so it can overshoot.
            ("search-library", "bidirectional_search"),
            ("search-library", "bfs_search"),
            ("py-search", "breadth_first_search"),
            ("networkx", "bidirectional_shortest_path"),
            ("didppy", "CAASDy"),
        ],
    )


def boards() -> Work:
    file = Path("hardest-boards.txt")
    file.write_text("\n".join(BOARDS))
    return Work(
        title="The two hardest 8-puzzle boards",
        published=["31", "31"],
        our_arguments=("tiles", "--goal", "blank-last", file),
        generic_engine=("astar", "--heuristic", "manhattan"),
        peer_arguments=("tiles", *BOARDS),
        peer_algorithms=[
            ("search-library", "astar_search"),
            ("py-search", "best_first_search"),
            ("networkx", "astar_path"),
            ("didppy", "CAASDy"),
        ],
    )


def our_commands(work: Work) -> dict[str, tuple[object, ...]]:
    """Return the default, which is named by the engine that it chooses, and then the searches."""
    solve = ("statesearch", "solve", *work.our_arguments)
    chosen = json.loads(process(*solve, "--json").output.splitlines()[0])["engine"]
    commands = {f"statesearch by default (`{chosen}`)": solve}
    for backend in ("native", "python"):
        label = f"statesearch `{work.generic_engine[0]}`, {backend} backend"
        commands[label] = (*solve, "--engine", *work.generic_engine, "--backend", backend)
    return commands


def timed(commands: dict[str, tuple[object, ...]]) -> dict[str, Timing]:
    """Run each once. Noise matters more to the quick ones, so they get a median of three more."""
    timings = {label: process(*command) for label, command in commands.items()}
    quick = [label for label in commands if timings[label].seconds < QUICK_SECONDS]
    medians = in_turns(*(partial(process, *commands[label]) for label in quick))
    return timings | dict(zip(quick, medians, strict=True))


def figures(timing: Timing, published: list[str]) -> str:
    text = f"{timing.seconds:.3g} s, {timing.megabytes:.0f} MB"
    if (answers := timing.output.split()) != published:
        text += f"; **wrong**: {', '.join(answers)} for {', '.join(published)}"
    return text


def side_by_side(work: Work) -> Iterator[Row]:
    ours = our_commands(work)
    commands, missing = dict(ours), []
    for peer, algorithm in work.peer_algorithms:
        try:
            label = f"{peer} {version(peer)} `{algorithm}`"
        except PackageNotFoundError:
            missing.append(Row(f"… {peer} `{algorithm}`", "not installed"))
        else:
            program = HERE / "peer_programs" / f"with_{peer.replace('-', '_')}.py"
            commands[label] = (sys.executable, program, algorithm, *work.peer_arguments)
    yield Row(f"**{work.title}**", "")
    for label, timing in timed(commands).items():
        if label in ours and timing.output.split() != work.published:
            raise RuntimeError(f"wrong answers from {label}: {timing.output}")
        yield Row(f"… {label}", figures(timing, work.published))
    yield from missing


def measure() -> Iterator[Row]:
    yield from side_by_side(tower())
    yield from side_by_side(boards())
