"""Sokoban by the letter of its rules, one step at a time, sharing nothing with the plugin."""

from collections import Counter, deque

from hypothesis import strategies as st

STEPS = {"l": -1, "u": -1j, "r": 1, "d": 1j}


def squares(text, marks):
    rows = enumerate(text.splitlines())
    return frozenset(x + y * 1j for y, row in rows for x, mark in enumerate(row) if mark in marks)


def step(walls, state, letter):
    """Return the state after one step, or None if it is illegal."""
    (player, boxes), way = state, STEPS[letter]
    ahead = player + way
    if ahead in walls or (ahead in boxes and (ahead + way in walls or ahead + way in boxes)):
        return None
    return ahead, (boxes - {ahead} | {ahead + way} if ahead in boxes else boxes)


def start(text):
    [player] = squares(text, "@+")
    return player, squares(text, "$*")


def least_cost(text, metric, state=None):
    """Search breadth first, with free steps put at the front of the queue."""
    walls, targets = squares(text, "#"), squares(text, ".*+")
    queue, done = deque([(0, state or start(text))]), set()
    while queue:
        cost, state = queue.popleft()
        if state[1] == targets:
            return cost
        if state not in done:
            done.add(state)
            for after in filter(None, (step(walls, state, letter) for letter in STEPS)):
                if metric == "pushes" and after[1] == state[1]:
                    queue.appendleft((cost, after))
                else:
                    queue.append((cost + 1, after))
    return None


def shortest_solutions(text):
    """Count the lines of LURD that solve a level in the fewest steps."""
    walls, targets = squares(text, "#"), squares(text, ".*+")
    layer, seen = Counter([start(text)]), set()
    while layer and not any(boxes == targets for _, boxes in layer):
        seen.update(layer)
        before, layer = layer, Counter()
        for state, ways in before.items():
            for after in {step(walls, state, letter) for letter in STEPS} - {None} - seen:
                layer[after] += ways
    return sum(ways for (_, boxes), ways in layer.items() if boxes == targets)


def solves(text, line):
    """Say whether a LURD line is legal, has capitals just where it pushes, and ends solved."""
    walls, state = squares(text, "#"), start(text)
    for letter in line:
        after = step(walls, state, letter.lower())
        if after is None or letter.isupper() != (after[1] != state[1]):
            return False
        state = after
    return state[1] == squares(text, ".*+")


def random_level(random):
    """Return a small level. Boxes are pulled off their targets, so most can be solved."""
    width, height = random.randint(4, 6), random.randint(3, 4)
    room = [x + y * 1j for x in range(1, width + 1) for y in range(1, height + 1)]
    floor = random.sample(room, len(room) - random.randint(1, len(room) // 4))
    player, *targets = floor[: random.randint(3, 5)]
    boxes = set(targets)
    for _ in range(150):
        way = random.choice(list(STEPS.values()))
        if player + way in floor and player + way not in boxes:
            if player - way in boxes:
                boxes ^= {player - way, player}
            player += way
    if random.random() < 0.3:
        player = random.choice([square for square in floor if square not in boxes])

    def mark(square):
        marks = "@+" if square == player else "$*" if square in boxes else " ."
        return marks[square in targets] if square in floor else "#"

    rows = ("".join(mark(x + y * 1j) for x in range(width + 2)) for y in range(height + 2))
    return "\n".join(rows)


levels = st.randoms(use_true_random=True).map(random_level)
