"""Corners of the language and of the built-ins' signatures, where a part is easily overlooked."""

import bisect
import cmath
import functools
import heapq
import math
import operator
import sys
import types
from collections import Counter, defaultdict, namedtuple
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum

import attrs

from tests.compiler.cases import ALL, on

Point = namedtuple("Point", "x y")
Colour = Enum("Colour", "RED GREEN")
FIRST_TWO = slice(0, 2)
HUGE = 10**5000


@dataclass(frozen=True)
class Box:
    content: object


@dataclass(frozen=True)
class Shy:
    x: int

    def __repr__(self):
        return f"Shy({1 // self.x})"


# Text that is never read.


@on(1, "a", None, 1.5, 2**70, (1, "a"), Point(1, "b"), Box((Point(1, 2),)), Colour.RED, [{1: {2}}])
def unread_text_of_plain_values(state):
    f"{state} {state!r}", str(state), repr(state), "{} {a}".format(state, a=state)
    return 1


@on(0, 1, 2, 3)
def unread_text_that_raises(state):
    str([Shy(0), (Box(Shy(0)),), {1: Shy(0)}, [HUGE]][state])
    return 1


@on(1, "a", 1.5)
def unread_text_with_a_specification(state):
    f"{state:d}"
    return 1


@on(1, "a")
def unread_template_with_a_specification(state):
    "{:d}".format(state)
    return 1


@on(1, "a")
def unread_template_with_an_index(state):
    "{0[0]}".format(state)
    return 1


@on(1)
def unread_template_without_its_argument(state):
    "{} {}".format(state)
    return 1


@on(b"a", b"\xff")
def unread_decoding(state):
    str(state, "ascii")
    return 1


@attrs.frozen
class Masked:
    x: int = attrs.field(repr=lambda x: str(1 // x))


@on(Masked(0))
def unread_text_of_a_field_with_its_own_repr(state):
    repr(state)
    return 1


@dataclass(frozen=True)
class Shown:
    content: object

    def __str__(self):
        return f"<{self.content!r}>"

    def __repr__(self):
        return f"Shown{self}"


@dataclass(frozen=True)
class Untrue:
    x: object

    def __str__(self):
        return self.x


@dataclass(frozen=True)
class Loud:
    def __repr__(self):
        print(end="")
        return "Loud"


class Heading(Enum):
    UP, DOWN = 1, 2

    def __str__(self):
        return self.name.lower()


@on(1)
def text_of_an_enum_by_its_own_method(state):
    return [f"{heading} {heading!s} {state}" for heading in Heading]


class Bare:
    pass


@on(Shy(1), Shown(Point(1, 2)), (Shown(Shy(1)),), Untrue("a"), Box(Untrue(1)), Shown(Shy(0)))
def unread_text_by_methods(state):
    f"{state} {state!r} {Bare()}"
    return 1


@on(Untrue(1), Shy(0), handed_over=[0])
def unread_text_by_a_method_that_fails(state):
    f"{state}"
    return 1


@on(1, Loud(), handed_over=[1])
def unread_text_by_a_method_with_a_side_effect(state):
    f"{state}"
    return 1


@dataclass(frozen=True)
class Hiding:
    secret: object = field(repr=False)


@on(Hiding(Shy(0)), Box(Hiding(Shy(0))), Box(Shy(0)), handed_over=[2])
def unread_text_leaves_out_hidden_fields(state):
    try:
        repr(state)
    except ZeroDivisionError:
        return 0
    return 1


@on(1, -(2**61), 1.5, math.inf, True, "a", None, 10**400, Colour.RED)
def unread_text_with_a_specification_for_numbers(state):
    f"{state:+.1f}", "{:>8,}".format(state)
    return 1


@on(65, -1, 2**40)
def unread_character(state):
    f"{state:c}"
    return 1


@on(1, "a", (1, "b"))
def templates(state):
    return (
        "{{{}}} {!r:>9} {a!s}{}".format(state, state, 2, a=state),
        "{1}{0}{1}{00}".format(state, 2),
        "{!s:{}}".format(state, 9),
    )


@on(0, 1, 2, 3)
def templates_that_are_wrong(state):
    if state == 0:
        return "{} {0}".format(state)
    if state == 1:
        return "{!x}".format(state)
    return "{".format(state) if state == 2 else "{a}".format(state)


@on(1, 9)
def a_bound_method_as_a_key(state):
    prices = {"a": 5, "b": state}
    return sorted(prices, key=prices.get), heapq.nlargest(1, "ab", key="ba".index)


# Scopes.


@on(1)
def walrus_in_a_default(state):
    y = 0

    def inner():
        return (lambda a=(y := state + 1): a)()

    return inner(), y


def _with_a_cell(FIRST_TWO):
    @on(1, refused="global hides")
    def global_hides_a_cell(state):
        def inner():
            global FIRST_TWO
            return FIRST_TWO.stop

        return inner(), FIRST_TWO.stop

    return global_hides_a_cell


global_hides_a_cell = _with_a_cell(range(5))


@on(1, refused="global hides")
def global_in_a_branch_that_is_never_taken(state):
    HUGE = state

    def inner():
        if False:
            global HUGE
        return HUGE > 5

    return inner()


@on(1)
def name_bound_by_a_definition_that_is_never_reached(state):
    return FIRST_TWO is None

    async def FIRST_TWO(): ...


def _length(state):
    return len(state)


own_built_ins = on((1, 2))(types.FunctionType(_length.__code__, {"__builtins__": {"len": sum}}))


# Annotations.


@on(1)
def annotated_inner_function(state):
    def inner(x: tuple[int, ...] | None, *rest: "Box", y: Point = 1) -> list[Box]:
        return x + y

    return inner(state)


@on(0, 1)
def annotation_that_raises(state):
    if state:

        def inner(x: int[3]): ...

    return state


@on(0, 1, refused="annotation without a value")
def annotated_item(state):
    [0][1 // state]: int
    return state


# Exceptions.


class Odd(Exception):
    def __new__(cls):
        return KeyError()


@on(0, 1, 2, 3, 4, handed_over=[0, 1, 2, 3])
def exception_that_is_not_what_it_seems(state):
    try:
        if state == 0:
            raise ValueError(reason=1)
        if state == 1:
            raise UnicodeDecodeError("too few")
        if state == 2:
            raise Odd
        if state == 3:
            raise ValueError from state
        raise ValueError from None
    except (ValueError, Odd):
        return "as written"
    except Exception:
        return "another"


@on(0, 1)
def exception_raised_from_the_one_caught(state):
    try:
        try:
            return 1 // state
        except ZeroDivisionError as error:
            raise KeyError(state) from error
    except KeyError:
        return -1


@on(0, 1)
def handler_of_what_is_no_exception(state):
    try:
        return 1 // state
    except (ZeroDivisionError, int):
        return -1


@on(0, 1, handed_over=[0])
def caught_exception_is_read(state):
    try:
        return 1 // state
    except ZeroDivisionError as error:
        return len(error.args)


@on(0)
def name_of_an_exception_is_deleted(state):
    try:
        1 // state
    except ZeroDivisionError as error:
        error = 5
    return error  # noqa: F821


@on(0, handed_over=ALL)
def suppress_reads_its_classes_first(state):
    wanted = KeyError
    with suppress(wanted):
        wanted = ZeroDivisionError
        return 1 // state
    return -1


@on(None, "a", 5)
def missing_method_comes_before_its_arguments(state):
    try:
        return state.count([][0])
    except IndexError:
        return -1


@on(1, refused="GeneratorExit")
def abandoned_generator_runs_its_handler(state):
    log = []

    def items():
        try:
            yield state
        except BaseException:
            log.append(1)

    return any(items()), len(log)


@on(0, 1)
def finished_generator_may_catch_anything(state):
    def items():
        try:
            yield 1 // state
        except:
            pass

    return [item for item in items() if item]


@on("a", 1, Point(1, 2), Box(1), handed_over=[1, 2, 3])
def method_is_only_looked_for(state):
    try:
        state.upper
    except AttributeError:
        return False
    return True


# Stars and slices.


@on((1, 2))
def star_before_a_defaultdict_grows(state):
    counts = defaultdict(int)
    counts[state] = 1
    return [*counts, counts[5]]


@on((1, 2))
def star_before_a_keyword_changes_it(state):
    items, others = list(state), list(state)
    count = lambda *given, last: len(given)
    return count(0, *items, last=items.pop()), count(*others, last=others.pop())


@on((1, 2))
def partial_copies_its_star(state):
    items = list(state)
    greatest = functools.partial(max, *items)
    items.append(9)
    return greatest()


@on(1)
def list_sliced_by_a_name(state):
    return [state, 2, 3][FIRST_TWO]


# Signatures.


@on((1, 1), refused="Counter is not compiled with these arguments")
def keyword_of_a_counter_is_a_key(state):
    return list(Counter(source=state))


@on((1, 1), refused="list is not compiled with these arguments")
def keyword_that_list_lacks(state):
    return list(source=state)


@on(1, refused="add is not compiled with these arguments")
def keyword_that_an_operator_lacks(state):
    return operator.add(state, 1, name="sub")


@on(1, refused="heappop is not compiled with these arguments")
def argument_that_heappop_lacks(state):
    return heapq.heappop([state], 1)


@on(1, refused="truth is not compiled with these arguments")
def truth_of_nothing(state):
    return operator.truth()


@on(0, 1, 2, 3)
def calls_that_python_refuses(state):
    try:
        if state == 0:
            min()
        elif state == 1:
            operator.itemgetter(0)([1], default=2)
        elif state == 2:
            operator.attrgetter(1)
        else:
            functools.partial(state)
    except ValueError:
        pass
    return state


@on(1, handed_over=ALL)
def method_of_a_base_is_not_the_subclasses(state):
    return dict.copy(Counter([state]))


@on((1, 2), handed_over=ALL)
def equality_of_object_is_identity(state):
    return object.__eq__(state, (state[0], state[1])) is True


class Base:
    def __init__(self, x):
        self.x = x

    def value(self):
        return self.x


class Derived(Base):
    def value(self):
        self = Derived(self.x + 1)
        return super().value()


@on(1)
def super_reads_the_first_variable_as_it_is_now(state):
    return Derived(state).value()


WEIGHTS = {(1, 2): 3}


@on(0, 1)
def mapping_or_iterator(state):
    pairs = dict(WEIGHTS if state else zip("a", "b"))
    return pairs, dict(Counter(WEIGHTS if state else iter("aa")))


@on(1, refused="bisect_left is not compiled with these arguments")
def keyword_that_the_prelude_lacks(state):
    return bisect.bisect_left([1, 2], state, key=abs)


@on(1, refused="enum.Enum is not compiled")
def defines_an_enum(state):
    return Enum("New", "A B") is Enum("New", "A B")


# Numbers.


@on((1e16, 1, 1), (0.1, 10**17, -(10**17)), (1e16 + 0j, 1, 1), (0, 0.1, 0.2, 0.3), (True, 0.5))
def sum_with_an_inexact_start(state):
    return sum(state[1:], state[0])


@on(0, 4, -1, 2.5)
def listed_functions_of_math(state):
    return math.log1p(state), math.copysign(1, state), cmath.sqrt(state), cmath.polar(state)


@on(0)
def long_sum_in_a_branch_that_is_never_taken(state):
    return math.factorial(10**9) + pow(7, 10**12) if state else 0


if sys.version_info >= (3, 14):
    FROM_TEN = functools.partial(max, functools.Placeholder, 10)

    @on(1, refused="Placeholder")
    def placeholder_of_the_world(state):
        return FROM_TEN(state)

    @on(1, refused="Placeholder")
    def placeholder_of_the_rule(state):
        return functools.partial(lambda *given: len(given), functools.Placeholder, 10)(state)
