"""Comprehensions and generator expressions."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from statesearch.compiler.front.displays import iterable
from statesearch.compiler.front.expressions import branch
from statesearch.compiler.front.flow import Join, Unreachable
from statesearch.compiler.front.iteration import is_lazy, iterate, watch
from statesearch.compiler.front.scopes import Scope, summary_of
from statesearch.compiler.front.targets import assign
from statesearch.compiler.front.translator import EXPRESSIONS, Translator, translates
from statesearch.compiler.front.values import Consumer
from statesearch.compiler.ir import Value

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def _comprehend(
    t: Translator,
    node: Comprehension,
    give: Callable[[], object],
    then: Consumer | None,
    first: Value,
    outer: Scope,
) -> None:
    """Translate a comprehension's loops, with `give` innermost. `first` is its first iterable."""
    names = summary_of(*(clause.target for clause in node.generators)).bound
    scope = Scope(outer.function, outer, sorted(names))
    scope.caller, scope.is_generator = outer, isinstance(node, ast.GeneratorExp)
    results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]

    def loop(depth: int, source: Value) -> None:
        clause, later = node.generators[depth], node.generators[depth + 1 :]

        def take(item: Value) -> None:
            skipped = Join()
            with suppress(Unreachable):
                assign(t, clause.target, item)
                for condition in clause.ifs:
                    branch(t, condition, False, skipped)
                if later:
                    loop(depth + 1, iterable(t, later[0].iter))
                else:
                    give()
            t.land(skipped)

        inside = [
            clause.target,
            *clause.ifs,
            *(part for c in later for part in (c.target, c.iter, *c.ifs)),
        ]
        iterate(t, source, t.consumer(take, *inside, *results, then=then))

    here, t.scope = t.scope, scope
    try:
        loop(0, first)
    finally:
        t.scope = here


@translates(EXPRESSIONS, ast.GeneratorExp)
def _generator(t: Translator, node: ast.GeneratorExp) -> Value:
    first, scope, place = iterable(t, node.generators[0].iter), t.scope.capture(), t.place

    def run(consumer: Consumer) -> None:
        here, t.place = t.place, place
        _comprehend(t, node, lambda: consumer.take(t.evaluate(node.elt)), consumer, first, scope)
        t.place = here

    iterator = watch(t, t.iterator(run), first)
    iterator.gathers = _gathered(t, node, first)
    return iterator


@translates(EXPRESSIONS, ast.ListComp, ast.SetComp, ast.DictComp)
def _comprehension(t: Translator, node: ast.ListComp | ast.SetComp | ast.DictComp) -> Value:
    first = iterable(t, node.generators[0].iter)
    result = t.new({ast.ListComp: list, ast.SetComp: set}.get(type(node), dict))
    if isinstance(node, ast.ListComp) and (gather := _gathered(t, node, first)):
        gather(result)
        return result

    def give() -> None:
        if isinstance(node, ast.DictComp):
            t.change("setitem", result, t.evaluate(node.key), t.evaluate(node.value))
        else:
            op = "append" if isinstance(node, ast.ListComp) else "set_add"
            t.change(op, result, t.evaluate(node.elt))

    _comprehend(t, node, give, None, first, t.scope)
    return result


def _gathered(
    t: Translator, node: ast.ListComp | ast.GeneratorExp, places: Value
) -> Callable[[Value], object] | None:
    """If this is `source[i] for i in places`, return what adds those to a new list in one step."""
    scope, clause = t.scope, node.generators[0]
    if len(node.generators) > 1 or clause.ifs or is_lazy(places):
        return None

    def gather(source: str, result: Value) -> None:
        here, t.scope = t.scope, scope
        whole, t.scope = t.load(source), here
        t.change("gather", result, whole, places)

    match node.elt, clause.target:
        case ast.Subscript(ast.Name(source), ast.Name(index)), ast.Name(target):
            return partial(gather, source) if index == target != source else None
    return None
