"""The puzzles in search-library."""

import search_library
from rules import Case, State, command_line


class Problem(search_library.SearchProblem[State]):
    def __init__(self, case: Case, start: State, goal: State) -> None:
        self.case, self.start, self.goal = case, start, goal

    def initial_state(self) -> State:
        return self.start

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def successors(self, state: State) -> list[tuple[State, float]]:
        return [(successor, 1) for successor in self.case.successors(state)]

    def heuristic(self, state: State) -> float:
        return self.case.heuristic(state)


def cost(algorithm: str, case: Case) -> int:
    forward = Problem(case, case.start, case.goal)
    if algorithm == "bidirectional_search":
        backward = Problem(case, case.goal, case.start)
        return search_library.bidirectional_search(forward, reverse_problem=backward).steps
    return int(getattr(search_library, algorithm)(forward).steps)


if __name__ == "__main__":
    algorithm, cases = command_line()
    for case in cases:
        print(cost(algorithm, case))
