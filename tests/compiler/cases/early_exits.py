"""Iterators that are far too long to finish, and of which only the beginning is read."""

from dataclasses import dataclass
from itertools import (
    combinations,
    combinations_with_replacement,
    count,
    cycle,
    groupby,
    islice,
    permutations,
    product,
)

from tests.compiler.cases import on

AROUND_BATCHES = (0, 1, 63, 64, 65, 191, 192, 193, 1000)


def paths(length):
    if not length:
        yield ()
        return
    for rest in paths(length - 1):
        yield (*rest, 0)
        yield (*rest, 1)


@dataclass(frozen=True)
class Span:
    end: int

    def __iter__(self):
        yield from range(self.end)
        yield 1 // (self.end - 2)


SPANS = [Span(1), Span(2), Span(10**6)]


@on(*AROUND_BATCHES)
def first_permutations(n):
    return tuple(islice(permutations(range(n, n + 20)), n))


@on(*AROUND_BATCHES)
def first_combinations(n):
    row = list(range(n, n + 60))
    with_replacement = combinations_with_replacement(row, 40)
    return tuple(islice(combinations(row, 30), n)), tuple(islice(with_replacement, n))


@on(*AROUND_BATCHES)
def first_of_a_product(n):
    rows = [range(n + 2), "ab"] * 20
    return tuple(islice(product(*rows), n)), tuple(islice(product((n, 1), repeat=50), n))


@on(0, 1, 2, 8, 9, 12, 20, 40)
def every_choice_is_given_once(n):
    pairs = [pair for pair in permutations(range(n), 2)]
    rows = [row for row in product(*[range(n)] * 2)]
    return tuple(pairs), tuple(rows), sum(a * b for a, b in combinations([*range(n)], 2))


@on(2, 12, 30)
def choices_from_a_set(n):
    cells = {3 * i for i in range(n)}
    return (
        sum(a - 2 * b for a, b in permutations(cells, 2)),
        any(a - b == 84 for a, b in permutations(cells, 2)),
        frozenset(a + 2 * b for a, b in product(*[cells, cells][: n + 2])),
    )


@on(3, 20)
def pool_is_read_at_once(n):
    row, seen = list(range(n)), []
    for pair in combinations(row, 2):
        row[-1] += 1
        seen.append(pair)
    return tuple(seen)


@on(3000)
def product_with_an_empty_pool(n):
    row = list(range(n))
    return tuple(product(row, row, row, row, row[:0])), tuple(product(*[row] * 9, row[:0]))


@on(1, 2)
def unpacking_an_endless_iterator(n):
    try:
        a, b = count(n)
    except ValueError:
        return "too many"
    return a, b


@on(0, 5)
def cycle_of_an_endless_iterator(n):
    return tuple(islice(cycle(count(n)), 3))


@on(5, 2**59 - 2, 2**59 + 5, handed_over=[1, 2])
def count_never_ends(n):
    return tuple(islice(count(n), 4))


@on((1, 1, 0), (1, 2, 0), (1, 0))
def key_of_a_group_is_asked_on_demand(row):
    try:
        for key, _ in groupby(row, lambda x: 2 // x):
            return key
    except ZeroDivisionError:
        return None


@on((1, 1, 2, 3, 3, 4))
def groups_see_what_changes_meanwhile(state):
    row, step, seen = list(state), 1, []
    for key, group in groupby(row, lambda x: x // step):
        row[1] = 7
        step += 1
        seen.append((key, tuple(group)))
    return tuple(seen)


@on(1, 2, handed_over=[0, 1])
def groups_of_an_endless_iterator(n):
    return next(key for key, _ in groupby(count(n)))


@on(3, 14, handed_over=[1])
def first_item_of_a_recursive_generator(length):
    return next(paths(length))


@on(3, 14)
def all_items_of_a_recursive_generator(length):
    return sum(path[-1] for path in paths(length))


@on(0, 1, 2, handed_over=[1, 2])
def first_item_of_an_object(n):
    try:
        for item in SPANS[n]:
            return item
    except ZeroDivisionError:
        return None


@on(1, 2)
def rows_grow_while_they_are_zipped(n):
    rows, seen = [[n] for _ in range(n)], []
    for column in zip(*rows):
        seen.append(column)
        for row in rows:
            row += [7] * (len(seen) < 3)
    return tuple(seen)


@on((0, 1, 1, 0, 2, 2, 2))
def groups_of_a_generator(state):
    row, merged = list(state), []
    for key, group in groupby(x for x in row if x):
        merged += [key * len(list(group))]
    return tuple(merged)


@on((1, 2, 3, 4), handed_over=[0])
def groups_of_a_generator_whose_list_changes(state):
    row, keys = list(state), []
    for key, _ in groupby(x for x in row):
        row[-1] = 9
        keys.append(key)
    return tuple(keys)


@on((1, 2, 3, 4), handed_over=[0])
def groups_of_a_generator_whose_variable_changes(state):
    scale, keys = 1, []
    for key, _ in groupby(x * scale for x in state):
        scale += 1
        keys.append(key)
    return tuple(keys)


@dataclass
class Agenda:
    tasks: list

    def __iter__(self):
        return iter(self.tasks)


class Backlog(Agenda):
    def __iter__(self):
        yield from self.tasks


@on((0, 3), (0, 5000), (1, 3), handed_over=[2])
def object_grows_while_it_is_walked(state):
    kind, size = state
    agenda, total = [Agenda([*range(size)]), Backlog([1, 2])][kind], 0
    for task in agenda:
        total += task
        if task == 2:
            agenda.tasks.append(10)
    return total


@on(1, 2)
def object_changes_after_it_was_listed(n):
    backlog = Backlog([n])
    before = tuple(backlog)
    backlog.tasks.append(5)
    return before, tuple(backlog)
