"""What each sample belongs to. Commands run in the folder of the release's samples."""

import torus

import statesearch

TORUS = "--plugin programs/torus.py"
ENGINES = "--plugin programs/engines.py"

# Each of these has a checkpoint from each backend.
BUNDLED = {
    "hanoi": "hanoi text/hanoi.txt",
    "hanoi-cyclic": "hanoi --pegs 3 --discs 4 --variant cyclic",
    "hanoi-12": "hanoi --discs 12",
    "tiles": "tiles --size 2x3 text/tiles.txt",
    "tiles-15": "tiles text/tiles-15.txt",
    "pancake": "pancake text/pancake.txt",
    "pancake-12": "pancake text/pancake-12.txt",
    "rushhour": "rushhour text/rushhour.txt",
    "grid": "grid text/grid.txt",
}
CENSUSES = {
    **{
        f"{name}-{backend}": f"census {arguments} --backend {backend}"
        for name, arguments in BUNDLED.items()
        for backend in ("native", "python")
    },
    "shards-native": "census hanoi --discs 12 --backend native",
    "sokoban-moves": "census sokoban text/sokoban.txt",
    "sokoban-pushes": "census sokoban text/sokoban.txt --metric pushes",
    "plugin": f"{TORUS} census torus text/torus.txt",
    "finished-native": "census hanoi --pegs 3 --discs 4 --backend native",
    "finished-python": "census hanoi --pegs 3 --discs 4 --backend python",
    "finished-sokoban": "census sokoban text/sokoban.txt",
}

# Problems for `census(checkpoint=..., key="torus")`.
PROBLEMS = {
    "plain": lambda: torus.torus(torus.plain),
    "one-way": lambda: torus.one_way(torus.plain),
    "keyed": lambda: torus.torus(torus.listed),
    "module": lambda: torus.torus(torus.record),
    "several-starts": lambda: statesearch.replace(
        torus.torus(torus.plain), starts=[(0, 0), (5, 5)]
    ),
}
JIT_BOUNDS = {"jit-bits": 180, "jit-listed": None}


def database(name, problem, **options):
    return statesearch.PatternDatabase(problem, entries=180, entry=torus.entry, key=name, **options)


def pattern(name, problem):
    return statesearch.pattern_heuristic(problem, lambda state: state, cache_key=name)


# For each cached table: what makes it, its states, and the price of a step to another row.
TABLES = {
    "database-python": (lambda *given: database(*given, backend="python"), torus.plain, None),
    "database-native": (lambda *given: database(*given, backend="native"), torus.plain, None),
    "database-costs": (database, torus.record, 3),
    "database-from-start": (lambda *given: database(*given, from_start=True), torus.plain, None),
    "pattern-python": (pattern, torus.plain, None),
    "pattern-native": (pattern, torus.plain, None),
    "pattern-records-python": (pattern, torus.record, 300),
    "pattern-records-native": (pattern, torus.record, 300),
    "pattern-mixed-python": (pattern, torus.mixed, 0.5),
}
TILES = "solve tiles --size 2x3 --heuristic patterns --engine astar"

COMPARISONS = {
    "bundled": "compare hanoi --discs 4 --engines auto,astar,hanoi-formula --repeat 2",
    "sokoban": "compare sokoban text/sokoban.txt --metric pushes --engines astar --csv",
    "floats": "compare grid text/grid.txt --engines dijkstra,anytime --share-process",
    "stopped": "compare hanoi --discs 4 --engines bfs --expansion-limit 5",
    "vary": "compare tiles --size 2x3 text/tiles.txt --engines astar"
    " --vary heuristic=misplaced,manhattan --vary weight=1,1.01",
    "vary-native": "compare hanoi --discs 4 --engines bfs --vary backend=native,python",
    "plugin-puzzle": f"{TORUS} compare torus text/torus.txt --engines bfs,auto",
    "fractions": f"{TORUS} compare toll-torus text/torus.txt --engines dijkstra",
    "plugin-engine": f"{ENGINES} compare hanoi --discs 4 --engines flood,broken",
    "core-engine": f"{ENGINES} compare hanoi --discs 4 --engines bfs,core-bfs",
    "core-puzzle": f"{ENGINES} compare core-pancake text/pancake.txt --engines astar",
}

# The options under which text/NAME.txt is read, and text/NAME.moves answers it.
SOLVED = {"hanoi": "", "tiles": "--size 2x3", "pancake": "", "rushhour": "", "grid": ""}
SOLVED |= {"sokoban": ""}
