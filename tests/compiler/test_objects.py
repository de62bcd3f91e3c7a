"""Whole searches whose answers depend on which objects are one, or on what a state points to."""

from collections import namedtuple
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum, StrEnum
from fractions import Fraction
from functools import cached_property

import attrs
import numpy as np
import pytest

from statesearch import (
    Limits,
    UnsupportedProblemError,
    distances,
    make_problem,
    solve,
    why_not_compiled,
)
from statesearch.backends import switch
from statesearch.compiler.errors import NotCompiledError
from statesearch.compiler.machine import Failure
from statesearch.compiler.state_table import form_of
from tests.compiler.differential import CompiledRule
from tests.compiler.searching import listening

LONG = 100  # moves, which is more than the rules are tried on while compiling


@pytest.fixture(autouse=True)
def _compile_at_once(monkeypatch):
    monkeypatch.setattr(switch, "_EXPANSIONS_IN_PYTHON", 0)


@dataclass(frozen=True)
class Item:
    name: str


@dataclass(unsafe_hash=True)
class Robot:
    place: int


class Never:
    def __eq__(self, other):
        return False

    def __hash__(self):
        return 0


def solved(problem):
    """Return the cost and the backend of a search that may go back, and raises no alarm."""
    with listening() as notices:
        result = solve(problem, "bfs", limits=Limits(expansions=10**6))
    assert not [notice for notice in notices if "differs" in str(notice)]
    return result.cost, result.stats.backend


@pytest.mark.parametrize(
    ("prize", "backend"),
    [(Item("key"), "native"), ([1], "native"), (("key", 1), "python"), (10**30, "python")],
)
def test_a_state_holds_the_very_object_of_the_world(prize, backend):
    problem = make_problem(
        start=(0, None),
        successors=lambda state: [(state[0] + 1, prize if state[0] == LONG else state[1])],
        is_goal=lambda state: state[0] == LONG + 9 or (state[0] > LONG + 2 and state[1] is prize),
        key=lambda state: state[0],
    )
    assert solved(problem) == (LONG + 3, backend)


def test_an_equal_object_is_not_the_one_of_the_world():
    prize = Item("key")
    problem = make_problem(
        start=(0, None),
        successors=lambda state: [(state[0] + 1, prize if state[0] == LONG else Item("key"))],
        is_goal=lambda state: state[0] == LONG + 9 or (state[0] > LONG - 5 and state[1] is prize),
    )
    assert solved(problem) == (LONG + 1, "native")


def test_a_path_tells_objects_of_the_world_from_their_equals():
    items = [Item("key") for _ in range(20)]
    problem = make_problem(
        start=(0, Item("key")),
        successors=lambda s: [(s[0] + 1, Item("key") if s[0] % 2 else items[s[0] // 2])],
        is_goal=lambda state: state[0] == 40,
    )
    held = [id(item) for _, item in solve(problem, backend="native").path]
    assert held[1::2] == list(map(id, items))
    assert set(held[::2]).isdisjoint(held[1::2])


@pytest.mark.parametrize("is_alias", [False, True])
@pytest.mark.parametrize("kind", [list, set, dict, Robot])
def test_deepcopy_keeps_an_alias_that_a_late_move_made(kind, is_alias):
    def successors(state):
        steps, one, other = deepcopy(state)
        if steps == LONG and is_alias:
            other = one
        if steps == LONG + 2:
            if kind is Robot:
                one.place = 0
            else:
                one.clear()
        return [(steps + 1, one, other)]

    full, empty = (Robot(1), Robot(0)) if kind is Robot else (kind({1: 1}), kind())
    problem = make_problem(
        start=(0, full, deepcopy(full)),
        successors=successors,
        is_goal=lambda state: state[0] == LONG + 9 or state[2] == empty,
        key=None if kind is Robot else lambda state: state[0],
    )
    assert solved(problem) == ((LONG + 3, "python") if is_alias else (LONG + 9, "native"))


def test_a_container_finds_an_object_that_equals_nothing():
    def successors(state):
        one = Never()
        return [(state[0] + 1, one, [one] if state[0] == LONG else [])]

    problem = make_problem(
        start=(0, None, []),
        successors=successors,
        is_goal=lambda state: state[0] == LONG + 9 or state[1] in state[2],
        key=lambda state: state[0],
    )
    assert solved(problem)[0] == LONG + 1


def test_a_successor_that_is_changed_afterwards_is_left_to_python():
    def successors(state):
        yield (row := [state[0] + 1])
        row.append(0)

    problem = make_problem(start=[0], successors=successors, goal=[5], key=tuple)
    assert "it changes its state" in why_not_compiled(problem)


class Counter:
    def __init__(self, n, parent=None):
        self.n, self.parent = n, parent


def counting(successors, **changes):
    members = {"key": lambda state: state.n, "is_goal": lambda state: state.n == 50}
    return make_problem(start=Counter(0), successors=successors, **members | changes)


def test_with_a_key_a_state_needs_no_equality():
    result = solve(counting(lambda s: [Counter(s.n + 1), Counter(s.n + 2)]), backend="native")
    assert [state.n for state in result.path] == list(range(0, 51, 2))


def test_a_new_object_without_equality_is_no_key():
    assert why_not_compiled(counting(lambda s: [Counter(s.n + 1)], key=lambda s: (s.n, s)))


def test_a_state_without_equality_is_not_written_with_all_its_parents():
    assert why_not_compiled(counting(lambda s: [Counter(s.n + 1, Counter(s.n, s.parent))]))


def test_a_cached_property_is_not_run_before_a_rule_reads_it():
    class Rules:
        start, runs = 0, 0

        @cached_property
        def step(self):
            self.runs += 1
            return 1

        def successors(self, state):
            return [state + (self.step if state >= 100 else 1)]

        def is_goal(self, state):
            return state == 200

    rules = Rules()
    assert (why_not_compiled(rules), rules.runs) == (None, 0)
    assert (solve(rules, backend="native").cost, rules.runs) == (200, 1)


def test_a_cached_property_may_give_what_the_rules_call():
    class Rules:
        start, goal = 0, 90

        @cached_property
        def steps(self):
            return [lambda n: n + 1, lambda n: n + 2]

        def successors(self, state):
            return [step(state) for step in self.steps]

    assert solve(Rules(), backend="native").cost == 45


Fork = namedtuple("Fork", "left right")


@dataclass(frozen=True)
class Branch:
    left: object
    right: object

    def __hash__(self):
        return 0


@pytest.mark.parametrize("join", [lambda a, b: (a, b), lambda a, b: [a, b], Fork, Branch])
def test_a_state_points_into_a_shared_structure(join):
    """Written out as a tree, it would have 2**40 leaves."""
    tree = "leaf"
    for _ in range(40):
        tree = join(tree, tree)
    found = CompiledRule(lambda _: tree, [0], has_key=join is not Branch)(0)
    is_same = found is tree  # so that a failure does not print it
    assert is_same


@pytest.mark.parametrize("kind", [list, tuple, set, frozenset, dict.fromkeys, str])
def test_a_state_points_to_an_object_that_is_larger_than_any_state(kind):
    large = kind(range(70_000)) if kind is not str else "x" * 70_000
    assert CompiledRule(lambda _: large, [0])(0) is large


def test_a_new_shared_structure_is_not_written_out_as_a_tree():
    def doubled(tree):
        for _ in range(40):
            tree = (tree, tree)
        return tree

    with pytest.raises((Failure, NotCompiledError)):
        CompiledRule(doubled, ["leaf"])("leaf")


class Floor(IntEnum):
    FIRST = 1


class Side(StrEnum):
    LEFT = "left"


class Name(str):
    __slots__ = ()

    def __str__(self):
        return "another"


class Cells(frozenset):
    pass


class Row(tuple):
    __slots__ = ()


class One:
    def __eq__(self, other):
        return other == 1

    def __hash__(self):
        return hash(1)


ONES = [True, 1.0, 1 + 0j, Floor.FIRST, np.int8(1), np.float32(1), Fraction(1), Decimal(1)]
EQUALS = [(one, "left", frozenset([2]), b"b") for one in ONES]
EQUALS += [(1, side, frozenset([2.0]), b"b") for side in (Side.LEFT, Name("left"), np.str_("left"))]
EQUALS += [(1, "left", Cells([2]), np.bytes_(b"b")), Row(EQUALS[0])]


def test_native_distances_find_what_a_dict_finds():
    problem = make_problem(
        start=(0, "left", frozenset([2]), b"b"),
        successors=lambda state: [(state[0] + 1, *state[1:])] if state[0] < 5 else [],
    )
    found = distances(problem, backend="native")
    assert [found.get(state) for state in (*EQUALS, (One(), *EQUALS[0][1:]))] == [1] * 14
    others = (Fraction(1, 3), Decimal("1.5"), float("nan"), 2.0**70, object(), Never(), Side.LEFT)
    assert [found.get((other, *EQUALS[0][1:])) for other in others] == [None] * 7


def test_equal_states_have_one_form_in_a_table():
    assert len({form_of(state, lambda _: None) for state in EQUALS}) == 1


def test_distances_can_give_back_every_state_however_deep():
    def successors(state):  # with no branch, so that the audit sees none of the deepest
        return [((state[0] + 1) % 110, (state, None)[state[0] // 109])]

    problem = make_problem(start=(0, None), successors=successors)
    found = distances(problem, limits=Limits(expansions=1000))
    assert [state[0] for state in found] == list(range(110))


def test_a_long_chain_of_large_parents_is_left_to_python():
    @dataclass(frozen=True)
    class Node:
        parent: object = field(compare=False)
        board: tuple

    def successors(node):
        return [Node(node, (*node.board[1:], 1))]

    def chain(moves):
        start = Node(None, (0,) * 50)
        return make_problem(start=start, successors=successors, is_goal=lambda n: n.board[-moves])

    assert solve(chain(15), backend="native").cost == 15
    with pytest.raises(UnsupportedProblemError, match="cannot be held natively"):
        solve(chain(50), backend="native")


@attrs.frozen
class Holder:
    held: object


class Ticket:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number is not None and self.number == other.number


def test_a_field_may_differ_from_itself():
    tickets = [Ticket(1)] * LONG + [Ticket(None)]

    def successors(n):
        return [n + 1] if Holder(tickets[n]) == Holder(tickets[n]) else []

    with listening() as notices:
        found = distances(make_problem(start=0, successors=successors), backend="native")
    assert (len(found), notices) == (LONG + 1, [])


@pytest.mark.parametrize("holder", [Holder, lambda held: held])
def test_an_array_is_not_simply_equal_to_itself(holder):
    parts = [0] * LONG + [np.zeros(2)]

    def successors(n):
        return [n + 1] if holder(parts[n]) == holder(parts[n]) else []

    with listening() as notices, pytest.raises(ValueError, match="ambiguous"):
        distances(make_problem(start=0, successors=successors), backend="native")
    assert not notices


class Cell:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return hash(self.n)

    def __eq__(self, other):
        return self is other or self.n == other.n


@pytest.mark.parametrize("whole", [tuple, frozenset])
def test_equality_may_take_a_short_cut_by_identity(whole):
    def successors(cells):
        return [whole([Cell((cell.n + step) % LONG)]) for cell in cells for step in (1, -1)]

    problem = make_problem(start=whole([Cell(0)]), successors=successors)
    with listening() as notices:
        found = distances(problem, backend="native")
    assert (len(found), found[whole([Cell(60)])], notices) == (LONG, 40, [])
