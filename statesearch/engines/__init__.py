"""The built-in engines: one algorithm a file, each its policy and its stopping rule."""

BUILT_IN = {
    "bfs": "statesearch.engines.bfs:BreadthFirst",
    "bidirectional": "statesearch.engines.bidirectional:Bidirectional",
    "dijkstra": "statesearch.engines.dijkstra:Dijkstra",
    "astar": "statesearch.engines.astar:AStar",
    "idastar": "statesearch.engines.idastar:IterativeDeepening",
    "bae": "statesearch.engines.bae:BidirectionalAStar",
    "beam": "statesearch.engines.beam:Beam",
}
