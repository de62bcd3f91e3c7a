"""Pickling the states of a breadth-first search, so that it goes on as if it had not stopped.

A pickle may name any function, and loading it calls that. So a file may name only what the
problem's own states are made with, and nothing is imported on its word.
"""

import pickle
import sys
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from enum import EnumType
from io import BytesIO
from typing import Any

from statesearch.problem import S
from statesearch.runs.run import ITEMS_PER_CHECK, Run
from statesearch.support.storage import Bytes, UnusableFileError
from statesearch.support.text import brief

_PROTOCOL = 5

# What plain data is made with, by module. It may first appear deep in a search.
_PLAIN_DATA = {
    "builtins": "bool bytearray complex dict float frozenset int list object range set str tuple",
    "array": "array _array_reconstructor",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "numpy": "dtype",
    "numpy._core.multiarray": "scalar",
    "types": "SimpleNamespace",
}

Names = dict[tuple[str, str], Any]  # what a pickle may name, by module and name


class ForeignNameError(Exception):
    """A pickle names something that the problem's states are not known to be made with."""


def dump_states(run: Run[S], seen: Iterable[S], layer: list[S]) -> bytes:
    """Pickle the seen states and the newest layer among them, or raise `PicklingError`."""
    states, file = list(seen), _WatchedFile(run)
    _require_survival(run, states)
    pickle.dump((states, layer), file, _PROTOCOL)
    return file.getvalue()


def load_states(
    run: Run[S], data: Bytes, examples: Iterable[S], classes: Iterable[type]
) -> tuple[list[S], list[S]]:
    """Return the seen states and the newest layer, or raise `UnusableFileError`.

    They may be made of plain data, of what the `examples` are made of, and of those `classes`
    whose instances are values. Anything else is a `ForeignNameError`.
    """
    try:
        names = _plain_data() | _value_classes(classes) | _names_in(examples)
        seen, layer = _StateUnpickler(_WatchedFile(run, data), names).load()
        _require_survival(run, seen, lambda copy: _StateUnpickler(BytesIO(copy), names).load())
        known = set(run.watching(seen))
        is_whole = len(known) == len(seen) and known.issuperset(layer) and len(layer) > 0
    except (MemoryError, ForeignNameError):
        raise
    except Exception as error:  # unpickling runs the states' own code
        raise UnusableFileError(f"has states that cannot be restored: {error}") from error
    if not is_whole:
        raise UnusableFileError("is damaged")
    if len(seen) > len(layer) and known.isdisjoint(_landmarks(run, layer[0])):
        raise UnusableFileError("has states that do not equal those that the problem makes now")
    return seen, layer


def _landmarks(run: Run[S], newest: S) -> Iterable[S]:
    """Make states afresh, of which a search that has reached `newest` remembers at least one."""
    if run.abilities.undirected:
        return run.watching(run.model.successors(newest))
    return [run.model.start]


def _require_survival(
    run: Run[S], states: list[S], loads: Callable[[bytes], list[S]] = pickle.loads
) -> None:
    """A state that is not found again by its copy would be counted twice."""
    for first in range(0, len(states), ITEMS_PER_CHECK):
        run.check_limits()
        batch = states[first : first + ITEMS_PER_CHECK]
        try:
            survives = set(loads(pickle.dumps(batch, _PROTOCOL))) == set(batch)
        except MemoryError:
            raise
        except Exception as error:
            raise pickle.PicklingError(error) from error
        if not survives:
            raise pickle.PicklingError(
                "a state does not equal its pickled copy (make states of values that compare by"
                " content, such as an Enum in place of object())"
            )


class _WatchedFile(BytesIO):
    """Checks the limits at each frame of a pickle."""

    def __init__(self, run: Run[Any], data: Bytes = b"") -> None:
        super().__init__(data)
        self._run = run

    def read(self, size: int | None = -1, /) -> bytes:
        self._run.check_limits()
        return super().read(size)

    def write(self, data: Any, /) -> int:
        self._run.check_limits()
        return super().write(data)


def _plain_data() -> Names:
    return {
        (module, name): getattr(sys.modules[module], name)
        for module, names in _PLAIN_DATA.items()
        if module in sys.modules
        for name in names.split()
    }


def _value_classes(classes: Iterable[Any]) -> Names:
    """Return those that hash by content, less Python's own, of which few are plain data."""
    return {
        (cls.__module__, cls.__qualname__): cls
        for cls in classes
        if cls.__module__.partition(".")[0] not in sys.stdlib_module_names
        and cls.__hash__ not in (None, object.__hash__)
    }


def _names_in(states: Iterable[Any]) -> Names:
    """Return all that a pickle of these states names."""
    names: Names = {}

    class Recorder(pickle.Unpickler):
        def find_class(self, module: str, name: str, /) -> Any:
            return names.setdefault((module, name), super().find_class(module, name))

    Recorder(BytesIO(pickle.dumps(list(states), _PROTOCOL))).load()
    return names | {("builtins", "getattr"): _enum_member}


def _enum_member(cls: object, name: str) -> Any:
    """Stand in for `getattr`, with which some releases of Python pickle an enum's members."""
    if not isinstance(cls, EnumType):
        raise ForeignNameError(f"the attribute {brief(name)}")
    return cls[name]


class _StateUnpickler(pickle.Unpickler):
    """Finds only the given names, though their modules may since have moved or been renamed."""

    def __init__(self, file: BytesIO, names: Names) -> None:
        super().__init__(file)
        self._names = names

    def find_class(self, module: str, name: str, /) -> Any:
        if not (homes := [home for home, own in self._names if own == name]):
            raise ForeignNameError(brief(f"{module}.{name}"))
        [home] = get_close_matches(module, homes, n=1, cutoff=0)
        return self._names[home, name]
