"""Everything that comes with statesearch, by name.

Each is given by its address, so that nothing is imported until it is used.
"""

BUILT_IN = {
    "bfs": "statesearch.engines.bfs:BreadthFirstSearch",
    "bidirectional": "statesearch.engines.bidirectional:Bidirectional",
    "dijkstra": "statesearch.engines.dijkstra:Dijkstra",
    "astar": "statesearch.engines.astar:AStar",
    "idastar": "statesearch.engines.idastar:IterativeDeepening",
    "bae": "statesearch.engines.bae:BidirectionalAStar",
    "mm": "statesearch.engines.mm:MeetInTheMiddle",
    "nbs": "statesearch.engines.nbs:NearOptimalBidirectional",
    "beam": "statesearch.engines.beam:Beam",
    "dfs": "statesearch.engines.dfs:DepthFirstSearch",
    "iddfs": "statesearch.engines.iddfs:IterativeDeepeningSearch",
    "greedy": "statesearch.engines.greedy:Greedy",
    "anytime": "statesearch.engines.anytime:Anytime",
}

# Other names that find an engine. They are not listed, so nothing runs an engine twice.
ALIASES = {"ucs": "dijkstra", "a*": "astar"}

# Each is the `command` of the module of that name in `cli/`.
_COMMANDS = (
    "solve verify compare census count generate replay watch play list reference new check cache"
)

BUNDLED = {
    "puzzle": {
        "grid": "bundled_grid.puzzle:Grid",
        "hanoi": "bundled_hanoi.puzzle:Hanoi",
        "pancake": "bundled_pancake.puzzle:Pancake",
        "rushhour": "bundled_rushhour.puzzle:RushHour",
        "sokoban": "bundled_sokoban.puzzle:Sokoban",
        "tiles": "bundled_tiles.puzzle:Tiles",
    },
    "engine": {
        "hanoi-bits": "bundled_hanoi.bits:HanoiBits",
        "hanoi-formula": "bundled_hanoi.formula:HanoiFormula",
    },
    "reference": {
        "grid": "bundled_grid.references:grid",
        "hanoi4b": "bundled_hanoi.references:hanoi4b",
        "hanoi3": "bundled_hanoi.references:hanoi3",
        "pancake": "bundled_pancake.references:pancake",
        "pancake-burnt": "bundled_pancake.references:pancake_burnt",
        "rushhour": "bundled_rushhour.references:rushhour",
        "sokoban": "bundled_sokoban.references:sokoban",
        "tiles8": "bundled_tiles.references:tiles8",
        "tiles15": "bundled_tiles.references:tiles15",
    },
    "command": {
        **{name: f"statesearch.cli.{name}:command" for name in _COMMANDS.split()},
        "hanoi": "bundled_hanoi.calculator:commands",
    },
}

# A reference is there to test a search, and for these `auto` might take a formula.
ENGINE_OF_REFERENCE = {"hanoi4b": "bidirectional", "hanoi3": "bidirectional"}

PACKAGES = {address.partition(".")[0] for address in BUNDLED["puzzle"].values()}
