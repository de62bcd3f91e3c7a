"""Pancake sorting on tuples, sharing nothing with the plugin."""

from functools import cache


def flip(stack, count):
    return (*reversed(stack[:count]), *stack[count:])


@cache
def distances_from(origin):
    distances, queue = {origin: 0}, [origin]
    for stack in queue:
        for count in range(2, len(stack) + 1):
            if (flipped := flip(stack, count)) not in distances:
                distances[flipped] = distances[stack] + 1
                queue.append(flipped)
    return distances


def burnt_flip(stack, count):
    return (*(-size for size in reversed(stack[:count])), *stack[count:])


@cache
def burnt_distances_from(origin):
    distances, queue = {origin: 0}, [origin]
    for stack in queue:
        for count in range(1, len(stack) + 1):
            if (flipped := burnt_flip(stack, count)) not in distances:
                distances[flipped] = distances[stack] + 1
                queue.append(flipped)
    return distances


def gaps(stack, target, ignored=0):
    def pairs(pancakes):
        return set(map(frozenset, zip(pancakes, [*pancakes[1:], "plate"], strict=True)))

    return sum(pair.isdisjoint(target[:ignored]) for pair in pairs(stack) - pairs(target))
