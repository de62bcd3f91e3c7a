"""When the items of an iterator are made, and what the code between them can see."""

from collections import Counter, deque
from functools import reduce
from itertools import chain, count, cycle, groupby, islice, product

from tests.compiler.cases import ALL, on

ROWS = [(), (1,), (1, 0), (1, 1, 2, 0), (2, 1, 3)]


def logged(items, log):
    for item in items:
        log.append(item)
        yield item


def reused(items):
    pair = [0, 0]
    for pair[0] in items:
        yield pair


def descend(n, step):
    yield 6 // n
    if n > -2:
        yield from descend(n - step, step)


@on(*ROWS)
def disjointness_stops_early(state):
    log = []
    return {1}.isdisjoint(logged(state, log)), len(log)


@on(*ROWS)
def superset_stops_early(state):
    log = []
    return {2}.issuperset(logged(state, log)), len(log)


@on(*ROWS, handed_over=[2, 3])
def intersection_stops_early(state):
    try:
        return frozenset({1}.intersection(1 // x for x in state))
    except ZeroDivisionError:
        return None


@on(*ROWS)
def unpacking_takes_one_more(state):
    try:
        a, b = (2 // x for x in (*state, 0))
    except ValueError:
        return "count"
    except ZeroDivisionError:
        return "zero"
    return a, b


@on(*ROWS, refused="might be run too far")
def groups_are_read_on_demand(state):
    log = []
    for key, _ in groupby(logged(state, log)):
        return key, len(log)
    return None


@on(*ROWS)
def cycle_reads_on_demand(state):
    log = []
    return tuple(islice(cycle(logged(state, log)), 1)), len(log)


@on(*ROWS)
def slice_skips_past_its_end(state):
    log = []
    return tuple(islice(logged(state, log), 3, 1)), len(log)


@on(*ROWS)
def dict_reads_each_pair_at_once(state):
    return tuple(dict(reused(state)).items())


@on(*ROWS)
def sum_reads_each_term_at_once(state):
    return tuple(sum(reused(state), []))


@on(*ROWS)
def least_of_a_list_that_changes(state):
    return tuple(min(reused(state), key=lambda pair: pair[0], default=()))


@on(*ROWS)
def set_shrinks_as_it_is_read(state):
    cells = {0, 1, 2, 3}
    cells.difference_update(len(cells) - 1 for _ in state)
    return frozenset(cells)


@on(*ROWS)
def list_grows_as_it_is_read(state):
    cells = [[], ()][state == (9,)]
    cells += (len(cells) for _ in state)
    return tuple(cells)


@on(*ROWS)
def queue_grows_leftward_as_it_is_read(state):
    queue = deque()
    queue.extendleft(len(queue) for _ in state)
    return tuple(queue)


@on(*ROWS)
def columns_are_read_on_demand(state):
    rows, seen = [list(state), list(state)], []
    for place, column in enumerate(zip(*[row for row in rows])):
        seen.append(column)
        rows[0][-1] = place + 5
    return tuple(seen)


@on(*ROWS)
def product_reads_at_once(state):
    row = list(state)
    pairs = product(row, "a")
    row.append(7)
    return tuple(pairs)


@on(*ROWS)
def chain_reads_on_demand(state):
    row = list(state)
    items = chain(row, row)
    row.append(7)
    return tuple(items)


@on(*ROWS)
def chain_of_a_star_takes_its_parts_at_once(state):
    rows = [[x] for x in state]
    items = chain(*rows)
    rows.append([7])
    return tuple(items)


@on(*ROWS)
def set_changes_before_its_generator_runs(state):
    cells = set(state)
    values = (x for x in cells)
    cells.add(9)
    return sum(values)


@on(*ROWS)
def dict_changes_before_it_is_enumerated(state):
    table = dict.fromkeys(state)
    pairs = enumerate(table)
    table[9] = None
    return tuple(pairs)


@on((1,), 5)
def source_of_an_unused_map(state):
    map(abs, state), zip(state)
    return 0


@on((1,), 5)
def source_of_an_empty_slice(state):
    return tuple(islice(enumerate(state), 0))


@on(1, 2, 3, handed_over=ALL)
def recursive_generator_fails_late(state):
    try:
        for number, value in enumerate(descend(state, 1)):
            if number == 1 + (state > 2):
                return value
    except ZeroDivisionError:
        return None


@on(1, 2, refused="reads a variable that changes")
def recursive_generator_reads_a_variable_late(state):
    def count_down(n):
        yield n * scale
        if n:
            yield from count_down(n - 1)

    scale, seen = 1, []
    for value in count_down(state + 2):
        seen.append(value)
        scale += 1
    return tuple(seen)


@on(*ROWS)
def key_sees_the_generator_in_step(state):
    log = []
    return max(logged(state, log), key=lambda _: len(log), default=0), reduce(
        lambda a, _: a + len(log), logged(state, log), 0
    )


@on(*ROWS)
def list_is_empty_while_it_is_sorted(state):
    row = list(state)
    row.sort(key=lambda x: x * len(row))
    return tuple(row)


@on(*ROWS)
def counter_of_a_generator(state):
    log = []
    return tuple(Counter(logged(state, log)).items()), len(log)


@on(0, 1, 2)
def error_passes_through_finally(state):
    log = []
    try:
        for x in (1, state):
            try:
                log.append(2 // x)
                if x == 2:
                    return tuple(log)
            finally:
                try:
                    log.append([][0])
                except IndexError:
                    log.append("last")
    except ZeroDivisionError:
        log.append("zero")
    return tuple(log)


@on(0, 1, 3, handed_over=[1, 2])
def groups_are_read_ahead_beside_a_handler(state):
    total = 0
    for divisor in range(state):
        try:
            for place, _ in enumerate(key for key, _ in groupby(count(1), lambda n: n // 2)):
                if place > 1:
                    break
            total += 6 // divisor
        except ArithmeticError:
            continue
    return total
