"""The lazy built-ins that take any number of iterables, or that the machine helps with."""

import ast
import itertools
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from statesearch.compiler.front import prelude
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import (
    advance,
    collected,
    copy_of_cursor,
    is_lazy,
    iterate,
    known_items,
    listed,
    make_range,
    open_cursor,
    watch,
)
from statesearch.compiler.front.operators import binary, branch_on_comparison, folded, length
from statesearch.compiler.front.translator import Arguments, Named, Translator
from statesearch.compiler.front.values import (
    Consumer,
    Iterator,
    Range,
    Starred,
    kind_of,
    plain_values,
)
from statesearch.compiler.ir import Constant, Register, Value
from statesearch.compiler.layouts import own_method

_MOST_FOLDED = 4096
_MOST_NESTED = 8
_FAR = 2**59


def _each(t: Translator, value: Value) -> Value:
    iterator = t.iterator(partial(iterate, t, value))
    if isinstance(value, Register):
        iterator.gathers = lambda result: t.change("extend", result, value)
    return iterator


def _starred(t: Translator, arguments: Arguments) -> Value | None:
    """Return all the arguments as one iterable, if their number is not known."""
    if not any(isinstance(argument, Starred) for argument in arguments):
        return None
    parts = [listed(t, a.value) if isinstance(a, Starred) else t.make_tuple([a]) for a in arguments]
    return t.call(Constant(prelude.chain), parts)


def _zip(t: Translator, sources: Arguments, keywords: Named) -> Value:
    is_strict = plain_values([keywords.get("strict", Constant(False))]) != [False]
    if keywords.keys() - {"strict"}:
        t.fail()
    if rows := _starred(t, sources):
        if is_strict:
            t.refuse("zip of a star with strict is not compiled")
        return t.call(Constant(prelude.transposed), [rows])
    lazy = [
        place
        for place, source in enumerate(sources)
        if is_lazy(source) and not isinstance(source, Range)
    ]
    if len(lazy) > 1:
        t.refuse("zip of two iterators is not compiled (make one of them a list)")
    known = [known_items(source, 4) for source in sources]
    if all(items is not None for items in known) and not is_strict:
        return _each(t, t.make_tuple([t.make_tuple(row) for row in zip(*known, strict=False)]))
    leader = lazy[0] if lazy else 0

    def run(consumer: Consumer) -> None:
        cursors = {n: open_cursor(t, source) for n, source in enumerate(sources) if n != leader}
        done, uneven = Join(), Join()

        def look_ahead() -> None:
            """Python does not run the leader on once a source before it has ended."""
            for n in range(0 if is_strict else leader):
                advance(t, copy_of_cursor(t, cursors[n]), done)

        def take(item: Value) -> None:
            exhausted = uneven if is_strict else done
            row = [
                item if n == leader else advance(t, cursors[n], exhausted)
                for n in range(len(sources))
            ]
            consumer.take(t.make_tuple(row))
            look_ahead()

        look_ahead()
        iterate(t, sources[leader], consumer._replace(take=take))
        with suppress(Unreachable):
            for cursor in cursors.values() if is_strict else ():
                finished = Join()
                advance(t, cursor, finished)
                t.jump(uneven)
                t.land(finished)
        t.jump(done)
        if t.land(uneven):
            with suppress(Unreachable):
                t.fail()
        t.land(done)

    return watch(t, t.iterator(run), *sources)


def _map(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    if keywords or len(arguments) < 2:
        t.refuse("map is not compiled with these arguments")
    function, *sources = arguments
    if len(sources) == 1 and not isinstance(sources[0], Starred):
        return t.call(Constant(prelude.map_one), arguments)
    return t.call(Constant(prelude.starmap), [function, _zip(t, sources, {})])


def _reversed(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    [source] = arguments if len(arguments) == 1 and not keywords else t.fail()
    if isinstance(source, Range) and plain_values([source.step]) == [1]:
        ends = [binary(t, "sub", end, Constant(1)) for end in (source.stop, source.start)]
        return _each(t, make_range(t, [*ends, Constant(-1)]))
    if own_method(kind_of(source) or object, "__reversed__"):
        t.refuse("__reversed__ is not compiled")
    return t.call(Constant(prelude.reversed_), arguments)


def _chain(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    return t.call(
        Constant(prelude.from_iterable), [_starred(t, arguments) or t.make_tuple(arguments)]
    )


def _count(t: Translator, arguments: Arguments, keywords: Named) -> Value:
    given = (
        {"start": Constant(0), "step": Constant(1)}
        | dict(zip(("start", "step"), arguments, strict=False))
        | keywords
    )
    step = plain_values([given["step"]])
    if step is None or type(step[0]) is not int or not step[0]:
        t.refuse("the step of count must be a constant int")
    endless = make_range(
        t, [given["start"], Constant(_FAR if step[0] > 0 else -_FAR), given["step"]]
    )
    numbers = Range(endless.start, endless.stop, endless.step, None)
    return t.call(Constant(prelude.without_end), [numbers])


def _constant_pools(sources: Arguments) -> list[list[Any]] | None:
    pools = [known_items(source) for source in sources]
    values = [None if pool is None else plain_values(pool) for pool in pools]
    return None if None in values else values  # type: ignore[return-value]


def _folded_rows(rows: Any) -> Constant | None:
    first = tuple(itertools.islice(rows, _MOST_FOLDED + 1))
    return Constant(first) if len(first) <= _MOST_FOLDED else None


def _product(t: Translator, sources: Arguments, keywords: Named) -> Value:
    repeat = plain_values([keywords.get("repeat", Constant(1))])
    everything = _starred(t, sources)
    if repeat and (type(repeat[0]) is not int or repeat[0] < 0):
        t.fail()
    is_long = everything or repeat is None or repeat[0] * len(sources) > _MOST_NESTED
    if is_long or repeat is None or keywords.keys() - {"repeat"}:
        return t.call(Constant(prelude.product_of), [everything or t.make_tuple(sources)], keywords)
    if (constants := _constant_pools(sources)) and (
        rows := _folded_rows(itertools.product(*constants, repeat=repeat[0]))
    ):
        return _each(t, rows)
    # Python reads every iterable at once.
    pools = [
        s if isinstance(s, Range | Constant) else t.emit("tuple", collected(t, s)) for s in sources
    ] * repeat[0]

    def nest(chosen: Sequence[Value], consumer: Consumer) -> None:
        if len(chosen) == len(pools):
            consumer.take(t.make_tuple(chosen))
        else:
            weight = consumer.weight * 4 ** (len(pools) - len(chosen) - 1)
            inner = consumer._replace(
                take=lambda item: nest([*chosen, item], consumer), weight=weight
            )
            iterate(t, pools[len(chosen)], inner)

    def run(consumer: Consumer) -> None:
        done = Join()
        with suppress(Unreachable):
            for pool in pools[2:]:  # or the loops around an empty one would turn in vain
                branch_on_comparison(t, ast.Eq(), length(t, pool), Constant(0), True, done)
            nest([], consumer)
        t.land(done)

    return t.iterator(run)


def _choices(function: Any, t: Translator, arguments: Arguments, keywords: Named) -> Value:
    given = dict(zip(("iterable", "r"), arguments, strict=False)) | keywords
    if "iterable" not in given or len(arguments) + len(keywords) > 2:
        t.fail()
    pool, size = given["iterable"], given.get("r", Constant(None))
    if function is not itertools.permutations:
        size = folded(operator.index, size) or t.emit("as_index", size)
    pools, sizes = _constant_pools([pool]), plain_values([size])
    if pools and sizes and (sizes[0] is None or sizes[0] in range(_MOST_NESTED)):
        with suppress(TypeError):
            if rows := _folded_rows(function(pools[0], sizes[0])):
                return _each(t, rows)
    if kind_of(pool) not in (tuple, str, range):
        pool = listed(t, pool)  # as Python does, at once
    iterator = t.call(Constant(prelude.choices), [Constant(function.__name__), pool, size])
    assert isinstance(iterator, Iterator)
    iterator.gathers = lambda result: t.change(
        "extend", result, t.emit(function.__name__, pool, size, Constant(None))
    )
    return iterator


_CHOOSERS = (
    itertools.combinations,
    itertools.combinations_with_replacement,
    itertools.permutations,
)
LOWERINGS: dict[Any, Callable[[Translator, Arguments, Named], Value]] = {
    zip: _zip,
    map: _map,
    reversed: _reversed,
    itertools.chain: _chain,
    itertools.count: _count,
    itertools.product: _product,
    **{function: partial(_choices, function) for function in _CHOOSERS},
}
