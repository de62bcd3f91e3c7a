"""What must be known of Python's own cache, before a memo of the machine's may stand for it."""

import gc
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from statesearch.compiler.blame import is_from_a_signal
from statesearch.compiler.ir import Cache, Constant, Question, Value


def is_up_to_date(cached: Any, poll: Callable[[], None]) -> bool:
    """Say whether the function would give again all that its cache holds.

    It would not if the world has changed since. Only the garbage collector can see the cache.
    """
    if not (size := cached.cache_info().currsize):
        return True
    tables = [part for part in gc.get_referents(cached) if type(part) is dict and len(part) == size]
    keys = [key for table in tables if table is not vars(cached) for key in table]
    if len(keys) != size or cached.cache_parameters()["typed"]:
        return False
    for key in keys:
        poll()
        arguments = key if type(key) is tuple else (key,)
        if object in map(type, arguments) or not _gives_again(cached, arguments):
            return False  # a bare object marks where keywords begin
    return True


def _gives_again(cached: Any, arguments: Sequence[Any]) -> bool:
    try:
        held, fresh = cached(*arguments), cached.__wrapped__(*arguments)
        return type(held) is type(fresh) and bool(held == fresh)
    except Exception as error:
        if is_from_a_signal(error):
            raise
        return False


class CachedCall(NamedTuple):
    """The parameters that a call gives by place, by a star and by name. Its key depends on that."""

    cached: Any
    placed: tuple[str, ...]
    star: str | None
    named: tuple[str, ...]

    def cache(self, fixed: Mapping[str, Value], passed: Sequence[str]) -> Cache:
        """Describe the memo of a subroutine that is made for some arguments, and passed others."""
        known = {name: value.value for name, value in fixed.items() if isinstance(value, Constant)}

        def call(*arguments: Any) -> Any:
            values = known | dict(zip(passed, arguments, strict=True))
            return self.cached(
                *[values[name] for name in self.placed],
                *(values[self.star] if self.star else ()),
                **{name: values[name] for name in self.named},
            )

        question = Question(call, takes_anything=True) if len(known) == len(fixed) else None
        return Cache(self.cached.cache_info().maxsize or 0, question)
