"""A warehouse with its walls and targets, and the boxes and the player in it."""

from collections.abc import Iterator

from bundled_sokoban.level import Level, State
from statesearch import Shape


def warehouse(level: Level) -> Iterator[Shape]:
    """Give what never moves."""
    for square in sorted(level.walls | level.floor):
        y, x = divmod(square, level.width)
        if square in level.walls:
            yield Shape(x=x, y=y, colour="grey")
        elif square in level.targets:
            yield Shape(x=x, y=y, label=".", colour="pink")


def pieces(level: Level, state: State) -> Iterator[Shape]:
    """Give the boxes and the player, each labelled as in a level's text."""
    for number, box in enumerate(state.boxes):
        y, x = divmod(box, level.width)
        label, colour = ("*", "green") if box in level.targets else ("$", "orange")
        yield Shape(x=x, y=y, key=number, label=label, colour=colour)
    y, x = divmod(state.player, level.width)
    label = "+" if state.player in level.targets else "@"
    yield Shape(x=x, y=y, key="player", label=label, colour="blue")
