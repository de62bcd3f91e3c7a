"""What a problem hands to the native backend."""

import os
from collections.abc import Callable
from typing import Any, Generic, cast

from statesearch.errors import UnsupportedProblemError
from statesearch.problem import S

VERSION = 1  # of the struct
MOST_NEIGHBOURS = 1 << 20  # of one state


class Kernel(Generic[S]):
    """A problem's rules in native code, over states packed into 64 bits.

    `address` points to an `ss_kernel` struct, which `statesearch_kernel.h` describes,
    and `owner` is whatever keeps that struct alive. `pack` and `unpack` convert between
    a state and an unsigned 64-bit integer; leave them out if the states are those integers.
    `prepare` is called with `"heuristic"` or `"heuristic_to_start"` before a search uses
    that function of the struct, so that costly tables are built only when needed.
    """

    def __init__(
        self,
        *,
        address: int,
        owner: object,
        pack: Callable[[S], int] | None = None,
        unpack: Callable[[int], S] | None = None,
        prepare: Callable[[str], None] | None = None,
    ) -> None:
        self.address = address
        self.owner = owner
        self.pack = pack or cast("Callable[[S], int]", _unchanged)
        self.unpack = unpack or cast("Callable[[int], S]", _unchanged)
        self.prepare = prepare


class ExplainedKernel(Kernel[S]):
    """A kernel that can say why one of its functions failed.

    Given that function's name and its packed states, `explain` may raise a better error.
    """

    explain: Callable[[str, list[int]], None]


class NumberingKernel(ExplainedKernel[S]):
    """A kernel that numbers its states from 0 as it meets them, and so serves one thread only."""

    def number_of(self, value: Any) -> int | None:
        """Return the number of a state, or None if it is new. It raises for some other values."""
        return None

    def tidy(self, live: int, count: int) -> bool:
        """Perhaps forget all states but those in the array at `live`, and renumber them there.

        Say whether it did.
        """
        return False

    def table(self, costs: bytearray) -> bytearray | None:
        """Return a `state_table` from what `by_number` gave, if the states have keys."""
        return None


# For a class of ours whose call cannot be compiled, what makes an equal function that can.
PLAIN_FORMS: dict[type, Callable[[Any], Callable[..., Any]]] = {}


def _unchanged(state: int) -> int:
    return state


def require_version(version: int) -> None:
    """Refuse a struct of another version, whose other fields may not even be there."""
    if version != VERSION:
        raise UnsupportedProblemError(
            f"the kernel's struct has version {version}, but this statesearch reads version"
            f" {VERSION} (rebuild the kernel with this statesearch's header)"
        )


def get_include() -> str:
    """Return the folder that holds `statesearch_kernel.h` and `statesearch_kernel.pxd`."""
    return os.path.join(os.path.dirname(os.path.dirname(__file__)), "include")
