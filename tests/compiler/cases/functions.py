"""Calls, closures, generators and iterators."""

import itertools
import operator
from functools import cache, lru_cache, partial, reduce, wraps

from tests.compiler.cases import on

ROWS = [(), (1,), (0, 1, 2), (2, 2, 0, 1)]


def arguments(a, /, b=2, *rest, c=3, **named):
    return a, b, rest, c, tuple(named.items())


@cache
def ways(n):
    return 1 if n < 2 else ways(n - 1) + ways(n - 2)


@lru_cache(maxsize=None, typed=True)
def doubled(x):
    return x + x


def depth(n):
    return depth(n - 1) + 1 if n else 0


def plus_one(function):
    @wraps(function)
    def wrapper(x):
        return function(x) + 1

    return wrapper


@plus_one
def square(x):
    return x * x


def flatten(tree):
    for branch in tree:
        if isinstance(branch, tuple):
            yield from flatten(branch)
        else:
            yield branch


TWINS = (lambda x: x + 1, lambda x: x + 2)


@on(*ROWS, refused="the number of arguments is not known")
def binding(state):
    return arguments(*state), arguments(0, *state, c=1), arguments(1, a=5, **{"b": state})


@on((1, 2), (3, 4, 5), refused="can only be passed on")
def keywords_evaluate_as_written(state):
    a = list(state)
    return arguments(0, c=a.pop(), b=a.pop())


@on(1, 2)
def parameter_is_a_copy_of_the_reference(state):
    def change(n, cells):
        n += 1
        cells.append(n)
        cells = []

    a = []
    change(state, a)
    return state, tuple(a)


@on(0, 1)
def falling_off_the_end(state):
    def f(x):
        if x:
            return x

    return f(state), f(not state)


@on(1, 3, refused="kept in a container")
def late_binding(state):
    late = [lambda: i for i in range(state)]
    early = [lambda i=i: i for i in range(state)]
    return tuple(f() for f in late + early)


@on(0, 5)
def closures_have_their_own_cells(state):
    def counter(n):
        def step():
            nonlocal n
            n += 1
            return n

        return step

    a, b = counter(state), counter(0)
    return a(), a(), b(), a()


@on(1, 2)
def call_changes_an_operand(state):
    def bump():
        nonlocal state
        state += 10
        return 0

    return state + bump() + state


@on(1, 2)
def local_mutable_default(state):
    def f(x, seen=[]):
        seen.append(x)
        return len(seen)

    return f(state), f(state)


@on(*ROWS)
def shadowed_builtin(state):
    len = sum
    return len(state)


@on(0, 1)
def lambdas_on_one_line(state):
    return TWINS[state](0), TWINS[1](state)


@on(2, 3)
def wrapper_is_what_runs(state):
    return square(state)


@on(0, 10, 100)
def cached_recursion(state):
    return ways(state)


@on(1, 1.0, True, "a")
def cached_by_type(state):
    return doubled(state)


@on(0, 5, 300, -1)
def deep_recursion(state):
    return depth(state)


@on((), (1, (2, (3,), ()), 4))
def recursive_generator(state):
    return tuple(flatten(state))


@on((1, 0), (0, 1), ())
def generator_is_lazy(state):
    return next((1 // x for x in state), None), any(1 // x for x in state)


@on((1, 0), (1, 1))
def list_is_eager(state):
    return any([1 // x for x in state])


@on((1, 2), 5)
def outermost_iterable_is_eager(state):
    unused = (x for x in state)
    return 0


@on(*ROWS)
def generator_reads_variables_late(state):
    k = 1
    values = (x * k for x in state)
    k, state = 10, ()
    return tuple(values)


@on((1, 2), ())
def generator_arguments_are_eager(state):
    def once(x):
        yield x

    a = list(state)
    values = once(a.pop())
    return len(a), tuple(values)


@on(*ROWS, refused="used more than once")
def generator_runs_out(state):
    values = (x for x in state)
    return 1 in values, tuple(values), tuple(values)


@on(*ROWS, refused="used more than once")
def generator_resumes_after_break(state):
    values = (x + 1 for x in state)
    for x in values:
        if x > 1:
            break
    return tuple(values)


@on(0, 1, 3)
def producer_and_consumer_interleave(state):
    log = []

    def produce():
        for i in range(3):
            log.append(("before", i))
            yield i
            log.append(("after", i))

    for x in produce():
        if x == state:
            break
        if x == 0:
            continue
        log.append(x)
    return tuple(log)


@on(0, 1)
def consumer_error_skips_the_generators_handler(state):
    def produce():
        try:
            yield state
        except ZeroDivisionError:
            yield 5

    return tuple([1 // x for x in produce()])


@on(1, 3)
def yielded_list_is_shared(state):
    def produce():
        cells = [0]
        for cells[0] in range(state):
            yield cells

    return tuple(map(tuple, produce())), tuple(map(tuple, list(produce())))


@on((), (1,))
def stop_iteration_in_a_generator(state):
    return tuple(next(iter(state)) for _ in range(2))


@on(1, 2, refused="what a generator returns")
def value_of_yield_from(state):
    def inner():
        yield state
        return 7

    def outer():
        yield (yield from inner())

    return tuple(outer())


@on(*ROWS, refused="used more than once")
def zip_consumes_one_more(state):
    values = iter(state)
    return tuple(zip(values, "a")), tuple(values)


@on(*ROWS, refused="kept in a container")
def zip_of_one_iterator(state):
    return tuple(zip(*[iter(state)] * 2))


@on(*ROWS)
def strict_zip(state):
    return tuple(zip(state, "abc", strict=True))


@on(*ROWS)
def map_filter_enumerate(state):
    return tuple(enumerate(filter(None, map(operator.mul, state, (1, 2, 3))), start=-1))


@on(*ROWS)
def combinatorics(state):
    return tuple(itertools.combinations(state, 2)), tuple(itertools.permutations(state))


@on(0, 1, 2)
def products(state):
    return tuple(itertools.product("ab", repeat=state)), tuple(itertools.combinations((), state))


@on(*ROWS, refused="kept in a container")
def groups_expire(state):
    groups = list(itertools.groupby(state))
    return tuple((key, tuple(group)) for key, group in groups)


@on(*ROWS, "aab")
def run_lengths(state):
    return tuple((key, len(list(group))) for key, group in itertools.groupby(state))


@on(0, 3, refused="zip of two iterators")
def infinite_iterators(state):
    return tuple(itertools.islice(zip(itertools.count(5), itertools.cycle("ab")), state))


@on(*ROWS)
def reductions(state):
    return tuple(itertools.accumulate(state, max)), reduce(operator.sub, state)


@on((1, 2), (3, 4, 5), refused="the number of arguments is not known")
def partial_and_getters(state):
    return partial(arguments, 1, c=0)(*state, c=9), operator.itemgetter(1, 0)(state)
