"""Loops over sets that hide their order, and containers that change as they are walked."""

from collections import deque
from dataclasses import dataclass, field

from tests.compiler.cases import on

SETS = [frozenset(numbers) for numbers in ([3], [2], [1], [1, 2], [1, 2, 3], [4, 5], [4, 8], [])]


@dataclass(frozen=True, order=True)
class Offer:
    price: int
    seller: int = field(compare=False)


@on(*SETS, handed_over=[3, 4, 5, 6])
def tie_between_records(state):
    return min(Offer(0, x) for x in state), max(Offer(0, x) for x in state)


@on(*SETS, handed_over=[3, 4, 5])
def tie_between_types(state):
    best = 0
    for x in state:
        best = max(best, 1 if x % 2 else 1.0)
    return best


@on(*SETS)
def tie_between_twins(state):
    return min(((x % 2, "a" * 9) for x in state), default=None)


@on(*SETS, handed_over=[3, 4, 5])
def first_of_equal_elements(state):
    return frozenset(1 if x % 2 else True for x in state)


@on(*SETS, handed_over=[3, 4, 5])
def first_of_equal_keys(state):
    return tuple({1 if x % 2 else True: 0 for x in state})


@on(*SETS, handed_over=[3, 4, 5, 6])
def union_of_dicts(state):
    last = {}
    for x in state:
        last = last | {0: x}
    return last.get(0)


@on(*SETS, handed_over=[3, 4, 5, 6])
def union_of_dicts_in_place(state):
    last = {}
    for x in state:
        last |= {0: x}
    return last.get(0)


@on(*SETS, handed_over=[3, 4, 5, 6])
def queue_grows_by_a_set(state):
    queue = [0]
    for x in queue:
        if x:
            return x
        queue.extend(state)
    return None


@on(*SETS, handed_over=[3, 4, 5, 6])
def queue_grows_in_a_loop_over_a_set(state):
    queue, last = [0], None
    for x in queue:
        last = x
        if not x:
            for y in state:
                queue.append(y)
    return last


@on(*SETS, handed_over=[3, 4, 5, 6])
def first_error_is_caught(state):
    try:
        for x in state:
            [{}, []][x % 2][0]
    except KeyError:
        return "key"
    except IndexError:
        return "index"
    return None


@on(*SETS, handed_over=[3, 4, 5, 6])
def position_in_a_set(state):
    return sum(i * x for i, x in enumerate(state))


@on(*SETS, handed_over=[3, 4, 5, 6])
def grows_through_an_alias(state):
    seen = []
    boxes = [seen]
    total = 0
    for x in state:
        total += x * len(boxes[0])
        seen.append(x)
    return total


@on(*SETS, handed_over=[3, 4, 5, 6])
def grows_through_an_operator(state):
    seen = []
    same = [seen][0] if state else []
    total = 0
    for x in state:
        total += x * len(same)
        seen += [x]
    return total


@on(*SETS, handed_over=[3, 4, 5, 6])
def difference_from_the_other_side(state):
    total = 0
    for x in state:
        total = x - total
    return total


@on(*SETS, handed_over=[0, 1, 2, 6])
def element_is_replaced_while_looping(state):
    cells = set(state)
    for x in cells:
        if x < 6:
            cells.remove(x)
            cells.add(x + 1)
    return frozenset(cells)


@on(*SETS)
def set_changes_after_a_loop(state):
    cells = set(state)
    total = sum(x for x in cells)
    cells.add(9)
    return total, sum(x for x in cells)


@on((1,), (1, 2), (1, 2, 3), ())
def deque_shrinks_while_looping(state):
    queue = deque(state)
    for x in queue:
        queue.pop()
    return len(queue)


@on((1,), (1, 2), (2, 1))
def deque_changes_just_before_a_break(state):
    queue = deque(state)
    for x in queue:
        if x == 1:
            queue.remove(x)
            break
    return tuple(queue)


@on((1,), (1, 2), (1, 2, 3))
def key_is_replaced_while_looping(state):
    table = dict.fromkeys(state)
    for key in table:
        if key == 1:
            table[9] = table.pop(key)
        else:
            table[key] = 0
    return tuple(table.items())
