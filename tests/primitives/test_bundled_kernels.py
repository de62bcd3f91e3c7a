"""An engine may give a primitive any root, and no bundled kernel crashes on it."""

import subprocess
import sys

import pytest

from tests.engines.contract import needs_native

PROGRAM = """
import random, sys
import statesearch


class FromAnywhere(statesearch.Engine):
    backend = "any"

    def search(self, run):
        draw = random.Random(0).getrandbits
        for root in [-1, 7, 2**64 - 1, *(draw(bits) for bits in [*range(1, 65)] * 4)]:
            if isinstance(start := run.starts[0], bytes):
                root = bytes(draw(4) for _ in start)
            try:
                run.breadth_first([root]).advance()
                run.best_first([root]).expand(5)
                run.depth_first([root]).search(2)
            except (statesearch.StateSearchError, TypeError, LookupError, ValueError):
                pass
        run.give_up()


problem = statesearch.load_problem(sys.argv[1])
print(statesearch.solve(problem, FromAnywhere(), backend="native").stats.backend)
"""


@needs_native
@pytest.mark.parametrize("puzzle", ["grid", "hanoi", "pancake", "rushhour", "tiles"])
def test_a_root_that_is_no_state_does_no_harm(puzzle):
    command = [sys.executable, "-c", PROGRAM, puzzle]
    assert subprocess.check_output(command, text=True, timeout=60) == "native\n"
