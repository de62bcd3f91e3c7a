"""Sets, dicts and counters."""

from collections import Counter, defaultdict

from tests.compiler.cases import ALL, on

SETS = [frozenset(), frozenset({1}), frozenset({16, 8, 0}), frozenset({-1, -2, 3, 64})]


@on(*SETS)
def algebra(state):
    return state | {1}, state & {0, 1}, state - {8}, state ^ {1, 3}, state.union((5,), [6])


@on(*SETS)
def left_operand_gives_the_type(state):
    return type({1} | state) is set, type(state | {1}) is frozenset, set(state) == state


@on(*SETS)
def subsets_are_a_partial_order(state):
    return state < {1, 2}, state >= {1, 2}, state <= state, state < state, state.isdisjoint([1])


@on(frozenset({1}), (1,))
def operators_need_sets(state):
    return frozenset({2}) | state


@on((1, True, 1.0), (1.0, 1), (0j, 0))
def set_keeps_the_first_equal(state):
    return frozenset(state), frozenset(state[:1]) | {state[1]}


@on(frozenset({1.0}), frozenset({1.0, 2, 3}), handed_over=ALL)
def intersection_chooses_a_side(state):
    return state & {1, 5}, frozenset({1, 5}) & state


@on((0, 8, 16), ("a", (1, 2), None))
def equal_in_any_order(state):
    return frozenset(state) == frozenset(state[::-1]), frozenset(state) in {frozenset(state[::-1])}


@on(*SETS)
def in_place_union(state):
    a = b = set(state)
    f = g = state
    a |= {99}
    f |= {99}
    return frozenset(b), f, g


@on(*SETS)
def remove_and_discard(state):
    a = set(state)
    a.discard(8)
    a.remove(1)
    return frozenset(a)


@on(1, (1, 2))
def unhashable_member(state):
    return (state, []) in {1, 2}


@on(*SETS, handed_over=ALL)
def set_looks_up_as_frozenset(state):
    return set(state) in {frozenset({1})}


@on(*SETS)
def order_free_folds(state):
    return sum(state), max(state, default=0), tuple(sorted(state)), any(x > 8 for x in state)


@on(*SETS)
def order_free_image(state):
    return frozenset(x // 8 for x in state), sum(1 for x in state if x)


@on(*SETS, handed_over=[2, 3])
def first_of_set(state):
    return next(iter(state))


@on(*SETS, handed_over=[2, 3])
def pop_from_set(state):
    return set(state).pop()


@on(*SETS, handed_over=[2, 3])
def tuple_of_set(state):
    return tuple(state)


@on(frozenset({8, 1}), frozenset({-1, 5}), handed_over=ALL)
def unpack_set(state):
    a, b = state
    return a - b


@on(*SETS, handed_over=[2, 3])
def tie_in_min(state):
    return min(state, key=lambda x: x % 2), tuple(sorted(state, key=lambda x: x % 2))


@on(*SETS, handed_over=[2, 3])
def break_from_set(state):
    for x in state:
        if x % 2 == 0:
            return x
    return None


@on(*SETS, handed_over=[2, 3])
def last_of_set(state):
    return {x % 2: x for x in state}.get(0)


@on(frozenset({1e16, 1.0, -1e16, 3.0}), frozenset({0.1, 0.2, 0.3}), handed_over=ALL)
def float_sum_of_set(state):
    return sum(state)


@on(frozenset([0, 8]), frozenset([8, 0]), frozenset([16, 0, 1]), handed_over=[1, 2])
def any_over_set_may_raise(state):
    return any(16 // x for x in state)


@on(frozenset({frozenset({1}), frozenset({2}), frozenset({3})}), handed_over=ALL)
def sorting_sets_is_partial(state):
    return tuple(sorted(state))


@on(0, 1, handed_over=ALL)
def literal_set_has_an_order(state):
    return tuple(x + state for x in {16, 3, 8})


@on(*SETS)
def set_changed_while_looping(state):
    a = set(state)
    for x in a:
        a.add(x + 1000)
    return len(a)


@on((3, 1, 2), (1, 2, 1), tuple(range(40, 0, -1)))
def dict_keeps_insertion_order(state):
    d = {x: i for i, x in enumerate(state)}
    del d[1]
    d[1] = d[2] = -1
    return tuple(d.items()), d.popitem(), tuple(reversed(d))


@on(True, 1.0, 2)
def dict_keeps_the_first_key(state):
    return tuple({1: "a", state: "b"}.items())


@on(1, 2, 3)
def dict_defaults(state):
    d = {1: None, 2: 0}
    return d.get(state, 9), d.setdefault(state, 8), d.pop(state), d.pop(state, 7), len(d)


@on(1, 2, (1,))
def missing_key(state):
    return {1: 2}[state]


@on((1, 2), ())
def dicts_equal_in_any_order(state):
    return dict.fromkeys(state) == dict.fromkeys(state[::-1])


@on(1, 3)
def merge(state):
    d = {1: 1, 2: 2}
    return tuple((d | {state: 0}).items()), tuple({state: 0, **d}.items())


@on(1, 2)
def views_are_live(state):
    d = {1: 1}
    keys, values = d.keys(), d.values()
    d[state] = 5
    return tuple(keys), sum(values), frozenset(keys & {2})


@on(0, 1)
def dict_changed_while_looping(state):
    d = {0: 0, 5: 5}
    for key in d:
        d[key + state] = 1
    return tuple(d.items())


@on("ab", "a")
def fromkeys_shares_its_value(state):
    d = dict.fromkeys(state, [])
    d["a"].append(1)
    return tuple(map(len, d.values()))


@on(1, 2)
def defaultdict_read_inserts(state):
    d = defaultdict(list, {1: [0]})
    d.get(7)
    d[state]
    d[3].append(4)
    return tuple(d), 7 in d


@on("abca", "")
def counter_read_does_not_insert(state):
    c = Counter(state)
    return c["z"], len(c), tuple(c.most_common()), tuple(c.elements())


@on("aab", "bbc", "", refused="the method subtract is not compiled")
def counter_arithmetic(state):
    c = Counter(state)
    difference = c - Counter("ab")
    c.subtract("ab")
    c.update("c")
    return tuple(difference.items()), tuple(c.items()), Counter(a=0) == Counter()
