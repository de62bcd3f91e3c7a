"""Problems with known answers."""

from collections.abc import Iterator

from bundled_rushhour.problem import RushHourProblem

_PUBLISHED = (
    (10, "oHoooxoHCCCKAAIJoKooIJDDooooooEEFFxo"),
    (15, "ooEoooooEFoHAAEFGHooooGoDBBoGoDCCooo"),
    (51, "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"),
    (60, "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"),
)


def rushhour() -> Iterator[tuple[RushHourProblem, int]]:
    """Rush Hour: four boards of 10 to 60 moves, from Michael Fogleman's database."""
    for moves, board in _PUBLISHED:
        yield RushHourProblem(board), moves
