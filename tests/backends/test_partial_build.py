"""Each compiled module is optional, so any one of them may be missing."""

import subprocess
import sys

import pytest

from statesearch import UnsupportedProblemError, load_registry, solve
from statesearch.backends import is_native_built
from statesearch.support.notices import notices_to

pytestmark = pytest.mark.skipif(not is_native_built(), reason="nothing was built")


@pytest.mark.parametrize("name", ["grid", "hanoi", "pancake", "rushhour", "tiles"])
@pytest.mark.usefixtures("patient")
def test_a_puzzle_without_its_kernel_is_searched_in_python(name, monkeypatch):
    problem, heard = load_registry().puzzle(name)().example(), []
    least = solve(problem, "dijkstra", backend="native").cost
    monkeypatch.setitem(sys.modules, f"bundled_{name}._kernel", None)
    with notices_to(heard.append):
        result = solve(problem, "astar")
    assert (result.cost, result.stats.backend) == (pytest.approx(least), "python")
    assert f"bundled_{name}._kernel" in heard[0]
    with pytest.raises(UnsupportedProblemError, match="cannot be loaded"):
        solve(problem, "astar", backend="native")


@pytest.mark.parametrize(
    "missing", ["bundled_tiles._abstract", "statesearch.backends.native._primitives"]
)
def test_tiles_keep_to_small_tables_if_large_ones_cannot_be_built(missing):
    program = f"import sys; sys.modules[{missing!r}] = None; import runpy; "
    program += "runpy.run_module('statesearch', run_name='__main__')"
    done = subprocess.run(
        [sys.executable, "-c", program, "solve", "tiles", "--heuristic", "patterns", "-"],
        input="1 2 0 3 4 5 6 7 8 9 10 11 12 13 14 15",
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.stdout == "2\n", done.stderr
