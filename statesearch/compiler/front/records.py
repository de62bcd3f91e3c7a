"""Making instances of the rules' own classes."""

from collections.abc import Callable
from types import NoneType

from statesearch.compiler.front.iteration import collected, unpack
from statesearch.compiler.front.translator import Arguments, Named, Translator
from statesearch.compiler.front.values import Starred, kind_of, unset
from statesearch.compiler.ir import Constant, Value
from statesearch.compiler.layouts import MISSING, Layout, Parameter, own_method


def construct(t: Translator, cls: type, arguments: Arguments, keywords: Named) -> Value:
    """Return `cls(...)`."""
    layout = _layout_of(t, cls)
    if getattr(cls, "__abstractmethods__", None):
        t.fail()
    if initialiser := own_method(cls, "__init__"):
        record = t.build(cls, [unset()] * len(layout.fields), layout)
        result = t.call(Constant(initialiser), [record, *arguments], keywords)
        if kind_of(result) is not NoneType:
            with t.failing_unless() as is_none:
                t.branch_if_is(result, None, True, is_none)
        return record
    parameters = _parameters_of(t, layout)
    named = [p.name for p in parameters if p.name and not p.is_keyword_only]
    arguments = spread(t, arguments, len([name for name in named if name not in keywords]))
    given = dict(zip(named, arguments, strict=False))
    if len(arguments) > len(named) or given.keys() & keywords.keys():
        t.fail()
    given |= keywords
    if given.keys() - {parameter.name for parameter in parameters}:
        t.fail()
    values = {p.field: given.get(p.name or "") or _default(t, p) for p in parameters}
    fields = [values.get(name) or unset() for name in layout.fields]
    if layout.is_frozen and not layout.post_init and len(values) == len(fields):
        return t.make_tuple(fields, layout)
    record = t.build(cls, fields, layout)
    if layout.post_init:
        t.call(Constant(layout.post_init), [record])
    return record


def replace_fields(
    t: Translator, cls: type, field: Callable[[str], Value], changes: Named
) -> Value:
    """Return an instance like another, whose fields `field` gives, but for the changes."""
    parameters = _parameters_of(t, _layout_of(t, cls))
    kept = {p.name: field(p.field) for p in parameters if p.name and p.name not in changes}
    return construct(t, cls, (), kept | changes)


def spread(t: Translator, arguments: Arguments, count: int) -> Arguments:
    """Return the arguments with a starred one taken apart, so that there are `count` in all."""
    stars = [place for place, argument in enumerate(arguments) if isinstance(argument, Starred)]
    if not stars:
        return arguments
    star = arguments[stars[0]]
    assert isinstance(star, Starred)
    if len(stars) > 1 or count < len(arguments) - 1:
        t.refuse("the number of arguments is not known")
    wanted, given = count - len(arguments) + 1, collected(t, star.value)
    with t.failing_unless() as fits:  # Python must say what another number means
        t.branch_if_is(t.emit("len", given), wanted, True, fits)
    items = unpack(t, given, wanted)
    return [*arguments[: stars[0]], *items, *arguments[stars[0] + 1 :]]


def _layout_of(t: Translator, cls: type) -> Layout:
    layout = t.world.layout_of(cls)
    if not isinstance(layout, Layout):
        t.refuse(f"the class {cls.__name__} is not compiled: {t.world.why_foreign(cls)}")
    return layout


def _parameters_of(t: Translator, layout: Layout) -> list[Parameter]:
    if layout.parameters is None:
        t.refuse(f"the constructor of {layout.cls.__name__} does more than fill its fields")
    return layout.parameters


def _default(t: Translator, parameter: Parameter) -> Value:
    if parameter.factory is not None:
        return t.call(Constant(parameter.factory), ())
    if parameter.default is not MISSING:
        return Constant(parameter.default)
    return t.fail() if parameter.name else unset()
