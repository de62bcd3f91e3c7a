"""The seam between a problem and the native backend."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Generic, cast

from statesearch.problem import S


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
        # Given a function that failed and its packed states, it may raise a better error.
        self._explain: Callable[[str, list[int]], None] | None = None


def _unchanged(state: int) -> int:
    return state


def get_include() -> str:
    """Return the folder that holds `statesearch_kernel.h` and `statesearch_kernel.pxd`."""
    return os.path.join(os.path.dirname(__file__), "include")
