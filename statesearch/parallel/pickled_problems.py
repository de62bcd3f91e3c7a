"""Problems that came from Python, not from a recipe, wrapped for another process."""

import io
import pickle
import sys
from hashlib import sha256
from types import FunctionType
from typing import Any, Protocol

from statesearch.errors import UnsupportedProblemError
from statesearch.problem import Problem
from statesearch.registry.registry import Registry, catalog_of


class ProblemFactory(Protocol):
    """Problems that can cross to another process: a `Recipe` or a `PickledProblems`."""

    @property
    def digest(self) -> str: ...

    def make(self) -> tuple[list[Problem[Any]], Registry]: ...


class PickledProblems:
    """Pickled problems, and the engines that they may be solved with."""

    def __init__(self, problems: list[Problem[Any]], registry: Registry) -> None:
        engines = catalog_of(registry).entries("engine")
        self._pickled = pickle_by_value((problems, engines))
        self.digest = sha256(self._pickled).hexdigest()

    def make(self) -> tuple[list[Problem[Any]], Registry]:
        problems, engines = pickle.loads(self._pickled)
        registry = Registry()
        catalog_of(registry).update("engine", engines)
        return problems, registry


_made: dict[str, tuple[list[Problem[Any]], Registry]] = {}


def problems_from(factory: ProblemFactory) -> tuple[list[Problem[Any]], Registry]:
    """Return what a factory makes. A worker that is given it again need not make it again."""
    if (known := _made.get(factory.digest)) is None:
        _made.clear()
        known = _made[factory.digest] = factory.make()
    return known


def pickle_by_value(value: object) -> bytes:
    """Pickle lambdas too, and the code of any module that another process could not import."""
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, obj: Any) -> Any:
            if isinstance(obj, type | FunctionType):
                module = sys.modules.get(obj.__module__)
                if module is not None and not _is_importable(module.__name__):
                    cloudpickle.register_pickle_by_value(module)
            return super().reducer_override(obj)

    stream = io.BytesIO()
    try:
        Pickler(stream).dump(value)
    except (TypeError, ValueError, AttributeError, pickle.PicklingError) as error:
        raise UnsupportedProblemError(
            f"each run has a process of its own, but this cannot be pickled to send there: {error}"
        ) from error
    return stream.getvalue()


def _is_importable(name: str) -> bool:
    package = name.partition(".")[0]
    return package == "__main__" or any(finder.find_spec(package, None) for finder in sys.meta_path)
