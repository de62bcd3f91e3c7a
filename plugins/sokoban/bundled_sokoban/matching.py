"""The assignment problem, by the Hungarian method."""

from collections.abc import Sequence
from math import inf

NEVER = 10**9  # the cost of a pair that cannot be matched


def cheapest_matching(costs: Sequence[Sequence[int]]) -> float:
    """Return the least cost of giving each row of a square table a column of its own.

    Rows join one at a time. Each takes a column by the cheapest chain of rows giving way to
    one another, which Dijkstra's algorithm finds. Columns have prices, under which every
    matched row holds its cheapest column, so no link of a chain is negative.

    >>> cheapest_matching([[1, 2], [1, 5]])
    3
    """
    size = len(costs)
    owner, price = [-1] * size, [0] * size
    for newcomer in range(size):
        distance = [cost + extra for cost, extra in zip(costs[newcomer], price, strict=True)]
        previous, settled, waiting = [-1] * size, [], list(range(size))
        while True:
            column = waiting[0]
            for other in waiting:
                if distance[other] < distance[column]:
                    column = other
            if owner[column] < 0:
                break
            waiting.remove(column)
            settled.append(column)
            row = costs[owner[column]]
            so_far = distance[column] - row[column] - price[column]
            for other in waiting:
                if (through := so_far + row[other] + price[other]) < distance[other]:
                    distance[other], previous[other] = through, column
        for other in settled:
            price[other] += distance[column] - distance[other]
        while previous[column] >= 0:
            owner[column] = owner[previous[column]]
            column = previous[column]
        owner[column] = newcomer
    total = sum(costs[owner[column]][column] for column in range(size))
    return total if total < NEVER else inf
