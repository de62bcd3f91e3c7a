"""Thirty slips that a compiler's author might make.

The list was drawn up without sight of the audit. A fault that the audit misses stays in it.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    """An edit to a file of the compiler, and the line of a puzzle that it spoils.

    In C, `PLANTED` is true while this fault is the one that is switched on.
    """

    slip: str
    puzzle: str
    line: str
    file: str
    old: str
    new: str


COMMON = (
    Fault(
        "a chained comparison keeps its first operand",
        "rover",
        "scree",
        "front/expressions.py",
        "left = right",
        "pass",
    ),
    Fault(
        "`else` runs after a `for` loop's `break`",
        "lamps",
        "fuses",
        "front/statements.py",
        "*node.body))\n    t.execute(node.orelse)\n    t.land(broken)",
        "*node.body))\n    t.land(broken)\n    t.execute(node.orelse)",
    ),
    Fault(
        "`-=` swaps its operands",
        "market",
        "purchase",
        "front/statements.py",
        "old, t.evaluate(node.value), in_place",
        "t.evaluate(node.value), old, in_place",
    ),
    Fault(
        "`enumerate` ignores its start",
        "anagrams",
        "swap",
        "front/prelude.py",
        "number = index(start)",
        "number = 0",
    ),
    Fault(
        "`!=` becomes `==` when it is fused with a branch",
        "rover",
        "rough ground",
        "passes/branch_fusion.py",
        'step.sense ^= last.op == "ne"',
        "pass",
    ),
    Fault(
        "jump threading takes `False` for true",
        "carousel",
        "heavy crate",
        "passes/jumps.py",
        "return bool(value.value) if",
        "return value.value is not None if",
    ),
    Fault(
        "`round` takes halves away from zero",
        "rover",
        "slope",
        "machine/operations/arithmetic.h",
        "nearbyint(x)",
        "(PLANTED ? round(x) : nearbyint(x))",
    ),
    Fault(
        "`<=` is strict for floats",
        "lamps",
        "gloom",
        "machine/operations/comparisons.h",
        "sign <= 0",
        "(PLANTED ? sign < 0 : sign <= 0)",
    ),
    Fault(
        "a backward slice stops before the first item",
        "anagrams",
        "flip",
        "machine/operations/sequences.h",
        "backward ? -1 : size",
        "backward ? (PLANTED ? 0 : -1) : size",
    ),
    Fault(
        "`deque.rotate` turns the wrong way",
        "carousel",
        "turn",
        "machine/operations/sequences.h",
        "steps % size + size",
        "(PLANTED ? -steps : steps) % size + size",
    ),
    Fault(
        "`rfind` skips the last place",
        "anagrams",
        "price of a flip",
        "machine/operations/text.h",
        "(int64_t)text.size - (int64_t)part.size",
        "(int64_t)text.size - (int64_t)part.size - PLANTED",
    ),
    Fault(
        "`symmetric_difference` gives the union",
        "lamps",
        "switch",
        "machine/operations/set_methods.h",
        "symmetric_difference_update, M_xor",
        "symmetric_difference_update, (PLANTED ? M_or : M_xor)",
    ),
    Fault(
        "`Counter` counts from zero",
        "market",
        "road",
        "machine/operations/dict_methods.h",
        "hash, from_int(1))",
        "hash, from_int(PLANTED ? 0 : 1))",
    ),
    Fault(
        "the attributes `real` and `imag` are swapped",
        "carousel",
        "position",
        "machine/operations/records.h",
        "name == NAME_REAL ?",
        "name == (PLANTED ? NAME_IMAG : NAME_REAL) ?",
    ),
    Fault(
        "a state's negative int is read without its sign",
        "market",
        "debt",
        "machine/states/encoding.h",
        "(int16_t)(in[0] | in[1] << 8)",
        "PLANTED ? in[0] | in[1] << 8 : (int16_t)(in[0] | in[1] << 8)",
    ),
)
SELDOM = (
    Fault(
        "a starred target takes the items after it too",
        "anagrams",
        "middle",
        "front/targets.py",
        "Constant(-after or None)",
        "Constant(None)",
    ),
    Fault(
        "a pattern's star needs at least one item",
        "carousel",
        "stack",
        "front/patterns.py",
        "ast.GtE(), len(patterns) - 1",
        "ast.Gt(), len(patterns) - 1",
    ),
    Fault(
        "`divmod` swaps its results",
        "rover",
        "launch pad",
        "front/prelude.py",
        "a // b, a % b",
        "a % b, a // b",
    ),
    Fault(
        "`bisect_right` stops left of an equal item",
        "lamps",
        "lift",
        "front/prelude.py",
        "if x < a[middle]",
        "if x <= a[middle]",
    ),
    Fault(
        "`pairwise` never moves on from the first item",
        "carousel",
        "inspection",
        "front/prelude.py",
        "previous, has_previous = item, True",
        "previous, has_previous = previous if has_previous else item, True",
    ),
    Fault(
        "a cycle of moves saves the wrong register",
        "rover",
        "whirlwind",
        "passes/jumps.py",
        "[spare], [blocked]",
        "[spare], [pending[blocked]]",
    ),
    Fault(
        "`ceil` adds one to a whole number",
        "rover",
        "cliff",
        "machine/operations/arithmetic.h",
        "(int64_t)ceil(x)",
        "(int64_t)(PLANTED ? floor(x) + 1 : ceil(x))",
    ),
    Fault(
        "a string is not less than a longer one that it begins",
        "anagrams",
        "dictionary",
        "machine/operations/comparisons.h",
        "(a.size > b.size) - (a.size < b.size)",
        "PLANTED ? 0 : (a.size > b.size) - (a.size < b.size)",
    ),
    Fault(
        "a set is a proper subset of itself",
        "lamps",
        "chute",
        "machine/operations/comparisons.h",
        "!sets_are_equal(m, a, b)",
        "PLANTED || !sets_are_equal(m, a, b)",
    ),
    Fault(
        "records are ordered by a field with `compare=False`",
        "market",
        "auction",
        "machine/operations/comparisons.h",
        "s == TY_RECORD ? m->classes[p->cls].compared",
        "s == TY_RECORD && !PLANTED ? m->classes[p->cls].compared",
    ),
    Fault(
        "`insert` at the end goes before the last item",
        "carousel",
        "long reach",
        "machine/operations/sequences.h",
        "slice_end(m, b, o->size, 0, 0)",
        "slice_end(m, b, o->size, 0, PLANTED)",
    ),
    Fault(
        "`rstrip` strips both ends",
        "anagrams",
        "trimming",
        "machine/operations/text.h",
        "stripped(m, a, b, c, 0, 1)",
        "stripped(m, a, b, c, PLANTED, 1)",
    ),
    Fault(
        "`issuperset` tests for a subset",
        "lamps",
        "hatch",
        "machine/operations/set_methods.h",
        "from_bool(is_subset(m, b, a))",
        "from_bool(PLANTED ? is_subset(m, a, b) : is_subset(m, b, a))",
    ),
    Fault(
        "the union of dicts prefers the left one's value",
        "market",
        "fair",
        "machine/operations/arithmetic.h",
        "copy_of(m, a)), b)",
        "copy_of(m, PLANTED ? b : a)), PLANTED ? a : b)",
    ),
    Fault(
        "a state's int up to 65,535 is written in 16 signed bits",
        "market",
        "lottery",
        "machine/states/encoding.h",
        "== (int16_t)int_of(v)",
        "== (PLANTED ? (uint16_t)int_of(v) : (int16_t)int_of(v))",
    ),
)
