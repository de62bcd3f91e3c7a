"""The primitives that engines drive, in plain Python and in native code."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from statesearch.errors import InputError, UnsupportedProblemError
from statesearch.kernels.kernel import Kernel
from statesearch.model.model import Model
from statesearch.primitives import Backend
from statesearch.problem import S
from statesearch.runs.run import Run
from statesearch.support.notices import notice
from statesearch.support.text import brief

if TYPE_CHECKING:
    from statesearch.backends.layers import ListedLayers, PackedBackend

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


def find_kernel(model: Model[S], backend: str) -> Kernel[S] | None:
    """Return the problem's own kernel, if it has one and `backend` allows it."""
    check_backend(backend)
    if backend == "python" or model.kernel is None:
        return None
    try:
        if is_native_built():
            return model.kernel()
        lack = _NOT_BUILT
    except ImportError as error:  # each compiled module is built, or not, by itself
        lack = (
            f"the kernel of {model.title} cannot be loaded, so it can be searched only in"
            f" plain Python, many times slower: {error} (reinstall its package)"
        )
    if backend == "native":
        raise UnsupportedProblemError(lack)
    notice(lack)
    return None


def backend_of(run: Run[S]) -> Backend:
    """Return the backend that `run` is on."""
    if run.kernel is None:
        from statesearch.backends.python import BACKEND
    else:
        from statesearch.backends.native._primitives import BACKEND
    return BACKEND


def layers_of(
    run: Run[S], roots: Iterable[S], *, backward: bool = False, keep_layers: bool = False
) -> ListedLayers[S]:
    """Begin with `roots` as the first layer. `shortest_path_layers` needs `keep_layers`."""
    layers: ListedLayers[S] = backend_of(run).breadth_first(
        run, roots, backward, False, keep_layers
    )
    return layers


def packed_backend_of(run: Run[S]) -> PackedBackend[S]:
    """Return what else the native backend can do for a run that has a kernel."""
    from statesearch.backends.native._primitives import NativeBackend

    return NativeBackend(run)
