"""Stacks as bytes, and as packed integers for the kernel.

A stack has one byte per pancake, top first, that counts the smaller ones. A burnt pancake has one
per side, the odd one burnt. A packed stack has four bits per pancake, the top one lowest.
"""

from collections.abc import Sequence
from decimal import Decimal

MOST_PANCAKES = 100
MOST_PACKED_PANCAKES = 16


def stack_of(words: Sequence[str], burnt: bool = False) -> bytes:
    """Return the stack of these distinct sizes. If `burnt`, a negative one has that side up."""
    sizes = [Decimal(word.lstrip("-") if burnt else word) for word in words]
    smaller = {size: count for count, size in enumerate(sorted(sizes))}
    sides = zip(sizes, ((1, 0) if word[0] == "-" else (0, 1) for word in words), strict=True)
    layers = (2 * smaller[size] + side for size, both in sides for side in both)
    return bytes(layers if burnt else [smaller[size] for size in sizes])


def pack(stack: bytes) -> int:
    """Return a stack as a word."""
    return int(stack.hex()[::-2], 16)


def unpack(pancakes: int, word: int) -> bytes:
    """Return the stack of so many pancakes that a word holds."""
    return bytes([word >> shift & 15 for shift in range(0, 4 * pancakes, 4)])
