"""The puzzles in networkx, which needs the whole graph first. All cases share one."""

import networkx
from rules import Case, State, command_line


def graph_of(case: Case) -> "networkx.Graph[State]":
    graph: networkx.Graph[State] = networkx.Graph()
    # An edge refers to the first tuple made for each state, so that no copies are kept.
    known, waiting = {case.goal: case.goal}, [case.goal]
    while waiting:
        state = waiting.pop()
        for successor in case.successors(state):
            if successor not in known:
                known[successor] = successor
                waiting.append(successor)
            if state < successor:
                graph.add_edge(state, known[successor])
    return graph


def cost(algorithm: str, graph: "networkx.Graph[State]", case: Case) -> int:
    if algorithm == "astar_path":
        path = networkx.astar_path(graph, case.start, case.goal, lambda at, _: case.heuristic(at))
    else:
        path = getattr(networkx, algorithm)(graph, case.start, case.goal)
    return len(path) - 1


if __name__ == "__main__":
    algorithm, cases = command_line()
    graph = graph_of(cases[0])
    for case in cases:
        print(cost(algorithm, graph, case))
