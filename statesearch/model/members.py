"""The table of a problem's members. To add an ability, add a row.

Reading a class, `make_problem`, `replace`, `check` and the manual's reference page all go by it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from statesearch.model.steps import Steps
from statesearch.problem import Cost, Problem, S

if TYPE_CHECKING:
    from statesearch.kernels.kernel import Kernel
    from statesearch.result import Result
    from statesearch.shape import Shape


class Kind(NamedTuple):
    """What a member's value must be."""

    words: str
    accepts: Callable[[Any], bool]


STATE = Kind("a state", lambda _: True)
STATES = Kind("a collection of states", lambda v: callable(v) or isinstance(v, Iterable))
FUNCTION = Kind("a function", callable)
FLAG = Kind("True or False", lambda v: not callable(v))
BOOL = Kind("True or False", lambda v: type(v).__name__ in ("bool", "bool_"))  # NumPy's too
INT = Kind("an int", lambda v: type(v) is int)
NAMES = Kind("a list of names", lambda v: isinstance(v, Iterable))
STEPS = Kind("a statesearch.Steps", lambda v: isinstance(v, Steps))

ANY_CHANGE = "any change"


class Member(NamedTuple):
    """One row. Members with the same `part` are alternative ways to give that part of a problem.

    `tests` are the claims that `check` tests if the member is there. `replace` drops the member
    when it changes one of the parts or members in `dropped_by`, or drops all that it `qualifies`.
    On a class, a value of the wrong kind is the author's own, unless the name `is_reserved`.
    """

    kind: Kind
    promise: str
    tests: tuple[str, ...] = ()
    dropped_by: tuple[str, ...] = ()
    qualifies: tuple[str, ...] = ()
    default: object = None
    part: str = ""
    is_reserved: bool = False


_row: Callable[..., Any] = Member  # so that type checkers go by the annotations below
_GOAL_TESTS = ("is_goal is repeatable", "exact engines agree")
_NAMES_TEST = "move names are distinct and readable"


class Members(Generic[S]):
    """The rows, each with the type that its member has once a problem has been read."""

    start: S = _row(STATE, "The state to search from.", part="start")
    starts: tuple[S, ...] = _row(
        STATES, "Several states. A path begins at whichever is best.", part="start"
    )
    successors: Callable[[S], Iterable[S]] = _row(
        FUNCTION,
        "`successors(state)` gives the states that are one move away, the same each time.",
        tests=("successors is repeatable",),
        part="moves",
        is_reserved=True,
    )
    moves: Callable[[S], Any] | None = _row(
        FUNCTION,
        "`moves(state)` gives tuples of `(successor, cost)` or `(successor, cost, action)`, or"
        " returns a dict `{successor: cost}`. Of several moves to one successor, the cheapest"
        " counts. An action is any value.",
        tests=("moves is repeatable", _NAMES_TEST),
        part="moves",
    )
    is_goal: Callable[[S], bool] = _row(
        FUNCTION,
        "`is_goal(state)` says whether the search may end there.",
        tests=_GOAL_TESTS,
        part="goal",
        is_reserved=True,
    )
    goal: S | None = _row(STATE, "The one goal state.", part="goal")
    cost: Callable[[S, S], Cost] | None = _row(
        FUNCTION,
        "`cost(state, successor)` is the cost of the cheapest move between them, finite and at"
        " least 0. Without it or `moves`, every move costs 1. It cannot go with `moves`.",
        tests=("costs are valid",),
        dropped_by=("moves",),
        is_reserved=True,
    )
    key: Callable[[S], Hashable] | None = _row(
        FUNCTION,
        "States with an equal `key(state)` [have the same future](#keys), and are one state to"
        " the search.",
        tests=("states with equal keys have the same future",),
        dropped_by=("goal", "moves", "cost"),
    )
    heuristic: Callable[[S], Cost] | None = _row(
        FUNCTION,
        "`heuristic(state)` estimates the cost to a goal. It is *admissible*: it never exceeds"
        " the true cost. `inf` marks a dead end.",
        tests=("heuristic gives numbers", "heuristic is admissible"),
        dropped_by=("goal", "moves", "cost"),
        is_reserved=True,
    )
    heuristic_to_start: Callable[[S], Cost] | None = _row(
        FUNCTION,
        "`heuristic_to_start(state)` is an admissible estimate of the cost from the start. Both"
        " heuristics must then be *consistent*: no move lowers `heuristic`, or raises this one, by"
        " more than the move costs.",
        tests=("heuristic_to_start is admissible", "the heuristics are consistent"),
        dropped_by=("start", "moves", "cost", "key", "heuristic"),
        is_reserved=True,
    )
    admissible: bool = _row(
        BOOL,
        "`False` if the heuristics may be too high. They then guide the search but"
        " [prove nothing](engines.md#heuristics-that-are-too-high).",
        dropped_by=("heuristic",),
        qualifies=("heuristic", "heuristic_to_start"),
        default=True,
    )
    goals: Callable[[], Iterable[S]] | None = _row(
        STATES,
        "All the goal states, or a function that gives them. Only the function may go with"
        " `is_goal`, and it then gives exactly the states that `is_goal` accepts.",
        tests=(*_GOAL_TESTS, "goals agrees with is_goal"),
        part="goal",
    )
    predecessors: Callable[[S], Iterable[S]] | None = _row(
        FUNCTION,
        "`predecessors(state)` gives exactly the states that have `state` among their successors.",
        tests=("predecessors is the converse of successors",),
        dropped_by=("moves", "key"),
        is_reserved=True,
    )
    move_name: Callable[[S, S], str] | None = _row(
        FUNCTION,
        "`move_name(state, successor)` is one line of text, different for each move from a state,"
        " and never just a number or `?`. Without it, a move goes by its action or as `-> STATE`.",
        tests=(_NAMES_TEST,),
        dropped_by=("moves",),
    )
    describe_move: Callable[[S, S], str] | None = _row(
        FUNCTION,
        "`describe_move(state, successor)` gives the [move in words](#moves-in-words).",
        tests=("describe_move gives text",),
        dropped_by=("moves", "steps"),
        qualifies=("steps",),
    )
    steps: Steps | None = _row(
        STEPS,
        "The [single steps](#long-moves-and-single-steps) that the moves are made of.",
        tests=("each move is made of its steps",),
        dropped_by=("moves", "cost"),
    )
    picture: Callable[[S], Iterable[Shape]] | None = _row(
        FUNCTION,
        "`picture(state)` gives the [shapes](#pictures) of the pieces. Without it, a state is"
        " shown by its `str`.",
        tests=("picture gives shapes with distinct keys",),
    )
    backdrop: Callable[[], Iterable[Shape]] | None = _row(
        FUNCTION, "`backdrop()` gives the shapes that never move.", tests=("backdrop gives shapes",)
    )
    starting_at: Callable[[S], Problem[S]] | None = _row(
        FUNCTION,
        "`starting_at(state)` returns the same problem from another start, for a game's hints.",
        tests=("starting_at changes only the start",),
        dropped_by=(ANY_CHANGE,),
    )
    advice: Callable[[Result[S]], str | None] | None = _row(
        FUNCTION,
        "`advice(result)` is one line to tell the user about this result, or `None`.",
        dropped_by=(ANY_CHANGE,),
    )
    kernel: Callable[[], Kernel[S] | None] | None = _row(
        FUNCTION,
        "`kernel()` returns the same rules as a [`Kernel`](#kernels), or `None` if this instance"
        " has none.",
        tests=("the kernel agrees with the Python rules",),
        dropped_by=("moves", "cost", "key", "predecessors"),
    )
    undirected: bool = _row(
        FLAG,
        "`True` if every move can be undone at the same cost.",
        tests=("undirected: every move can be undone",),
        dropped_by=("moves", "cost"),
        default=False,
        is_reserved=True,
    )
    solvable: bool | None = _row(
        FLAG,
        "`True` or `False`, if the problem has a proof either way.",
        tests=("solvable is true to the rules",),
        dropped_by=("start", "goal", "moves"),
        is_reserved=True,
    )
    bound: int | None = _row(
        INT,
        "Every state is an int from 0 to `bound - 1`.",
        tests=("every state is below the bound",),
        dropped_by=("start", "moves"),
    )
    preferred_engines: Sequence[str] = _row(
        NAMES,
        "The engines for `auto` to try before its [usual order](engines.md#choosing-an-engine).",
        dropped_by=(ANY_CHANGE,),
        default=(),
    )


MEMBERS = {name: row for name, row in vars(Members).items() if isinstance(row, Member)}
