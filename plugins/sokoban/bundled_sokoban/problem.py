"""The rules, in plain Python.

A person plays by steps. A search moves by whole pushes, each with the shortest walk that leads
to it, and leaves out those that lose the game or can wait.
"""

from collections.abc import Hashable, Iterator
from functools import partial
from math import inf
from typing import Any, Literal

import statesearch
from bundled_sokoban.boards import Board, level_of
from bundled_sokoban.bounds import Bounds
from bundled_sokoban.corrals import urgent_pushes
from bundled_sokoban.level import State
from bundled_sokoban.lurd import read_steps
from bundled_sokoban.picture import pieces, warehouse

Metric = Literal["moves", "pushes"]


def sokoban_problem(metric: Metric, board: Board) -> statesearch.Problem[State]:
    """Return the problem of solving `board` in the fewest moves, or the fewest pushes."""
    bounds = Bounds(level := level_of(*board))
    walking_cost = 1 if metric == "moves" else 0

    def steps(state: State) -> Iterator[tuple[State, int, str]]:
        for step, direction in level.directions.items():
            ahead = state.player + step
            if ahead in state.boxes:
                if ahead + step in level.floor and ahead + step not in state.boxes:
                    yield state.after_push(ahead, step), 1, direction
            elif ahead in level.floor:
                yield State(ahead, state.boxes), walking_cost, direction

    def pushes(state: State) -> Iterator[tuple[State, int]]:
        walks = level.walks(state.player, state.boxes)
        possible = [
            (box, step)
            for box in state.boxes
            for step in level.steps
            if box - step in walks and box + step in bounds.live and box + step not in state.boxes
        ]
        if metric == "pushes":  # putting pushes in another order may lengthen the walks
            possible = urgent_pushes(bounds, state.boxes, walks, possible)
        for box, step in possible:
            pushed = state.after_push(box, step)
            if not bounds.is_frozen(pushed, box + step):
                yield pushed, walking_cost * walks[box - step] + 1

    def key(state: State) -> Hashable:
        """Boxes are alike. If walking is free, so are all the squares of the player's region."""
        player = state.player if walking_cost else min(level.region(state.player, state.boxes))
        return player, frozenset(state.boxes)

    def move_name(state: State, pushed: State) -> str:
        box = pushed.player
        step = pushed.boxes[state.boxes.index(box)] - box
        walk = "".join(direction[0] for direction in level.route(state, box - step))
        return walk + level.directions[step][0].upper()

    def describe_step(state: State, after: State) -> str:
        verb = "Walk" if after.boxes == state.boxes else "Push the box"
        return f"{verb} {level.directions[after.player - state.player]}"

    return statesearch.make_problem(
        start=level.start,
        is_goal=level.is_solved,
        moves=pushes,
        key=key,
        heuristic=bounds.pushes_needed,
        move_name=move_name,
        describe_move=describe_step,
        steps=statesearch.Steps(moves=steps, split=read_steps, join="".join),
        picture=partial(pieces, level),
        backdrop=partial(warehouse, level),
    )


def score(problem: Any, directions: list[str]) -> tuple[float, int]:
    """Return the cost of these steps, which is infinite unless they solve, and their pushes."""
    state, cost, pushes = problem.start, 0, 0
    for direction in directions:
        legal = {name: (after, price) for after, price, name in problem.steps.moves(state)}
        after, price = legal.get(direction, (state, inf))
        state, cost, pushes = after, cost + price, pushes + (after.boxes != state.boxes)
    return cost if problem.is_goal(state) else inf, pushes
