"""Objects as they are now, with all that they use of the user's modules and classes.

Another process imports those modules afresh, and so knows nothing of what has since been put in
them. A snapshot therefore carries each variable, function and class attribute that its objects
use, and puts them back there.
"""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from types import MemberDescriptorType, ModuleType
from typing import Any, NamedTuple
from uuid import uuid4

from statesearch.errors import UnsupportedProblemError
from statesearch.parallel.pickling import is_importable, pickle_by_value
from statesearch.parallel.surroundings import WorldChangedError
from statesearch.provenance.survey import Survey, is_generated
from statesearch.provenance.values import ATOMS

_LAUNCH = uuid4().hex  # with the id of the process, it tells this one from all others
_subclasses: list[type] = []  # that were sent here; their bases hold them only weakly


class _Binding(NamedTuple):
    """Takes effect as it is unpickled, so before the objects that follow are hashed."""

    owner: object
    name: str
    value: object

    def __reduce__(self) -> tuple[Any, ...]:
        return _bind, ((_LAUNCH, os.getpid()), *self)


def _bind(sender: tuple[str, int], owner: object, name: str, value: object) -> None:
    if sender != (_LAUNCH, os.getpid()):  # a cluster's workers may be threads of the sender
        setattr(owner, name, value)


class Snapshot:
    """`survey` is that of `value`.

    What cannot be pickled, such as an open file, is left for the other process to
    import, and the whole is then checked against the survey.
    """

    def __init__(self, value: object, survey: Survey) -> None:
        bindings = sorted(_bindings(survey), key=lambda binding: type(binding.value) not in ATOMS)
        self._digest = self._hindrance = None
        rest = survey.subclasses, value
        try:
            self.pickled = pickle_by_value((bindings, *rest), all_functions=True)
        except UnsupportedProblemError as error:
            self._digest, self._hindrance = survey.digest, str(error.__cause__)
            self.pickled = pickle_by_value((list(filter(_can_be_sent, bindings)), *rest))

    def restore(self) -> Any:
        """Return a copy of the value, having given the modules and classes what they had."""
        try:
            _, subclasses, value = pickle.loads(self.pickled)
        except (ImportError, AttributeError, SyntaxError, OSError) as error:
            raise WorldChangedError(
                f"a worker cannot import the problem's code as it was: {error}"
                " (leave its files as they are during the runs)"
            ) from error
        _subclasses.extend(subclasses)
        if self._digest and Survey(value).digest != self._digest:
            raise WorldChangedError(
                f"the problem has changed since its code was imported, and a worker cannot be"
                f" sent it: {self._hindrance} (keep that apart from the data that the rules read)"
            )
        return value


def _bindings(survey: Survey) -> Iterator[_Binding]:
    """Leave out those whose owners go whole, and what Python itself put in a class."""
    for (owner, name), value in survey.bindings.items():
        if isinstance(owner, ModuleType):
            is_wanted = is_importable(owner.__name__)
        else:
            is_wanted = is_importable(owner.__module__) and not _is_built_in(owner, name, value)
        if is_wanted:
            yield _Binding(owner, name, value)


def _is_built_in(cls: Any, name: str, member: object) -> bool:
    if name.startswith("__"):
        return is_generated(getattr(member, "__wrapped__", member))
    if isinstance(cls, type) and issubclass(cls, Enum | tuple):
        fields = getattr(cls, "__members__", None) or getattr(cls, "_fields", ())
        return name.startswith("_") or name in fields
    return isinstance(member, MemberDescriptorType)


def _can_be_sent(binding: _Binding) -> bool:
    with suppress(UnsupportedProblemError):
        return bool(pickle_by_value(binding))
    return False
