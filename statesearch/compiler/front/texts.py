"""Writing values as text. Most text in rules is the name of a move, which no search reads."""

from collections.abc import Callable
from functools import partial

from statesearch.compiler.front.translator import Translator
from statesearch.compiler.front.values import kind_of
from statesearch.compiler.ir import Effect, Value
from statesearch.compiler.layouts import class_member, is_generated
from statesearch.compiler.world import World


def written(t: Translator, op: str, write: Callable[..., str], *values: Value) -> Value:
    """Return the text that `write` makes of the values' `str` or `repr`, and of nothing else.

    If it is never read it is not made, and guards check instead that making it could not fail.
    """
    if t.handler is not None and t.function.is_subroutine:  # or a caller might catch its error
        return t.emit(op, *values, ask=write, kind=str)
    text = t.emit(op, *values, ask=write, kind=str, effect=Effect.NONE)
    for value in values:
        if kind_of(value) is not str:
            t.emit("require_printable", value, detail=text, ask=partial(_prints_fields, t.world))
    return text


def _prints_fields(world: World, number: int) -> bool:
    """Say whether the text of a class's instance is made of its fields' alone."""
    cls = world.layouts[number].cls
    if any(callable(field.repr) for field in getattr(cls, "__attrs_attrs__", ())):
        return False
    return is_generated(class_member(cls, "__repr__")) and all(
        class_member(cls, name) is vars(object)[name] for name in ("__str__", "__format__")
    )
