"""How the samples were written, by release 2d61870 as installed. It is only a record."""

import json
import os
import pickle
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import samples
import torus
import torus_jit
from distributed import LocalCluster

import statesearch
from statesearch.backends.switching import compiling_first
from statesearch.heuristics import filling

DEPTH = 3
os.chdir(Path(__file__).parent.parent)
scratch = TemporaryDirectory()
os.environ |= {"STATESEARCH_CACHE": scratch.name, "PYTHONPATH": "programs"}


def run(command, **env):
    arguments = [sys.executable, "-m", "statesearch", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, env=os.environ | env)
    assert done.returncode in (0, 3), (command, done.returncode, done.stderr)
    return done.stdout


text = Path("text")
text.mkdir()
rows = [".........", "...TT....", "...T.....", "...T..TT.", ".........", "........."]
(text / "field.map").write_text("type octile\nheight 6\nwidth 9\nmap\n" + "\n".join(rows) + "\n")
room = ["#########", "#@      #", "# $     #", "#       #", "#       #", "#     . #", "#       #"]
(text / "sokoban.txt").write_text("\n".join([*room, "#########\n"]))
(text / "torus.txt").write_text("4 9\n")
os.chdir(text)
for name, arguments in {
    "hanoi": "hanoi --discs 4 --cases 2",
    "tiles": "tiles --size 2x3 --cases 2",
    "tiles-15": "tiles",
    "pancake": "pancake --size 6 --cases 2",
    "pancake-12": "pancake --size 12",
    "grid": "grid --map field.map --cases 2",
}.items():
    Path(f"{name}.txt").write_text(run(f"generate {arguments} --seed 1"))
Path("rushhour.txt").write_text(run("generate rushhour --cases 2 --seed 1").splitlines(True)[1])
os.chdir("..")
for name, options in samples.SOLVED.items():
    (text / f"{name}.moves").write_text(run(f"solve {name} {options} text/{name}.txt --moves"))

quiet = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
with LocalCluster(
    n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", scheduler_kwargs=quiet
) as cluster:
    for name, command in samples.CENSUSES.items():
        if not name.startswith("finished"):
            cases = run(f"{command} --json --expansion-limit 2000").splitlines()
            limit = max(sum(json.loads(case)["layers"][:DEPTH]) for case in cases)
            command += f" --expansion-limit {limit}"
        if name.startswith("shards"):
            command += f" --scheduler {cluster.scheduler_address}"
        run(f"{command} --checkpoint checkpoints/{name}")

problems = {name: make() for name, make in samples.PROBLEMS.items()}
problems |= {name: torus_jit.one_way(bound) for name, bound in samples.JIT_BOUNDS.items()}
for name, problem in problems.items():
    limits = statesearch.Limits(expansions=sum(statesearch.census(problem).layers[:DEPTH]))
    statesearch.census(problem, checkpoint=f"checkpoints/{name}", key="torus", limits=limits)
subprocess.run([sys.executable, "programs/torus.py", "checkpoints/script", "13"], check=True)

for name, (make, state, price) in samples.TABLES.items():
    os.environ["STATESEARCH_CACHE"] = f"tables/{name}"
    is_native = name.startswith("pattern") and name.endswith("native")
    with (
        compiling_first() if is_native else nullcontext(),  # so small a table stays in Python
        patch.object(filling, "packed_backend_of", wraps=filling.packed_backend_of) as spy,
    ):
        make(name, torus.one_way(state, price=price))(state(0, 0))
    assert spy.called == is_native, name
os.environ["STATESEARCH_CACHE"] = scratch.name
run(f"{samples.TILES} text/tiles.txt", STATESEARCH_CACHE="tables/tiles")

Path("comparisons").mkdir()
for name, command in samples.COMPARISONS.items():
    run(f"{command} --out comparisons/{name}.jsonl")

walk = statesearch.replace(torus.torus(torus.plain), start=(4, 9), heuristic=lambda state: 0)
records = {
    "Result": statesearch.solve(walk, "anytime"),
    "Census": statesearch.census(walk),
    "Comparison": statesearch.compare(walk, ["bfs", "dijkstra"]),
}
Path("pickles").mkdir()
for name, value in records.items():
    Path("pickles", f"{name}.pickle").write_bytes(pickle.dumps(value))
