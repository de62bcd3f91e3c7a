"""The primitives that engines drive, in plain Python and in native code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from statesearch.abilities import Abilities, name_of
from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.kernel import Kernel
from statesearch.notices import notice
from statesearch.problem import Problem, S
from statesearch.run import Run, preparing
from statesearch.text import brief

if TYPE_CHECKING:
    from statesearch.backends.primitives import Backend, PackedBackend

BACKENDS = ("auto", "native", "python")

_NOT_BUILT = (
    "the native backend was not built, so searches run in plain Python, many times slower"
    " (install a C compiler, then reinstall statesearch)"
)


def is_native_built() -> bool:
    """Say whether this installation has the native backend."""
    try:
        import statesearch.backends.native._primitives  # noqa: F401
    except ImportError:
        return False
    return True


def check_backend(backend: str) -> None:
    """Raise `InputError` unless `backend` is one that can be asked for."""
    if backend not in BACKENDS:
        raise InputError(f"backend must be one of {', '.join(BACKENDS)}, not {brief(backend)}")


def find_kernel(problem: Problem[S], abilities: Abilities[S], backend: str) -> Kernel[S] | None:
    """Return the kernel to search with, or None for Python. `"native"` never falls back."""
    check_backend(backend)
    if backend == "python":
        return None
    if abilities.kernel is None:
        lack = (
            f"the native backend needs a kernel() method, which {name_of(problem)} lacks"
            " (statesearch.jit makes one from Python)"
        )
    elif not is_native_built():
        lack = _NOT_BUILT
        if backend == "auto":
            notice(lack)
    elif kernel := abilities.kernel():
        return kernel
    else:
        lack = (
            f"this instance of {name_of(problem)} has no kernel for the native backend, most"
            " often because its states do not fit in 64 bits (use the Python backend)"
        )
    if backend == "native":
        raise UnsupportedProblemError(lack)
    return None


def put_on_backend(run: Run[S], backend: str) -> None:
    """Give `run` its kernel, if it is to have one. Loading and compiling count as preparing."""
    with preparing():
        run._kernel = find_kernel(run.problem, run.abilities, backend)
        if run._kernel is None:  # importing it is no part of the search either
            import statesearch.backends.python  # noqa: F401
    run.backend = "python" if run._kernel is None else "native"


def backend_of(run: Run[S]) -> Backend[S]:
    """Return the primitives for the backend that `run` is on."""
    if run._kernel is None:
        from statesearch.backends.python import PythonBackend

        return PythonBackend(run)
    return packed_backend_of(run)


def packed_backend_of(run: Run[S]) -> PackedBackend[S]:
    """Return the primitives for a run that has a kernel."""
    from statesearch.backends.native._primitives import NativeBackend

    return NativeBackend(run)
