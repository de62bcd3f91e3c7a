"""Outside engines, and an outside puzzle. `bfs` and `pancake` take built-in names."""

from flooding import shortest_path

import statesearch


class Flood(statesearch.Engine):
    """Breadth first."""

    def search(self, run):
        path = shortest_path(run.problem)
        return path and statesearch.Solution(path=path)


class Namesake(Flood):
    """Breadth first, under the name of the built-in."""


class Broken(statesearch.Engine):
    """It always fails."""

    def search(self, run):
        raise statesearch.InvalidProblemError("out of order")


class NoPancakes:
    """A puzzle with no cases."""

    def read(self, source):
        return []


@statesearch.hookimpl
def statesearch_register(registry):
    registry.add_engine("flood", Flood)
    registry.add_engine("bfs", Namesake)
    registry.add_engine("broken", Broken)
    registry.add_puzzle("pancake", NoPancakes)
