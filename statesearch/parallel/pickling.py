"""Pickling code for another process, which may find other code under the same names."""

import io
import pickle
import sys
from contextlib import suppress
from functools import cache, lru_cache
from threading import Lock, RLock
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from statesearch.errors import UnsupportedProblemError
from statesearch.parallel.kept_hashes import rehashing
from statesearch.provenance.libraries import library_version
from statesearch.provenance.survey import CACHED_FUNCTION, module_of
from statesearch.provenance.values import holds_one_value
from statesearch.support.sources import RECEIVED, NoSourceError, definition_of_code

_LOCKS = type(Lock()), type(RLock())
_FUNCTION_PARTS = ("__defaults__", "__kwdefaults__", "__qualname__", "__module__", "__doc__")


def pickle_by_value(value: object, *, all_functions: bool = False) -> bytes:
    """Pickle lambdas too, and the code of any module that another process could not import.

    With `all_functions`, every function of the user's goes as code. It will use the variables that
    its module has there, so those must be sent as well.
    """
    stream = io.BytesIO()
    try:
        _Pickler(stream, all_functions).dump(value)
    except MemoryError:
        raise
    except Exception as error:  # an object may refuse in any way
        raise UnsupportedProblemError(
            f"each run has a process of its own, but this cannot be pickled to send there: {error}"
        ) from error
    return stream.getvalue()


def is_importable(name: str) -> bool:
    """Say whether another process would import a module, and not be sent it."""
    package = name.partition(".")[0]
    return package != "__main__" and any(f.find_spec(package, None) for f in sys.meta_path)


class _Cell:
    """Stands for a cell, so that the closures which share it here do so there."""

    def __init__(self, cell: CellType) -> None:
        self.cell = cell

    def __reduce__(self) -> tuple[Any, ...]:
        with suppress(ValueError):  # it has no value yet
            return _empty_cell, (), (None, {"cell_contents": self.cell.cell_contents})
        return _empty_cell, ()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, stream: io.BytesIO, all_functions: bool) -> None:
        super().__init__(stream, pickle.HIGHEST_PROTOCOL)
        self._all_functions = all_functions
        self._cells: dict[int, _Cell] = {}
        self._is_importable, self._version = cache(is_importable), cache(library_version)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType | ModuleType):
            name = value.__name__ if isinstance(value, ModuleType) else value.__module__
            if name in sys.modules and name != "__main__" and not self._is_importable(name):
                cloudpickle.register_pickle_by_value(sys.modules[name])
        if type(value) is FunctionType and self._goes_as_code(value):
            cells = [self._cells.setdefault(id(c), _Cell(c)) for c in value.__closure__ or ()]
            parts = {part: getattr(value, part) for part in _FUNCTION_PARTS}
            arguments = value.__code__, module_of(value), value.__name__, cells
            return _function, arguments, (vars(value), parts)
        if type(value) is CACHED_FUNCTION and self._goes_as_its_value(value):
            return _getter, (), [value()], None, None, _fill_getter
        if type(value) is CACHED_FUNCTION and self._is_users(value.__wrapped__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value) is CodeType:
            _, parts = self.dispatch_table[CodeType](value)
            return _code, (parts, value.co_filename, _pickled_definition(value), __debug__)
        if type(value) in _LOCKS:
            return _new_lock, (type(value) is _LOCKS[1],)
        return rehashing(value) or super().reducer_override(value)

    def _is_users(self, function: object) -> bool:
        return self._all_functions and not self._version(getattr(function, "__module__", None))

    def _goes_as_its_value(self, cached: Any) -> bool:
        """The value may have been changed since it was made. An open file must be made again."""
        if self._version(cached.__module__) or not holds_one_value(cached):
            return False
        with suppress(Exception):
            return bool(cloudpickle.dumps(cached()))
        return False

    def _goes_as_code(self, function: FunctionType) -> bool:
        if not (self._all_functions and (module := module_of(function))):
            return False
        return self._is_importable(module.__name__) and not self._version(module.__name__)


def _new_lock(is_reentrant: bool) -> object:
    return RLock() if is_reentrant else Lock()


def _empty_cell() -> CellType:
    return CellType()


def _pickled_definition(code: CodeType) -> bytes | None:
    """It goes with the code, since the other process may not have the text."""
    with suppress(NoSourceError, RecursionError):
        return pickle.dumps(definition_of_code(code, {}))
    return None


def _code(
    parts: tuple[Any, ...], file: str, definition: bytes | None, has_asserts: bool
) -> CodeType:
    """cloudpickle erases the name of the file, by which messages give the user's line."""
    code = CodeType(*parts).replace(co_filename=file)
    if definition and has_asserts == __debug__:
        RECEIVED.setdefault(code, pickle.loads(definition))
    return code


def _function(code: CodeType, module: ModuleType, name: str, cells: list[CellType]) -> FunctionType:
    return FunctionType(code, vars(module), name, None, tuple(cells))


def _getter() -> Any:
    """It is filled afterwards, since its value may lead back to it."""
    getter: Any = cache(lambda: getter.value)
    return getter


def _fill_getter(getter: Any, values: list[object]) -> None:
    [getter.value] = values
    getter()


def _cached(function: FunctionType, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)
