"""Pickling the states of a breadth-first search, so that it goes on as if it had not stopped."""

import pickle
import sys
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from statesearch.problem import S
from statesearch.runs.run import ITEMS_PER_CHECK, Run
from statesearch.support.storage import Bytes, UnusableFileError

_PROTOCOL = 5
_PLUGIN_FILE = "_statesearch_plugin_"  # begins such a module's name; the rest depends on its path

# Modules that released checkpoints name, and where their classes are now.
_MOVED = {"statesearch__sokoban.level": "bundled_sokoban.level"}


def dump_states(run: Run[S], seen: Iterable[S], layer: list[S]) -> bytes:
    """Pickle the seen states and the newest layer among them, or raise `PicklingError`."""
    states, file = list(seen), _WatchedFile(run)
    _require_survival(run, states)
    pickle.dump((states, layer), file, _PROTOCOL)
    return file.getvalue()


def load_states(run: Run[S], data: Bytes) -> tuple[list[S], list[S]]:
    """Return the seen states and the newest layer, or raise `UnusableFileError`."""
    try:
        seen, layer = _Unpickler(run, data).load()
        _require_survival(run, seen)
        known = set(run.watching(seen))
        is_whole = len(known) == len(seen) and known.issuperset(layer) and len(layer) > 0
    except MemoryError:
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


def _require_survival(run: Run[S], states: list[S]) -> None:
    """A state that is not found again by its copy would be counted twice."""
    for first in range(0, len(states), ITEMS_PER_CHECK):
        run.check_limits()
        batch = states[first : first + ITEMS_PER_CHECK]
        try:
            survives = set(pickle.loads(pickle.dumps(batch, _PROTOCOL))) == set(batch)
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


class _Unpickler(pickle.Unpickler):
    """Finds a class wherever it, or its plugin file, is now."""

    def __init__(self, run: Run[Any], data: Bytes) -> None:
        super().__init__(_WatchedFile(run, data))
        real = run.model.real
        owners = (type(real.start), type(real.origin.source), real.successors)
        self._homes = {getattr(owner, "__module__", None) for owner in owners}

    def find_class(self, module: str, name: str, /) -> Any:
        if module.startswith(_PLUGIN_FILE):
            module = self._present_name(module, name.partition(".")[0])
        return super().find_class(_MOVED.get(module, module), name)

    def _present_name(self, former: str, member: str) -> str:
        """Prefer the problem's own file, then the same file, then one of the same name."""
        stem = former.rpartition("_")[0]
        loaded = [
            name
            for name, module in list(sys.modules.items())
            if name.startswith(_PLUGIN_FILE) and hasattr(module, member)
        ]
        return max(
            loaded,
            key=lambda name: (name in self._homes, name == former, name.rpartition("_")[0] == stem),
            default=former,
        )
