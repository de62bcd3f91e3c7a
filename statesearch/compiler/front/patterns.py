"""The `match` statement."""

import ast
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from statesearch.compiler.front.expressions import branch
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import unpack
from statesearch.compiler.front.library import known
from statesearch.compiler.front.members import attribute
from statesearch.compiler.front.operators import (
    branch_on_comparison,
    branch_on_truth,
    has_type,
    is_instance,
    length,
    require_instance,
)
from statesearch.compiler.front.targets import around_star
from statesearch.compiler.front.translator import STATEMENTS, Named, Translator, translates
from statesearch.compiler.ir import Constant, Value

_SEQUENCE_FLAG = 1 << 5  # of the types that a sequence pattern matches
_MATCHED_WHOLE = (bool, bytearray, bytes, dict, float, frozenset, int, list, set, str, tuple)


@translates(STATEMENTS, ast.Match)
def _match(t: Translator, node: ast.Match) -> None:
    subject, done = t.evaluate(node.subject), Join()
    for case in node.cases:
        other = Join()
        with suppress(Unreachable):
            for name, value in _bindings(t, case.pattern, subject, other).items():
                t.store(name, value)
            if case.guard:
                branch(t, case.guard, False, other)
            t.execute(case.body)
        t.jump(done)
        if not t.land(other):
            break
    t.land(done)


def _bindings(t: Translator, pattern: ast.pattern, subject: Value, mismatch: Join) -> Named:
    """Return the names that a pattern binds, or go to `mismatch`."""
    match pattern:
        case ast.MatchValue(value):
            branch_on_comparison(t, ast.Eq(), subject, t.evaluate(value), False, mismatch)
            return {}
        case ast.MatchSingleton(singleton):
            branch_on_comparison(t, ast.Is(), subject, Constant(singleton), False, mismatch)
            return {}
        case ast.MatchAs(inner, name):
            bound = _bindings(t, inner, subject, mismatch) if inner else {}
            return bound | ({name: subject} if name else {})
        case ast.MatchStar(name):
            return {name: subject} if name else {}
        case ast.MatchOr(alternatives):
            return _of_any(t, alternatives, subject, mismatch)
        case ast.MatchSequence(patterns):
            items = _items(t, patterns, subject, mismatch)
        case ast.MatchClass():
            patterns = [*pattern.patterns, *pattern.kwd_patterns]
            items = _attributes(t, pattern, subject, mismatch)
        case _:
            t.refuse("a mapping pattern is not compiled")
    parts = zip(patterns, items, strict=True)
    return {n: v for inner, item in parts for n, v in _bindings(t, inner, item, mismatch).items()}


def _of_any(
    t: Translator, alternatives: list[ast.pattern], subject: Value, mismatch: Join
) -> Named:
    matched, names = Join(), list[str]()
    for alternative in alternatives:
        other = Join()
        with suppress(Unreachable):
            bound = _bindings(t, alternative, subject, other)
            names = sorted(bound)
            t.jump(matched, t.make_tuple([bound[name] for name in names]))
        if not t.land(other):
            break
    t.jump(mismatch)
    return dict(zip(names, unpack(t, t.land_value(matched), len(names)), strict=True))


def _items(
    t: Translator, patterns: list[ast.pattern], subject: Value, mismatch: Join
) -> Sequence[Value]:
    is_sequence = has_type(t, subject, lambda kind: bool(kind.__flags__ & _SEQUENCE_FLAG))
    branch_on_truth(t, is_sequence, False, mismatch)
    require_instance(t, subject, (tuple, list, deque, range))
    stars = [place for place, pattern in enumerate(patterns) if isinstance(pattern, ast.MatchStar)]
    op, size = (ast.GtE(), len(patterns) - 1) if stars else (ast.Eq(), len(patterns))
    branch_on_comparison(t, op, length(t, subject), Constant(size), False, mismatch)
    return around_star(t, subject, stars[0], size - stars[0]) if stars else unpack(t, subject, size)


def _attributes(
    t: Translator, pattern: ast.MatchClass, subject: Value, mismatch: Join
) -> Sequence[Value]:
    cls = known(t, t.evaluate(pattern.cls))
    if not isinstance(cls, type):
        t.fail()
    branch_on_truth(t, is_instance(t, subject, cls), False, mismatch)
    if cls in _MATCHED_WHOLE and len(pattern.patterns) == 1 and not pattern.kwd_attrs:
        return [subject]
    positional = getattr(cls, "__match_args__", ()) if pattern.patterns else ()
    names = [*positional[: len(pattern.patterns)], *pattern.kwd_attrs]
    if type(positional) is not tuple or len(set(names)) != len(pattern.patterns) + len(
        pattern.kwd_patterns
    ):
        t.fail()
    return [attribute(t, subject, name) for name in names]
