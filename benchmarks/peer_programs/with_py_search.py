"""The puzzles in py-search.

Its two-way search scans the opposite frontier for every node, so these searches go one way.
"""

from collections.abc import Iterator

from py_search import base
from py_search.informed import best_first_search
from py_search.uninformed import breadth_first_search
from rules import Case, command_line

SEARCHES = {search.__name__: search for search in (best_first_search, breadth_first_search)}


class Problem(base.Problem):
    def __init__(self, case: Case) -> None:
        super().__init__(case.start, case.goal)
        self.case = case

    def successors(self, node: base.Node) -> Iterator[base.Node]:
        cost = node.cost() + 1
        for state in self.case.successors(node.state):
            yield base.Node(state, parent=node, node_cost=cost)

    def node_value(self, node: base.Node) -> int:
        return node.cost() + self.case.heuristic(node.state)


if __name__ == "__main__":
    algorithm, cases = command_line()
    for case in cases:
        print(next(SEARCHES[algorithm](Problem(case))).cost())
