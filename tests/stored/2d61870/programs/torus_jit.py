"""The one-way torus as `jit` rules. A state is its row times 15, plus its column."""

from statesearch import jit


def successors(state):
    yield (state + 15) % 180
    yield state - state % 15 + (state + 1) % 15


RULES = jit.Rules(successors=successors, max_successors=2)


def one_way(bound):
    return RULES.problem(start=0, goal=0, bound=bound)
