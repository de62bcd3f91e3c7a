"""Problems with known answers."""

from collections.abc import Iterator

import statesearch
from bundled_sokoban.level import State
from bundled_sokoban.puzzle import Sokoban

# Levels 1 to 4 of Microban, copyright David W. Skinner, who lets them be distributed with credit.
# The fewest pushes are those found by the solver of wcoldren/sokopelago.
_PUBLISHED = (
    (8, "4#|#-.#|#2-3#|#*@2-#|#2-$-#|#2-3#|4#"),
    (3, "6#|#4-#|#-#@-#|#-$*-#|#-.*-#|#4-#|6#"),
    (13, "2-4#|3#2-4#|#5-$-#|#-#2-#$-#|#-.-.#@-#|9#"),
    (7, "8#|#6-#|#-.2*$@#|#6-#|5#2-#|4-4#"),
)


def sokoban() -> Iterator[tuple[statesearch.Problem[State], int]]:
    """Sokoban: the fewest pushes for the first four levels of David W. Skinner's Microban."""
    for pushes, level in _PUBLISHED:
        [problem] = Sokoban(metric="pushes").read(statesearch.Source(text=level))
        yield problem, pushes
