"""Built-in functions, written in Python so that they are translated in line like any other code.

Nothing here is ever run. Each function must begin with an unindented line, and have no other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import Any

Items = Iterable[Any]
Stream = Iterator[Any]
Function = Callable[..., Any]

OMITTED: Any = object()
SOURCES = ("items", "iterable", "iterables")  # the parameters that our generators walk


def primitive(name: str, *arguments: Any) -> Any:
    """Stand for the machine's primitive of this name."""


def changing(name: str, *arguments: Any) -> Any:
    """Stand for a primitive that changes its first argument."""


def hand_over() -> None:
    """Stand for leaving the state to Python."""


def read_ahead(items: Items) -> Any:
    """Stand for collecting an iterator early, where that cannot show."""


def is_between(number: int, start: int, stop: int) -> bool:
    return start <= number < stop


def is_among(wanted: Any, items: Items) -> bool:
    return any(item == wanted for item in items)


def all_(items: Items, /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def any_(items: Items, /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def enumerate_(iterable: Items, start: int = 0) -> Stream:
    number = index(start)
    for item in iterable:
        yield number, item
        number += 1


def filter_(test: Function | None, items: Items, /) -> Stream:
    return (item for item in items if (item if test is None else test(item)))


def filterfalse(test: Function | None, items: Items, /) -> Stream:
    return (item for item in items if not (item if test is None else test(item)))


def iter_(items: Items, /) -> Stream:
    yield from items


def next_(items: Items, default: Any = OMITTED, /) -> Any:
    for item in items:
        return item
    if default is OMITTED:
        raise StopIteration
    return default


def starmap(function: Function, rows: Items, /) -> Stream:
    return (function(*row) for row in rows)


def map_one(function: Function, items: Items, /) -> Stream:
    return (function(item) for item in items)


def reversed_(items: Any, /) -> Stream:
    return backward(primitive("as_sequence", items), len(items))


def backward(items: Any, size: int) -> Stream:
    for place in range(size - 1, -1, -1):
        if place >= len(items):
            return
        yield items[place]
    len(items)  # which fails if a dict has been changed


def extreme(step: str, items: Items, default: Any = OMITTED) -> Any:
    best = primitive("unset")
    for item in items:
        best = primitive(step, best, item)
    if primitive("is_unset", best):
        if default is OMITTED:
            raise ValueError
        return default
    return best


def extreme_by_key(step: str, items: Items, key: Function, default: Any = OMITTED) -> Any:
    ranked: list[Any] = []
    for item in items:
        changing("rank_" + step, ranked, key(item), item)
    if not ranked:
        if default is OMITTED:
            raise ValueError
        return default
    return primitive("best_ranked", ranked)


def sorted_(items: Items, /, *, key: Function | None = None, reverse: bool = False) -> Any:
    result = list(items)
    sort_by(result, None if key is None else [(key(item), item) for item in result], reverse)
    return result


def sort(items: Any, /, *, key: Function | None = None, reverse: bool = False) -> None:
    if key is None:
        sort_by(items, None, reverse)
        return
    saved = items.copy()
    items.clear()  # the key sees an empty list, as it does in CPython
    try:
        ranked = [(key(item), item) for item in saved]
    finally:
        items.extend(saved)
    sort_by(items, ranked, reverse)


def sort_by(items: Any, ranked: Any, reverse: bool) -> None:
    if not 0 <= index(reverse) <= 1:
        hand_over()
    if ranked is None:
        changing("sort", items, primitive("unset"), reverse)
    else:
        changing("sort", items, ranked, reverse)


def isdisjoint(own: Any, others: Items) -> bool:
    return not any(item in own for item in others)


def issuperset(own: Any, others: Items) -> bool:
    return all(item in own for item in others)


def difference_update(own: Any, others: Items) -> None:
    for item in others:
        own.discard(item)


def concatenation(lists: Items, total: Any) -> Any:
    for item in lists:
        total = total + item
    return total


def divmod_(a: Any, b: Any, /) -> Any:
    primitive("require_number", a, b)
    return a // b, a % b


def first_few(items: Items, most: int) -> Any:
    taken = []
    for item in items:
        taken.append(item)
        if len(taken) == most:
            break
    return taken


def transposed(rows: Items) -> Stream:
    lists = [row if isinstance(row, (list, tuple, str, range)) else list(row) for row in rows]
    for place in range(2**59 if lists else 0):
        column = []
        for row in lists:
            if place >= len(row):
                return
            column.append(row[place])
        yield tuple(column)


def zip_longest(*iterables: Items, fillvalue: Any = None) -> Stream:
    return padded([primitive("as_sequence", items) for items in iterables], fillvalue)


def padded(rows: list[Any], filler: Any) -> Stream:
    going = [True for _ in rows]
    for place in range(2**59):
        going = [going[n] and place < len(row) for n, row in enumerate(rows)]
        if not any(going):
            return
        yield tuple([row[place] if going[n] else filler for n, row in enumerate(rows)])


def nsmallest(n: int, iterable: Items, key: Function | None = None) -> Any:
    items = iter(iterable)
    return first_ranked(n, items, key, False) if index(n) > 0 else []


def nlargest(n: int, iterable: Items, key: Function | None = None) -> Any:
    items = iter(iterable)
    return first_ranked(n, items, key, True) if index(n) > 0 else []


def first_ranked(n: int, items: Items, key: Function | None, reverse: bool) -> Any:
    result = sorted(items, key=key, reverse=reverse)
    primitive("require_total_order")  # heapq asks whether keys are equal too
    return result[:n]


def combine_all(first: Any, method: str, others: Items) -> Any:
    result = first.copy()
    for other in others:
        result = getattr(result, method)(other)
    return result


def fromkeys(keys: Items, value: Any = None, /) -> Any:
    return {key: value for key in keys}  # noqa: C420


def most_common(counter: Any, /, n: int | None = None) -> Any:
    ranked = sorted(counter.items(), key=lambda item: item[1], reverse=True)
    return ranked if n is None else ranked[: max(index(n), 0)]


def elements(counter: Any, /) -> Stream:
    return (key for key, count in counter.items() for _ in range(count))


def total(counter: Any, /) -> Any:
    return sum(counter.values())


def popitem(mapping: Any, /) -> Any:
    return changing("popitem", mapping)


def extendleft(queue: Any, items: Items, /) -> None:
    for item in items:
        queue.appendleft(item)


def reduce(function: Function, items: Items, initial: Any = OMITTED, /) -> Any:
    value = primitive("unset") if initial is OMITTED else initial
    for item in items:
        value = item if primitive("is_unset", value) else function(value, item)
    if primitive("is_unset", value):
        raise TypeError
    return value


def prod(items: Items, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def chain(*iterables: Items) -> Stream:
    return from_iterable(iterables)


def from_iterable(iterables: Items, /) -> Stream:
    for iterable in iterables:
        yield from iterable


def accumulate(iterable: Items, func: Function | None = None, *, initial: Any = None) -> Stream:
    value, has_value = initial, initial is not None
    if has_value:
        yield value
    for item in iterable:
        value = (value + item if func is None else func(value, item)) if has_value else item
        has_value = True
        yield value


def pairwise(items: Items, /) -> Stream:
    previous, has_previous = None, False
    for item in items:
        if has_previous:
            yield previous, item
        previous, has_previous = item, True


def compress(data: Items, selectors: Items) -> Stream:
    return (item for item, is_kept in zip(data, selectors, strict=False) if is_kept)


def takewhile(test: Function, items: Items, /) -> Stream:
    for item in items:
        if not test(item):
            return
        yield item


def dropwhile(test: Function, items: Items, /) -> Stream:
    is_dropping = True
    for item in items:
        is_dropping = is_dropping and bool(test(item))
        if not is_dropping:
            yield item


def islice(
    items: Items, first: int | None, stop: Any = OMITTED, step: int | None = None, /
) -> Stream:
    wanted, end = (0, first) if stop is OMITTED else (0 if first is None else first, stop)
    if index(wanted) < 0 or (end is not None and index(end) < 0):
        raise ValueError
    if step is not None and index(step) < 1:
        raise ValueError
    return sliced((item for item in items), wanted, end, step)


def sliced(items: Items, wanted: int, end: int | None, step: int | None) -> Stream:
    last = wanted if end is None else max(end, wanted)
    if end is not None and last == 0:
        return
    for place, item in enumerate(items):
        if place == wanted and (end is None or place < end):
            yield item
            wanted += step or 1
        if end is not None and place + 1 >= last:
            return


def repeat(object: Any, times: Any = OMITTED) -> Stream:
    for _ in range(2**59 if times is OMITTED else times):
        yield object


def without_end(numbers: Items) -> Stream:
    yield from numbers
    hand_over()


def cycle(items: Items, /) -> Stream:
    saved = []
    for item in items:
        saved.append(item)
        yield item
    while saved:
        yield from saved


def groupby(iterable: Items, key: Function | None = None) -> Stream:
    items, place = primitive("as_sequence", read_ahead(iterable)), [0]
    waiting: list[Any] = []  # the item that has been read but not given, with its key

    def has_more() -> bool:
        if not waiting and place[0] < len(items):
            item = items[place[0]]
            waiting.append((item if key is None else key(item), item))
            place[0] = place[0] + 1
        return bool(waiting)

    def group(own: Any) -> Stream:
        while has_more() and own == waiting[0][0]:
            yield waiting.pop()[1]

    while has_more():
        own = waiting[0][0]
        if not own == own:  # noqa: SIM201
            hand_over()
        yield own, group(own)
        for _ in group(own):
            pass


def choices(kind: str, pool: Items, size: int | None) -> Stream:
    given = 0
    while True:
        batch = primitive(kind, pool, size, given)
        given = given + len(batch)
        yield from batch
        if len(batch) % 64 or not batch:
            return


def product_of(pools: Items, repeat: int = 1) -> Stream:
    if repeat < 0:
        raise ValueError
    return choices("product", [list(pool) for pool in pools] * repeat, None)


def end_of_bisection(a: Any, lo: int, hi: int | None) -> int:
    if not isinstance(a, (list, tuple, str)) or index(lo) < 0 or (hi is not None and hi < 0):
        hand_over()
    return len(a) if hi is None else index(hi)


def bisect_left(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> int:
    end = end_of_bisection(a, lo, hi)
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (middle + 1, end) if a[middle] < x else (lo, middle)
    return lo


def bisect_right(a: Any, x: Any, lo: int = 0, hi: int | None = None) -> int:
    end = end_of_bisection(a, lo, hi)
    while lo < end:
        middle = (lo + end) // 2
        lo, end = (lo, middle) if x < a[middle] else (middle + 1, end)
    return lo


def insort_left(a: Any, x: Any) -> None:
    a.insert(bisect_left(a, x), x)


def insort_right(a: Any, x: Any) -> None:
    a.insert(bisect_right(a, x), x)


def cheapest(moves: Items, successor: Any) -> Any:
    return min(cost for other, cost in moves if other == successor)
