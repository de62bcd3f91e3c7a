"""What depends on how containers are stored: holes, tables, spare room, views and orders."""

import cmath
import heapq
from collections import deque
from dataclasses import dataclass

from tests.compiler.cases import ALL, on

MANY = 5000  # more than can have numbers as bits
EVENS, FEW = frozenset(range(0, 2 * MANY, 2)), {3, 4, 5}
SPANS = [range(10**15), range(10**15, -7, -3), range(5, 5), range(-4, 9, 4)]
SQUARES = {n: n * n for n in range(200)}


def draw(seed):
    return (seed * 1103515245 + 12345) % 2**31


@dataclass(frozen=True)
class Box:
    x: int
    y: int

    def __lt__(self, other):
        return self.x < other.x and self.y < other.y


@dataclass(frozen=True)
class Hand:
    """Rock, paper and scissors."""

    shape: int

    def __lt__(self, other):
        return (other.shape - self.shape) % 3 == 1


@dataclass(frozen=True)
class Card:
    rank: int
    suit: int

    def __lt__(self, other):
        return 12 // self.rank > 12 // other.rank


@dataclass(unsafe_hash=True)
class Mark:
    at: int


@on((1, 5), (2, 40), (3, 700))
def dict_with_holes(state):
    seed, width = state
    table, seen = {}, []
    for turn in range(3000):
        seed = draw(seed)
        number, choice = seed // 7 % width, seed // 65536 % 16
        key = number if number % 3 else (number, "long enough")
        if choice < 8:
            table[key] = turn
        elif choice < 13:
            seen.append(table.pop(key, None))
        elif choice == 13 and table:
            seen.append(table.popitem())
        elif choice == 14:
            seen.append((next(iter(table), None), next(reversed(table.values()), None)))
        else:
            seen.append((table.copy() == table, (key, 1) in table.items(), 7 in table.values()))
    return tuple(seen[-400:]), tuple(table.items()), tuple(reversed(table)), str(table)


@on(1, 2, 3, 4)
def deque_at_both_ends(seed):
    queue, seen = deque(), []
    for turn in range(2000):
        seed = draw(seed)
        choice, place = seed // 65536 % 9, seed // 11 % (len(queue) + 1)
        if choice < 2:
            queue.appendleft(turn)
        elif choice == 2 or not queue:
            queue.append(turn)
        elif choice == 3:
            seen.append(queue.popleft())
        elif choice == 4:
            seen.append(queue.pop())
        elif choice == 5:
            queue.insert(place, turn)
        elif choice == 6:
            del queue[place - 1]
        elif choice == 7:
            queue.rotate(place - turn % 50)
        else:
            queue.extendleft(queue.copy() if len(queue) < 4 else [turn])
    return tuple(seen), tuple(queue)


@on((0, 3, 1), (2, 4, 5), (1, 1, 30), (9, 12, 0))
def bytearray_changes_near_its_front(state):
    first, end, count = state
    data = bytearray(range(40))
    for turn in range(5):
        data[first:end] = bytes([turn] * count)
        del data[0]
        data.append(turn)
    return bytes(data)


@on((None, None, 2), (7, 1, -3), (-2, None, -1), (5, 2, 2), (3, 99, 4))
def deleting_a_stride(state):
    items = list(range(12))
    del items[state[0] : state[1] : state[2]]
    return tuple(items)


@on((3, 4), (MANY, 10), (10, MANY), (MANY, MANY), (0, MANY), (300, 300))
def algebra_of_large_and_small_sets(state):
    a, b = {3 * n for n in range(state[0])}, frozenset(range(state[1]))
    found = [a | b, a & b, a - b, b - a, a ^ b, a & EVENS, FEW - a, SQUARES.keys() & b]
    for other in (b, FEW, EVENS):
        c, d, e, f = set(a), set(a), set(a), set(a)
        c |= other
        d &= other
        e -= other
        f ^= other
        found += [c, d, e, f]
    tests = a <= b, a | b >= b, a.isdisjoint(b), frozenset(a) in {frozenset(sorted(a)[::-1])}
    return tests, tuple((len(s), sum(s), isinstance(s, set)) for s in found)


@on(frozenset(range(MANY)), frozenset({1, "a", None}), frozenset({(1, True), (1, 2)}))
def table_in_a_state(state):
    rest = set(state)
    rest.discard(1)
    return frozenset(rest) if len(rest) < 9 else frozenset(rest) - EVENS - frozenset(range(4900))


@on(
    1,
    True,
    1.0,
    0.0,
    -0.0,
    complex(-1, 0),
    -(1 + 0j),
    (0, 1),
    (False, 1.0),
    (0.0, "a"),
    (-0.0, "a"),
)
def set_gives_back_what_was_put_in(state):
    return min({state}), max({(state, "x")}), frozenset({frozenset({state})})


@on(complex(-1, 0), -(1 + 0j))
def sign_of_zero_in_a_set(state):
    return max(cmath.phase(z) for z in {state})


@on(1, handed_over=ALL)
def element_changes_within_a_set(state):
    mark = Mark(state)
    marks = {mark}
    mark.at += 1
    return sum(each.at for each in marks)


@on(0, 1, 2, 3)
def ranges_as_values(state):
    span = SPANS[state]
    first = next((n for n in span if n % 2), None)
    reads = len(span), bool(span), 10**14 in span, -5 in span, True in span, span.count(4), first
    parts = tuple(span[:3]), tuple(span[:: -(10**14)]), len(span[1::2]), span[:0] == range(3, 3)
    return reads, parts, span == range(-4, 10, 4), span and (span[-1], span.index(span[2])) or None


@on(0, 300)
def long_texts_that_share_characters(state):
    text = "ab" * state
    for _ in range(200):
        text += "c"
    one, other = text + "x", text + "y"
    longer = one + one
    return one, other, text, longer, len({one, text + "x", other}), sum(c == "c" for c in longer)


@on(0, 1, 2)
def changes_during_a_reversed_loop(state):
    table, queue, seen = {1: 1, 2: 2}, deque([1, 2]), []
    for value in reversed(table.values()):
        table[1 if state else 3] = 9
        seen.append(value)
    for value in reversed(queue):
        if state == 1:
            queue.append(value)
    return tuple(seen)


@on(0, 1)
def inner_loop_hides_no_change(state):
    queue = deque([1, 2, 3])
    for _ in queue:
        if state:
            queue.append(queue.pop())
        total = sum(n for n in queue)
    return total


@on(3, 4, 5, handed_over=[2])
def sorting_by_a_partial_order(state):
    return tuple(sorted(Box(i * state % 7, i * 5 % 11) for i in range(7)))


@on((0, 1, 2), (2, 1, 0), (1, 0), handed_over=[0, 1])
def sorting_by_a_cycle(state):
    return tuple(sorted(Hand(shape) for shape in state))


@on((5, False), (40, True), (64, False), (65, False), handed_over=[3])
def sorting_by_ranks_is_stable(state):
    cards = [Card(1 + n * 7 % 6, n) for n in range(state[0])]
    return tuple(sorted(cards, reverse=state[1]))


@on(((1,), (1, 2), ()), ((1,), (2,), (1, 3)), handed_over=[1])
def sorting_sets(state):
    return tuple(sorted((0, frozenset(items)) for items in state))


@on(((1,), (2,), ()), ((1, 2), (3,), (1,)))
def extremes_of_a_list_of_sets(state):
    sets = [frozenset(items) for items in state]
    return min(sets), max(sets)


@on(3, handed_over=ALL)
def least_of_a_cycle_in_a_set(state):
    return min({Hand(shape) for shape in range(state)}) is None


@on(9, handed_over=ALL)
def nsmallest_of_keys_that_tie_but_differ(state):
    return tuple(heapq.nsmallest(3, [Card(1 + n % 2, n) for n in range(state)]))


@on((3, 2, 0, 1), handed_over=ALL)
def error_within_a_sort_is_caught(state):
    cards = [Card(rank, 0) for rank in state]
    try:
        cards.sort()
    except ZeroDivisionError:
        return tuple(cards)
    return None


@on((1, 2, 3, 4, 6, 12, 5), (2, 1, 4, 3))
def error_within_a_heap_is_caught(state):
    heap = [Card(rank, 0) for rank in state]
    heap.insert(len(heap) - 2, Card(0, 0))
    try:
        heapq.heappop(heap)
    except ZeroDivisionError:
        return tuple(heap)
    return None


@on((1, 0), (2, 1), (7, 8))
def error_at_an_element_that_only_some_orders_reach(state):
    return any(6 // n for n in set(state))


@on((3, 3), (3, 4), (9, 9))
def search_of_two_sets(state):
    for a in set(range(state[0])):
        for b in {1, 2, state[1]}:
            if a * b == 8:
                return "found"
    return "absent"


def sixth(numbers, turns):
    return sixth(numbers, turns - 1) if turns else all(6 // n < 3 for n in numbers)


@on((0, 1), (8, 1), handed_over=[0])
def error_in_a_set_is_caught_by_a_caller(state):
    try:
        return sixth(set(state), state[1])
    except ZeroDivisionError:
        return None


@on((50, 999), (5000, 3), (5000, 999), handed_over=[2])
def a_long_value_is_not_copied_for_each_of_many_questions(state):
    size, times = state
    data = bytes([k % 7 for k in range(size)])
    return sum(data.startswith(b"\0", i) for i in range(times))


@on(5, 5000, handed_over=[1])
def a_few_items_are_not_sought_among_a_copy_of_many(size):
    return len({k: k for k in range(size)}.items() & {(1, 1), (2, 3)})
