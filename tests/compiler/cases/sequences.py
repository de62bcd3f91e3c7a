"""Tuples, lists, ranges and deques, with their aliasing."""

import heapq
from bisect import bisect_left, insort
from collections import deque
from copy import copy, deepcopy
from itertools import zip_longest

from tests.compiler.cases import on

ROWS = [(), (1,), (2, 1), (3, 1, 2), (1, True, 1.0, 0)]


@on(0, 2, 3, -1, -3, -4, True, 1.0, None, 2**32, 2**64)
def index(state):
    return (5, 6, 7)[state]


@on(
    (None, None, -1),
    (-9, 9, 2),
    (9, -9, -1),
    (2, -1, -1),
    (0, 2**64, 1),
    (0, 1, 0),
    handed_over=[4],
)
def slice_bounds(state):
    a, b, step = state
    return (0, 1, 2, 3)[a:b:step]


@on(0, 2, -1, 5)
def splice_at_negative_index(state):
    row = (1, 2, 3)
    return row[:state] + (0,) + row[state + 1 :], row[-state:]


@on((1, 2), (True, 2), (1.0, 2), (2**25, 2), (-(2**25) - 1, 2))
def pairs_are_tuples(state):
    built = state[:1] + state[1:]
    return built, built == (1, 2), built in {(1, 2), (2**25, 2)}, (state + (0,))[:2] == state


@on(
    ((-1, 5), (0, 0)), ((0, -1), (0, 1)), ((1,), (1, 0)), ((1, None), (1, None)), ((1, "a"), (1, 2))
)
def order(state):
    a, b = state
    return a < b, a <= b, a > b


@on(*ROWS)
def list_is_no_tuple(state):
    return list(state) == state, list(state) == [*state], [state] == [list(state)]


@on((), (1,))
def list_plus_tuple(state):
    return tuple([0] + state)


@on((1, 2), "ab", b"ab", (1,), (1, 2, 3), 5)
def unpack_exactly(state):
    a, b = state
    return b, a


@on(*ROWS, "abc")
def unpack_star(state):
    first, *middle, last = state
    return first, tuple(middle), middle == [], last


@on(*ROWS)
def alias(state):
    a = b = list(state)
    c = a[:]
    a.append(9)
    return tuple(b), tuple(c), a is b, a is c


@on(*ROWS)
def add_in_place(state):
    a = b = list(state)
    t = u = state
    a += "x"
    t += (1,)
    a *= 2
    a = a + [0]
    return tuple(a), tuple(b), t, u


@on(0, 1, 2)
def repeated_rows_alias(state):
    rows = [[0] * 2] * 2
    rows[state][0] = 1
    return tuple(map(tuple, rows))


@on((1,), (2, 3))
def shallow_and_deep_copies(state):
    row = list(state)
    rows = [row, row]
    shallow, deep = copy(rows), deepcopy(rows)
    row[0] = 8
    deep[0].append(9)
    return tuple(shallow[1]), tuple(deep[1])


@on((1, 2), (3,))
def tuple_is_a_snapshot(state):
    cells = list(state)
    before = tuple(cells)
    cells[0] = 0
    return before, tuple(cells)


@on(1, 2, 3)
def literal_is_fresh_each_time(state):
    out = []
    for i in range(state):
        cells = [0]
        cells[0] += i + 1
        out.append(cells)
    return tuple(map(tuple, out))


@on((1, 0, 2), (2, 0, 1))
def targets_assign_left_to_right(state):
    a = list(state)
    a[0], a[a[0]] = a[a[0]], a[0]
    i = a[i] = 1
    return tuple(a)


@on((0, 0), (1, 3), (3, 1), (-1, 9))
def slice_assignment(state):
    i, j = state
    a = [0, 1, 2, 3]
    a[i:j] = a
    del a[::3]
    return tuple(a)


@on((7, 8), (7,), "ab")
def extended_slice_assignment(state):
    a = [0, 1, 2, 3]
    a[::-2] = state
    return tuple(a)


@on(0, -1, 2, -9, 9)
def insert_and_pop(state):
    a = [1, 2, 3]
    a.insert(state, 0)
    return a.pop(state // 3), tuple(a)


@on(1, 1.0, 0, 5)
def remove_takes_the_first_equal(state):
    a = [0, True, 1]
    a.remove(state)
    return tuple(a), a.count(1), a.index(1)


@on((2, 2, 2, 1), (), (1, 2))
def remove_while_looping(state):
    a = list(state)
    for x in a:
        if x == 2:
            a.remove(x)
    return tuple(a)


@on(0, 3, 40)
def append_while_looping(state):
    a = [state]
    for x in a:
        if x:
            a.append(x - 1)
    return tuple(a)


@on(*ROWS)
def rebind_while_looping(state):
    a = list(state)
    for x in a:
        a = [x] + a
    return tuple(a)


@on(*ROWS)
def shrink_while_reversed(state):
    a, out = list(state), []
    for x in reversed(a):
        out.append(x)
        del a[-2:]
    return tuple(out)


@on(*ROWS)
def extend_with_itself(state):
    a = list(state)
    a.extend(a)
    return tuple(a)


@on((1, -1, 2, -2, 0), tuple(range(-20, 20)))
def sort_is_stable(state):
    return tuple(sorted(state, key=abs)), tuple(sorted(state, key=abs, reverse=True))


@on((None,), (1, "a"), (2, 1.5, True), ((1, None), (0, None)))
def sort_mixed(state):
    return tuple(sorted(state))


@on((1, -1), (-2, 2, 0), ())
def extremes_with_keys(state):
    return max(state, key=abs, default=None), min(state, key=abs)


@on(
    (0, 5, 2),
    (5, 0, -2),
    (3, 3, 1),
    (2**62 - 1, 2**62 + 1, 1),
    (True, 3, 1),
    (0, 1, 0),
    handed_over=[0, 1, 2, 3, 4],
)
def ranges(state):
    r = range(*state)
    return tuple(r), len(r), 4 in r, 2.0 in r, tuple(reversed(r)), tuple(r[1:])


@on(*ROWS, refused="deque is not compiled with these arguments")
def bounded_deque(state):
    queue = deque(state, maxlen=3)
    queue.append(7)
    queue.appendleft(8)
    queue.rotate(-4)
    queue.extendleft((5, 6))
    return queue.pop(), queue[0], tuple(queue)


@on((), (1,), (1, 2))
def deque_changed_while_looping(state):
    queue = deque(state)
    for x in queue:
        queue.append(x)
    return len(queue)


@on(*ROWS, (5, 3, 8, 1, 9, 2, 2.0, 7), refused="heapq.heappushpop is not compiled")
def heap_layout(state):
    heap = list(state)
    heapq.heapify(heap)
    heapq.heappush(heap, 2)
    return heapq.heappop(heap), heapq.heappushpop(heap, 1), tuple(heap)


@on(0, 2, 2.0, 9)
def bisection(state):
    a = [1, 2, 2, 3]
    insort(a, state)
    return bisect_left(a, state), tuple(a)


@on(1, 2)
def list_that_holds_itself(state):
    a = [state]
    a.append(a)
    return a[1][1][0], a == a


@on(0, 3, 200)
def deep_nesting(state):
    value = ()
    for _ in range(state):
        value = (value,)
    return value == ((),), len(value)


@on(0, 100_000)
def large_list(state):
    return sum([i for i in range(state)])


@on(*ROWS)
def rows_of_unequal_length(state):
    return list(zip_longest(state, "ab", fillvalue="-")), list(zip_longest(*[state, (7,)]))


@on(*ROWS)
def smallest_and_largest(state):
    return [
        (heapq.nsmallest(n, state), heapq.nlargest(n, state, key=lambda x: x % 2))
        for n in (-1, 1, 2, 9)
    ]
