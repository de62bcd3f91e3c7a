"""The puzzle: its option, and problems from text."""

import attrs

import statesearch
from bundled_sokoban.formats import read_levels
from bundled_sokoban.level import State
from bundled_sokoban.problem import Metric, sokoban_problem

_EXAMPLE = """
#######
#  .  #
# $#$ #
#  @ .#
#######
"""


@attrs.frozen(kw_only=True)
class Sokoban:
    """Push every box onto a target, one box at a time, and never pull.

    The file has levels in the usual text form: # is a wall, @ the player, $ a box, . a target,
    * a box on a target and + the player on one. A step is left, up, right or down. A whole
    solution can be one line of LURD, such as "ullDR".
    """

    metric: Metric = statesearch.option("moves", help="Count every step, or only the pushes.")

    def read(self, source: statesearch.Source, /) -> list[statesearch.Problem[State]]:
        return [sokoban_problem(level, self.metric) for level in read_levels(source)]

    def example(self) -> statesearch.Problem[State]:
        return self.read(statesearch.Source(text=_EXAMPLE))[0]
