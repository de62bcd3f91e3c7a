import subprocess
import sys
from itertools import count
from math import nan
from types import SimpleNamespace

import pytest
from hypothesis import find, given, settings

from statesearch import make_problem
from statesearch.testing import check_problem, reachable_states
from tests.graphs import COSTS, Doubling, Plain, graph, graphs, mapping, with_members


def fault_of(problem, **options):
    with pytest.raises(AssertionError) as caught:
        check_problem(problem, **options)
    return str(caught.value)


def chain(**members):
    return with_members(graph("SA AB BG"), **{"kernel": None} | members)


def with_kernel_of(twin, text="SA AB BG", **options):
    return with_members(graph(text, **options), kernel=twin.kernel)


def repacked(**members):
    return chain(kernel=lambda: with_members(graph("SA AB BG").kernel(), **members))


def fork(name):
    return with_members(graph("SA AB AG"), move_name=lambda a, b: name if a == "A" else "on")


def fields(text="SA AB BG", layout="plain", ahead=None, **values):
    return graph(text, layout=layout, ahead=ahead, fields=values)


def only_the_first(_, states, number, out):
    out[0] = states[0] == 1
    return 1


def fickle():
    numbers = count()
    return make_problem(start=0, goal=1, successors=lambda n: [next(numbers) % 7] * (n == 0))


PLANTED = {
    "use a tuple": make_problem(start=0, goal=1, successors=lambda n: [[n]]),
    "is not hashable": SimpleNamespace(start=[0], is_goal=bool, successors=list),
    "lacks successors": SimpleNamespace(start=0, is_goal=bool),
    "is None: return or yield": chain(successors=lambda state: None),
    "gave [0], and then [1]": fickle(),
    "from 'A' to 'G' costs -2": graph("SA AG-2"),
    "costs nan": graph("SA AGnan"),
    "both named 'go'": fork("go"),
    "'12', which a solution file": fork("12"),
    "'?', which a solution file": fork("?"),
    "is not one line": fork("a\nb"),
    "gives 'B', which is_goal rejects": chain(goals=lambda: "BG"),
    "accepts 'G', which goals() leaves out": chain(goals=tuple),
    "solvable is False": chain(solvable=False),
    "solvable is True": with_members(graph("SA AS"), solvable=True),
    "predecessors('A') leaves it out": chain(predecessors=lambda state: ()),
    "gives 'G', which does not lead to 'S'": chain(
        predecessors={"S": "G", "A": "S", "B": "A", "G": "B"}.get
    ),
    "to 'A' cannot be undone": chain(undirected=True),
    "the move back costs 2": with_members(graph("SG GS2"), undirected=True),
    "heuristic('S') is nan": chain(heuristic=lambda state: nan),
    "heuristic_to_start('A') is 2": graph("SA AG", behind={"A": 2}),
    "heuristic falls from 4 to 0": graph("SA AB SB3 BG3", ahead={"A": 4}),
    "heuristic_to_start rises from 0 to 2": graph("SA AG", behind={"G": 2}),
    "which unpack turns into 'S'": repacked(unpack=lambda code: "S"),
    "pack gives -1": repacked(pack=lambda state: -1),
    "successors gives 'G', which the Python": with_kernel_of(graph("SA AB BG AG")),
    "successors leaves out 'G'": with_kernel_of(graph("SA AB BG BS"), "SA AB BG AG"),
    "a cost of 3, but Python gives 2": with_kernel_of(graph("SG3"), "SG2"),
    "predecessors leaves out 'X'": with_kernel_of(graph("SG XX SS"), "SG XG SS"),
    "lacks the function predecessors": fields(predecessors=None),
    "is_goal gives 0": fields(is_goal=mapping(lambda code: 0)),
    "though each alone is right": fields(is_goal=only_the_first),
    "did not return SS_OK": fields(is_goal=lambda *_: 0),
    "kernel's heuristic gives 1,": with_kernel_of(graph("SA AB BG", ahead={"A": 1})),
    "heuristic_to_start gives 1,": with_kernel_of(graph("SA AB BG", behind={"A": 1})),
    "SS_INTEGER_COSTS": fields("SG0.5", flags=1),
    "SS_INTEGER_HEURISTICS": fields(ahead={"A": 0.5}, flags=2),
    "max_neighbours is 1": fields("SA SG", max_neighbours=1),
    "not below its bound of 2": fields(bound=2),
    "which unrank turns into": fields(layout="ranked", unrank=mapping(lambda rank: 0)),
    "rebuild the kernel": fields(version=2),
}


@pytest.mark.parametrize("words", PLANTED)
def test_a_planted_fault_is_named(words):
    assert words in fault_of(PLANTED[words])


def test_a_heuristic_that_is_too_high_is_shown_with_its_state_and_the_way_there():
    report = fault_of(graph("SA AG SG3", ahead={"A": 9}, behind=None))
    assert "heuristic('A') is 9, but a goal can be reached from there at cost 1" in report
    assert "state: 'A'" in report
    assert "shortest way there, 1 move: 'S' -> 'A'" in report


@pytest.mark.parametrize(
    "member", ["successors", "is_goal", "cost", "heuristic", "goals", "predecessors", "kernel"]
)
def test_an_exception_is_a_fault_with_its_line(member):
    def broken(*_):
        return 1 // 0

    report = fault_of(chain(**{member: broken}))
    assert f"{member}(" in report
    assert f"test_check_problem.py:{broken.__code__.co_firstlineno + 1}: return 1 // 0" in report


@pytest.mark.parametrize("costs", COSTS)
def test_sound_problems_are_proved(costs):
    @settings(max_examples=15, derandomize=True, deadline=None)
    @given(graphs(costs))
    def passes(problem):
        if not problem.has_consistent_heuristics():
            problem.heuristic_to_start = None
        assert "proved   successors is repeatable" in str(check_problem(problem))

    passes()


def test_inconsistency_is_allowed_unless_consistency_is_promised():
    report = check_problem(graph("SA AB SB3 BG3", ahead={"A": 4}, behind=None))
    assert "proved   exact engines agree: cost 5" in str(report)


def test_rounding_is_no_fault():
    assert not check_problem(graph("SA0.1 AG0.7", ahead={"S": 0.8, "A": 0.7})).faults


@pytest.mark.parametrize(
    "problem",
    [
        Doubling(),
        Plain(),
        make_problem(start=2, goal=0, successors=lambda n: [n * n]),
        make_problem(start=0, goal=-1, successors=count),
        make_problem(start=0, goal=5, successors=lambda n: range(3000), undirected=True),
    ],
)
def test_vast_spaces_are_only_sampled(problem):
    assert "sampled  successors is repeatable" in str(check_problem(problem, states=200))


def test_a_sample_finds_a_heuristic_too_high_near_a_far_goal():
    x, y = Plain.goal
    problem = with_members(Plain(), heuristic=lambda state: 3 * (state == (x + 2, y)))
    assert f"heuristic({(x + 2, y)}) is 3" in fault_of(problem, states=200)


def test_a_sample_finds_a_heuristic_too_high_on_a_solution():
    problem = make_problem(
        start=0, goal=250, successors=lambda n: [n + 1], heuristic=lambda n: 11 * (n == 240)
    )
    assert "heuristic(240) is 11" in fault_of(problem, states=100)


def test_near_misses_are_warned_of_but_ordinary_members_are_not():
    problem = with_members(
        graph("SG", ahead=None), goals=None, heuristics=len, goal_states=["G"], is_undirected=True
    )
    report = str(check_problem(with_members(problem, undirected=None, goal="G", costs={})))
    warned = [line.split()[1] for line in report.splitlines() if line.startswith("warning")]
    assert warned == ["goal_states", "heuristics", "is_undirected"]
    assert "bidirectional needs to search backward" in report


def test_the_strategy_gives_reachable_states_and_shrinks():
    problem = make_problem(start=0, goal=1, successors=lambda n: [n + 3])
    seeded = settings(derandomize=True, database=None)
    assert find(reachable_states(problem), lambda n: n > 10, settings=seeded) == 12


def test_hypothesis_is_not_imported_with_the_package():
    code = "import sys, statesearch.testing; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
