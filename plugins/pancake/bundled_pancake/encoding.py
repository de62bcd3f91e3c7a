"""Stacks as bytes, and as packed integers for the kernel.

Only the order of the sizes matters, so a stack has one byte per pancake, top first, that counts
the smaller pancakes. A packed stack has four bits per pancake, the top one lowest.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from decimal import Decimal

MOST_PANCAKES = 100
MOST_PACKED_PANCAKES = 16


def stack_of(sizes: Sequence[Decimal | int]) -> bytes:
    """Return the stack whose pancakes have these distinct sizes."""
    smaller = {size: count for count, size in enumerate(sorted(sizes))}
    return bytes([smaller[size] for size in sizes])


def pack(stack: bytes) -> int:
    """Return a stack as a word."""
    return int(stack.hex()[::-2], 16)


def unpack(pancakes: int, word: int) -> bytes:
    """Return the stack of so many pancakes that a word holds."""
    return bytes([word >> shift & 15 for shift in range(0, 4 * pancakes, 4)])
