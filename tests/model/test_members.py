"""The table of members: a class says all that `make_problem` can, and means the same by it."""

import inspect
import pickle
from copy import deepcopy

import pytest

from statesearch import (
    Abilities,
    Engine,
    InvalidProblemError,
    Shape,
    Solution,
    StateSearchError,
    Steps,
    count_solutions,
    distances,
    load_problem,
    make_problem,
    replace,
    show,
    solve,
)
from statesearch.model.members import ANY_CHANGE, MEMBERS
from statesearch.parallel.pickling import pickle_by_value
from statesearch.registry.plugins import default_registry
from statesearch.support.notices import notices_to
from statesearch.testing.checking import STAGES, examine
from tests.graphs import kernel_of, with_members


def around(n):
    return [(n + 1) % 12, (n - 1) % 12]


def to_nine(n):
    return min((n - 9) % 12, (9 - n) % 12)


RING = {"start": 0, "is_goal": lambda n: n == 9, "successors": around}
NAMES = {1: "up", 11: "down"}


def ring_kernel():
    return kernel_of(with_members(make_problem(**RING)), int, int, max_neighbours=2, flags=3)


# For each member, keywords that give it, in place of the ring's own for the same part.
SAMPLES = {
    "start": {"start": 2},
    "starts": {"starts": [0, 7]},
    "successors": {"successors": lambda n: [(n + 1) % 12]},
    "moves": {"moves": lambda n: [((n + 1) % 12, 1, "up"), ((n - 1) % 12, 5, "down")]},
    "is_goal": {"is_goal": lambda n: n == 5},
    "goal": {"goal": 4},
    "goals": {"goals": [4, 10]},
    "cost": {"cost": lambda a, b: 2},
    "key": {"key": lambda n: n % 6, "is_goal": lambda n: n % 6 == 5},
    "heuristic": {"heuristic": to_nine},
    "heuristic_to_start": {"heuristic_to_start": lambda n: min(n, 12 - n)},
    "admissible": {"admissible": False, "heuristic": lambda n: 50 * (n > 9)},
    "predecessors": {"predecessors": around},
    "move_name": {"move_name": lambda a, b: NAMES[(b - a) % 12]},
    "describe_move": {"describe_move": lambda a, b: f"from {a} to {b}"},
    "steps": {
        "steps": Steps(
            moves=lambda n: [(m, 1, f"-> {m}") for m in around(n)],
            split=lambda text: [text],
            join=", ".join,
        )
    },
    "picture": {"picture": lambda n: [Shape(x=n, y=0)]},
    "backdrop": {"backdrop": lambda: [Shape(x=0, y=1)]},
    "starting_at": {"starting_at": lambda n: make_problem(**RING | {"start": n})},
    "advice": {"advice": lambda result: f"it cost {result.cost}"},
    "kernel": {"kernel": ring_kernel},
    "undirected": {"undirected": True},
    "solvable": {"solvable": False},
    "bound": {"bound": 12},
    "preferred_engines": {"preferred_engines": ["idastar"]},
}


def keywords_with(*samples):
    keywords = dict(RING)
    for sample in samples:
        parts = {MEMBERS[name].part for name in sample} - {""}
        keywords = {k: v for k, v in keywords.items() if MEMBERS[k].part not in parts} | sample
    return keywords


def as_class(keywords):
    def method(function):
        return lambda self, *arguments: function(*arguments)

    members = {k: method(v) if inspect.isfunction(v) else v for k, v in keywords.items()}
    return type("Ring", (), members)()


def behaviour(problem):
    """Return all that a user can see of a problem, but for what messages call it."""
    seen = []
    with notices_to(seen.append):
        for engine in ("auto", "astar", "bidirectional", "idastar", "greedy", "bfs"):
            try:
                result = solve(problem, engine)
            except StateSearchError as error:
                seen.append(str(error).replace("Ring", "the problem"))
                continue
            stats = result.stats
            seen.append((result.status, result.cost, result.optimal, result.lower_bound))
            seen.append((result.path, result.moves, result.actions, stats.engine, stats.expanded))
        seen += [dict(distances(problem)), str(show(problem))]
        try:
            seen.append(count_solutions(problem))
        except StateSearchError as error:
            seen.append(str(error))
    report = examine(problem, 100, 0, default_registry())
    return [*seen, report.heading[0], report.outcomes]


@pytest.mark.parametrize("name", MEMBERS)
def test_a_member_of_a_class_means_what_its_keyword_does(name, patient):
    keywords = keywords_with(SAMPLES[name])
    assert name in keywords
    expected = behaviour(make_problem(**keywords))
    assert behaviour(as_class(keywords)) == expected
    others = {k: v for k, v in keywords.items() if k != name}
    assert behaviour(make_problem(**keywords_with(others))) != expected  # so the member counts


def test_a_class_with_a_key_and_an_inadmissible_heuristic_claims_no_proof(patient):
    keywords = keywords_with(SAMPLES["key"], SAMPLES["admissible"], {"heuristic": lambda n: n % 6})
    assert behaviour(as_class(keywords)) == behaviour(make_problem(**keywords))
    found = solve(as_class(keywords), "astar")
    assert (found.cost, found.optimal) == (1, False)  # by a step back
    assert solve(as_class(keywords), "bfs").optimal


def test_make_problem_has_a_keyword_for_each_row_with_its_default():
    parameters = inspect.signature(make_problem).parameters
    assert set(parameters) == set(MEMBERS)
    for name in MEMBERS.keys() - {"start", "goal"}:
        assert parameters[name].default == MEMBERS[name].default


def test_the_table_names_only_checks_and_members_that_exist():
    claims = {claim for row in MEMBERS.values() for claim in row.tests}
    assert claims == {claim for stage in STAGES for claim in stage}
    parts = {row.part or name for name, row in MEMBERS.items()} | {ANY_CHANGE}
    assert {n for row in MEMBERS.values() for n in (*row.dropped_by, *row.qualifies)} <= parts


@pytest.mark.parametrize(
    "own",
    [
        {"key": "C major"},
        {"admissible": "yes"},
        {"admissible": lambda: False},
        {"steps": 10},
        {"steps": lambda: 3},
        {"bound": 2.5},
        {"bound": True},
        {"goal": 4},
        {"goals": {(1, 2)}},
        {"picture": "ring.png"},
        {"kernel": [[0, 1], [1, 0]]},
        {"moves": ["up", "down"]},
        {"starts": [7]},
    ],
    ids=lambda own: next(iter(own)),
)
def test_a_member_of_the_wrong_kind_is_the_authors_own(own, patient):
    keywords = RING | {"heuristic": to_nine}
    assert behaviour(as_class(keywords | own)) == behaviour(make_problem(**keywords))


def test_a_bound_counts_only_if_the_start_is_an_int():
    words = as_class({"start": "a", "successors": lambda word: [], "bound": 5})
    assert Abilities(words).bound is None
    with pytest.raises(InvalidProblemError, match="states must be ints"):
        make_problem(start="a", successors=list, bound=5)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"cost": {(0, 1): 2}}, "cost of Ring must be a function"),
        ({"heuristic": 3}, "heuristic of Ring must be a function"),
        ({"undirected": lambda: False}, r"not a method \(use @property\)"),
    ],
)
def test_a_wrong_kind_that_would_change_the_search_is_an_error(wrong, words):
    with pytest.raises(InvalidProblemError, match=words):
        solve(as_class(RING | wrong))


@pytest.mark.parametrize("test", ["isgoal", "goal_test", "is_solved"])
def test_a_goal_beside_a_misspelt_test_is_not_taken_for_a_state(test):
    jugs = as_class(
        {"start": (0, 0), "successors": lambda _: [], "goal": (4, 0), test: lambda _: True}
    )
    with pytest.raises(InvalidProblemError, match="lacks is_goal"):
        solve(jugs)


@pytest.mark.parametrize("name", [n for n in MEMBERS if n not in ("start", "goal")])
def test_a_keyword_of_the_wrong_kind_is_refused_by_name(name):
    wrong = len if MEMBERS[name].kind.words == "True or False" else 2.5
    with pytest.raises(InvalidProblemError, match=f"{name} of make_problem must be"):
        make_problem(**keywords_with({name: wrong}))


def test_a_goal_of_another_type_than_the_start_is_not_taken_for_a_state():
    with pytest.raises(InvalidProblemError, match="lacks is_goal"):
        solve(as_class({"start": (0, 0), "successors": lambda _: [], "goal": 4}))


def test_helpers_with_names_like_is_goal_do_not_hide_a_goal():
    helpers = {"is_legal": lambda n: True, "set_goal": lambda n: None}
    assert solve(as_class({"start": 0, "successors": around, "goal": 9} | helpers)).cost == 3


@pytest.mark.parametrize("no", [0, None])
def test_any_false_keyword_makes_a_heuristic_inadmissible(no):
    assert not solve(make_problem(**RING, heuristic=lambda n: 50 * (n > 9), admissible=no)).optimal


def test_a_problem_that_refers_to_itself_can_be_sent_to_a_worker():
    ring = make_problem(**RING, heuristic=lambda n: int(not ring.is_goal(n)))
    for problem in ring, replace(load_problem("pancake", "3 1 4 2 5"), heuristic=lambda _: 0):
        assert solve(pickle.loads(pickle_by_value(problem))).cost == solve(problem).cost


def test_a_made_problem_is_frozen_and_can_be_copied():
    problem = make_problem(start=0, goal=9, successors=around, heuristic=to_nine)
    with pytest.raises(AttributeError, match=r"replace\(problem, heuristic=\.\.\.\)"):
        problem.heuristic = None
    with pytest.raises(AttributeError, match="frozen"):
        del problem.heuristic
    assert (problem.heuristic, problem.successors) == (to_nine, around)
    assert solve(pickle.loads(pickle.dumps(problem))).cost == solve(deepcopy(problem)).cost == 3


@pytest.mark.parametrize("engine", ["auto", "iddfs", "bfs:ignore-costs=true"])
def test_a_class_is_read_once_for_a_search(engine):
    reads = []

    class Counting:
        start, successors, is_goal = 0, staticmethod(around), staticmethod(RING["is_goal"])
        undirected, goals = True, staticmethod(lambda: [9])
        heuristic = property(lambda self: reads.append(1))

    assert solve(Counting(), engine).cost == 3
    assert reads == [1]


def test_a_class_that_passes_on_the_members_of_a_made_problem_is_that_problem():
    class Wrapper:
        def __getattr__(self, name):
            return getattr(inner, name)

    inner = make_problem(starts=[0, 8], goal=9, successors=around)
    assert solve(Wrapper()).cost == 1
    inner = make_problem(start=0, goal=2, moves=lambda n: [(n + 1, 3, "up")])
    assert (solve(Wrapper()).cost, solve(Wrapper()).actions) == (6, ("up", "up"))
    inner = make_problem(start=0, successors=around)
    with pytest.raises(InvalidProblemError, match="lacks is_goal"):
        solve(Wrapper())


def test_a_new_goal_does_not_make_a_heuristic_that_is_kept_admissible():
    too_high = make_problem(
        **RING, heuristic=lambda n: 9, heuristic_to_start=lambda n: 9, admissible=False
    )
    assert Abilities(replace(too_high, goal=3)).admissible is False
    assert Abilities(replace(too_high, goal=3, heuristic=to_nine)).admissible is True


def test_costs_are_not_remembered_from_one_search_to_the_next():
    class Direct(Engine):
        def search(self, run):
            return Solution(cost=run.abilities.cost(0, 1), length=1)

    tolls = {1: 5}
    road = make_problem(start=0, goal=1, moves=lambda _: tolls)
    assert solve(road, Direct(), path=False).cost == road.cost(0, 1) == 5
    tolls[1] = 7
    assert solve(road, Direct(), path=False).cost == road.cost(0, 1) == 7


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"bound": 11}, "the bound is 11, but 11 is a state"),
        (
            {"steps": Steps(moves=lambda n: [(n, 1, "wait")], split=lambda _: ["wait"], join=str)},
            "the steps of the move '-> 1' lead to 0",
        ),
        (
            {
                "steps": Steps(
                    moves=lambda n: [(m, 2, f"-> {m}") for m in around(n)],
                    split=lambda text: [text],
                    join=str,
                )
            },
            "the steps of the move '-> 1' cost 2",
        ),
    ],
)
def test_check_finds_a_false_bound_and_false_steps(members, words):
    assert words in str(examine(make_problem(**RING, **members), 100, 0, default_registry()))
