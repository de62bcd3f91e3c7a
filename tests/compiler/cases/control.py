"""Branches, loops, exceptions and patterns."""

from tests.compiler.cases import on

VALUES = [0, 1, True, 1.0, -0.0, 0j, None, "", "ab", b"", (), (0,), (1, 2), frozenset()]


@on(*VALUES)
def truth(state):
    return bool(state), not state, 1 if state else 2


@on(*VALUES)
def and_or_give_operands(state):
    return state or "x", state and "y", state and 0 or None


@on(0, 2)
def short_circuit(state):
    return state and 4 // state, 0 < state < 4 // state, 4 // state if state else -1


@on((1, 2, 3), (9, 2), (0, 0))
def chain_evaluates_once(state):
    a = list(state)
    return 0 < a.pop() < 3 <= a.pop(), tuple(a)


@on((1, 1), (2, 1), (0, 0))
def mixed_chain(state):
    a, b = state
    return a == b in (1, 2), a != b != a, a < b == False


@on(1, 5)
def operand_is_read_before_walrus(state):
    x = state
    return x + (x := 10) + x, (x, x := 2, x)


@on((1, 0, 5), (2, 2, 0))
def augmented_target_is_read_first(state):
    a = list(state)
    a[a.pop() % 2] += a.pop(0) if len(a) > 5 else len(a)
    x = 1
    x += (x := 5)
    return tuple(a), x


@on((0, 1, 1), (5, 0, 1))
def value_before_target(state):
    a, d = list(state), {}
    d[a.pop()] = a.pop()
    return tuple(d.items())


@on(0, 1, 10, 100)
def parallel_assignment(state):
    a, b = 0, 1
    for _ in range(state):
        a, b = b, a + b
    return a


@on(1, 2)
def copy_outlives_reassignment(state):
    x = state
    y, pair = x, (x, x)
    x += 1
    return x, y, pair


@on(0, 1, 3)
def loop_variable_survives(state):
    for i in range(state):
        i += 10
    return i


@on(0, 3)
def range_is_fixed_at_the_start(state):
    n = state
    for i in range(n):
        n += 1
    return n


@on(0, 1)
def unbound_in_one_branch(state):
    if state:
        x = 1
    return x


@on((1, 1), (1, 0))
def unbound_in_a_second_call(state):
    def f(flag):
        if flag:
            x = 1
        return x

    return tuple(f(flag) for flag in state)


@on(0, 1)
def deleted_variable(state):
    x = 1
    if state:
        del x
    return x


@on(0, 1, 2, 3)
def type_changes_in_a_loop(state):
    x = True
    for i in range(state):
        x = (x + 1, x / 2, (x,))[i]
    return x


@on(0, 1, 2, 5)
def else_breaks_the_outer_loop(state):
    out = []
    for i in (0, 1, 2):
        for j in range(3):
            if i + j == state:
                break
            if j == 1:
                continue
            out.append((i, j))
        else:
            break
    return tuple(out)


@on(0, 3, 8)
def while_else(state):
    while (state := state - 1) > 0:
        if state == 5:
            break
    else:
        return "ended", state
    return state


@on((1, 2), ())
def comprehension_has_its_own_scope(state):
    x = state
    y = [x for x in x]
    return x, tuple(y)


@on((1, 2, 3), ())
def walrus_leaves_a_comprehension(state):
    total = 0
    sums = [total := total + x for x in state]
    return total, tuple(sums)


@on(0, 1, 5)
def dead_code_still_raises(state):
    1 // state
    (0, 1)[state]
    return 0


@on(0, 1)
def constant_error_is_not_reached(state):
    return 1 // 0 if state else 2


@on(0, 1)
def assertion(state):
    assert state, "empty"
    return state


@on(0, 1, 5, "a")
def handlers_match_by_class(state):
    try:
        x = (4, 2)[state] // state
    except LookupError:
        return "lookup"
    except (ValueError, ArithmeticError):
        return "arithmetic"
    else:
        return x


@on(0, 1)
def else_is_not_guarded(state):
    try:
        x = state
    except ZeroDivisionError:
        return -1
    else:
        return 1 // x


@on((1, 0, 2), (1, 2))
def work_before_an_error_stays(state):
    out, x = [], None
    try:
        for y in state:
            x = y
            out.append(2 // y)
    except ZeroDivisionError:
        out.append("stop")
    return x, tuple(out)


@on(2, 2**40)
def overflow_is_no_exception(state):
    try:
        return state * state
    except Exception:
        return "caught"


@on(0, 1, 2, 9)
def finally_runs_on_every_exit(state):
    out = []
    for i in range(3):
        try:
            if i == state:
                break
            if i == 1:
                continue
        finally:
            out.append(i)
    return tuple(out)


@on(1, 2)
def return_value_precedes_finally(state):
    try:
        return state
    finally:
        state = 0


@on(0, 1)
def raise_and_reraise(state):
    try:
        try:
            raise KeyError(state)
        except KeyError:
            if state:
                raise
    except LookupError:
        return "outer"
    return "inner"


@on(1, "a", handed_over=[0, 1])
def exception_arguments(state):
    try:
        return {}[state]
    except KeyError as error:
        return error.args


@on(*VALUES)
def match_literals(state):
    match state:
        case True:
            return "true"
        case 1 | None:
            return "one"
        case 0:
            return "zero"
    return "other"


@on(*VALUES, (1, 2, 3), ((1, 2), 0))
def match_sequences(state):
    match state:
        case [(a, b) as pair, _]:
            return a, b, pair
        case [a, b]:
            return b, a
        case [a, *rest]:
            return a, rest == [2, 3]
    return None


@on(*VALUES)
def match_classes(state):
    match state:
        case int(n):
            return n
        case str() | float():
            return "text or float"
    return None


@on((1, 2), (2, 1), ())
def failed_guard_keeps_its_bindings(state):
    a = None
    match state:
        case (a, b) if a > b:
            return "down"
    return a


@on("a", "b", refused="a mapping pattern is not compiled")
def match_mapping(state):
    match {state: 1, "z": 2}:
        case {"a": x, **rest}:
            return x, tuple(rest)
    return None
