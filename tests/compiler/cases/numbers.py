"""Integers, bools, floats and complex numbers."""

import math

from tests.compiler.cases import ALL, on

SIGNS = [(7, 2), (-7, 2), (7, -2), (-7, -2), (0, 5), (6, -3), (1, 0)]
WIDE = [s * 2**n + d for n in (25, 31, 53, 60, 61, 62, 63, 64) for s in (1, -1) for d in (-1, 0)]
ONES = [1, True, 1.0, 1 + 0j, 0, False, 0.0, -0.0, 0j]


@on(*SIGNS)
def floor_division(state):
    a, b = state
    return a // b, a % b, divmod(a, b)


@on(7, -7, -1, 0, -8, *WIDE)
def division_by_constants(state):
    return state // 4, state % 4, state // -4, state % -4, state // 1, state // -1


@on(*SIGNS, (0, -1), (2**53 + 1, 3), (2**60 + 127, 2**53 + 1))
def true_division(state):
    a, b = state
    return a / b


@on((7.5, 2), (-7.5, 2), (1.0, 0.1), (0.0, -1), (6.0, -3), (1.0, 0.0))
def float_division(state):
    a, b = state
    return a // b, a % b


@on(*WIDE)
def addition_overflows(state):
    return state + 1, state - 1, state + state


@on(3, *WIDE)
def multiplication_overflows(state):
    return state * state, state * -1, state * 3


@on(5, *WIDE)
def overflow_that_comes_back(state):
    return state * 2**40 // 2**41, state * state % 1000


@on(*WIDE)
def negation_overflows(state):
    return -state, abs(state), ~state


@on((1, 0), (1, 61), (1, 62), (1, 63), (1, 64), (-1, 63), (3, 61), (0, 99), (1, -1))
def left_shift(state):
    a, b = state
    return a << b


@on((-1, 1), (-5, 1), (5, 64), (-5, 64), (5, 200), (2**64, 3), (1, -1))
def right_shift(state):
    a, b = state
    return a >> b


@on(*SIGNS, (2**64 + 1, -1), (True, True), (True, 1), (False, True))
def bitwise(state):
    a, b = state
    return a & b, a | b, a ^ b


@on(0, -1, 255, -256, True, *WIDE)
def bit_counts(state):
    return state.bit_length(), state.bit_count(), bin(state).count("1")


@on((2, 3), (0, 0), (-2, 3), (2, -1), (0, -1), (2, 64), (-8, 0.5), (True, True))
def powers(state):
    a, b = state
    return a**b


@on((3, 4, 5), (3, -1, 7), (3, 2, -5), (2**40, 5, 2**61 - 1), (2, 0, 1), (2, 2, 0))
def modular_power(state):
    return pow(*state)


@on(*ONES)
def identities_change_bools(state):
    return state + 0, state * 1, state - 0, +state, abs(state), state**1


@on(3, -3.0, True, "a", (1,), 1j, math.inf, None, handed_over=[6])
def times_zero(state):
    return state * 0


@on((True, True), (True, False), (False, 2))
def bools_count(state):
    a, b = state
    return a + b, -a, sum(state), "xy"[a], (5, 6)[a], "z" * a, a // True


@on(*ONES, 2, "1", None)
def ones_are_equal(state):
    return state == 1, state != 0, state in (1, 5), state is True, state is False


@on(*ONES)
def ones_hash_alike(state):
    return state in {1, 7}, {1: "a", 0j: "b"}[state], (state, 0) in {(1, 0)}


@on((2**53 + 1, 2.0**53), (2**53, 2.0**53), (1, math.inf), (0, -0.0))
def int_against_float(state):
    a, b = state
    return a == b, a < b, a > b, a in {b}


@on((1, 1.0), (1.0, 1), (True, 1), (0.0, -0.0), (-0.0, 0))
def min_keeps_the_first(state):
    return min(state), max(state), min(*state), max(*state), tuple(sorted(state))


@on(0.0, -0.0, 0)
def signed_zero(state):
    return -state, state + 0.0, 0 - state, state * -1, math.copysign(1, state), bool(state)


@on(math.inf, 1.0, handed_over=[0])
def nan_comparisons(state):
    x = state - state
    return x == x, x != x, x < 1, not x >= 1, bool(x), min(x, 1), min(1, x)


@on(math.inf, 1.0, handed_over=[0])
def nan_in_containers(state):
    x = state - state
    return x in [x], (x,) == (x,), len({x, x})


@on(0.5, 1.5, 2.5, -0.5, -1.7, 2.675, 1e19, 7, True, math.inf)
def rounding(state):
    return round(state), int(state), math.floor(state), math.ceil(state)


@on(2.675, 0.125, 25, 35, -0.001)
def rounding_to_digits(state):
    return round(state, 2), round(state, -1)


@on((0.1,) * 10, (1e16, 1.0, -1e16), (), (-0.0,), (1, 0.5, True))
def float_sum(state):
    return sum(state)


@on(2.0, 1e200)
def float_overflow(state):
    return state * state, state**2


@on((0.1, 10.0, -1.0), (1 / 3, 3.0, -1.0))
def multiply_then_add_rounds_twice(state):
    a, b, c = state
    return a * b + c


@on(0, 2, 16, 2**52 + 1, 2**62 - 1, -1)
def roots(state):
    return math.sqrt(state), math.isqrt(state), state**0.5


@on((12, 18), (0, 0), (5, 2), (70, 35), (-4, 6))
def integer_math(state):
    a, b = state
    return math.gcd(a, b), math.lcm(a, b), math.comb(a, b), math.prod(state)


@on((3, 4), (0.1, 0.2), (1e200, 1e200), (0, 0))
def distances(state):
    return math.hypot(*state), math.dist(state, (1, 1)), abs(complex(*state))


@on(1 + 0j, 1j, -1j, -1 + 0j, 0j, 2 - 3j, 0.5j)
def complex_turns(state):
    return state * 1j, state * -1j, -state, state.conjugate(), state / 1j


@on(2 + 3j, -1j, 3, True, 1.5)
def complex_parts(state):
    return state.real, state.imag


@on(2**25 - 1 + 0j, -(2**25) * 1j, 2**13 + 2**13 * 1j)
def complex_grows(state):
    return state + 1, state - 1j, state * state


@on((1j, 2j), (1 + 0j, 1), (1, 2))
def complex_has_no_order(state):
    a, b = state
    return a < b


@on(0, 5, 2**62)
def infinite_cost(state):
    return min(math.inf, state), state < float("inf"), state + math.inf


@on(*ONES)
def kinds_of_number(state):
    return isinstance(state, int), isinstance(state, bool), type(state) is int


@on(-1, 2**61 - 1, 1.5, (1, 2))
def hashes(state):
    return hash(state)


@on(5, 1000, handed_over=ALL)
def identity_of_ints(state):
    return state + 1 - 1 is state
