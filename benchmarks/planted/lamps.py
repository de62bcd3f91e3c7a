"""Walk a corridor whose switches toggle twelve lamps. Hatches open when most lamps are lit."""

from bisect import bisect_right

ROOMS = 8
ROOF = -1
SWITCHES = [
    [frozenset({room}), frozenset({room, 8 + room % 4})] if room < 4 else [frozenset({room})]
    for room in range(ROOMS)
]
FUSES = [(0, 5), (2, 9), (4, 7)]
EAST = frozenset({5, 6, 7})
ALARM = frozenset({0, 3, 9})
TARIFF = [10, 11]
START = (0, frozenset())


def moves(state):
    room, lit = state
    if room == ROOF:
        return
    for lamps in SWITCHES[room]:
        yield (room, lit.symmetric_difference(lamps)), 2  # switch
    step = 3
    if len(lit) / 12 <= 0.5:  # gloom
        step = 4
    for one, other in FUSES:  # fuses
        if one in lit and other in lit:
            break
    else:
        step -= 1
    if room > 0:
        yield (room - 1, lit), step
    if room < ROOMS - 1:
        yield (room + 1, lit), step
    if len(lit) >= 10:
        if room == 7:
            yield (0, lit), 1 if lit & EAST < EAST else 30  # chute
        elif room == 1:
            yield (6, lit), 1 if lit.issuperset(ALARM) else 30  # hatch
        elif room == 2:
            yield (ROOF, lit), 1 + bisect_right(TARIFF, len(lit))  # lift
