"""Problems with known answers."""

from collections.abc import Iterator

from bundled_pancake.encoding import stack_of
from bundled_pancake.problem import PancakeProblem

_PANCAKE_NUMBERS = (0, 1, 3, 4, 5, 7, 8, 9, 10)  # OEIS A058986: the most flips that n can need
_HARDEST_STACKS = ("1", "21", "132", "3142", "35142", "462513", "6417352", "35174826", "194725836")


def pancake() -> Iterator[tuple[PancakeProblem, int]]:
    """Pancakes: a hardest stack of each size from 1 to 9 (OEIS A058986)."""
    for sizes, flips in zip(_HARDEST_STACKS, _PANCAKE_NUMBERS, strict=True):
        yield PancakeProblem(stack_of(sizes)), flips


def pancake_burnt() -> Iterator[tuple[PancakeProblem, int]]:
    """Burnt pancakes: 1 to 8 in order, with every burnt side up (OEIS A078942)."""
    for count, flips in enumerate((1, 4, 6, 8, 10, 12, 14, 15), 1):
        yield PancakeProblem(bytes(layer ^ 1 for layer in range(2 * count)), layers=2), flips
