"""The puzzles as didppy models, which its solvers evaluate without calling Python."""

import didppy
from rules import APART, CELLS, PEGS, Case, Hanoi, Tiles, command_line

ONE_MORE = didppy.IntExpr.state_cost() + 1


def hanoi_model(case: Hanoi) -> didppy.Model:
    """A variable holds each disc's peg, smallest disc first."""
    model = didppy.Model()
    peg = model.add_object_type(number=PEGS)
    places = [model.add_element_var(peg, target=0) for _ in range(case.discs)]
    for disc, place in enumerate(places):
        for target in range(PEGS):
            legal = [place != target]
            for smaller in places[:disc]:
                legal += [smaller != place, smaller != target]
            move = didppy.Transition(f"{disc} to {target}", ONE_MORE, legal, [(place, target)])
            model.add_transition(move)
    model.add_base_case([place == PEGS - 1 for place in places])
    model.add_dual_bound(0)
    return model


def tiles_model(case: Tiles) -> didppy.Model:
    """A variable holds each tile's cell."""
    model = didppy.Model()
    cell = model.add_object_type(number=len(CELLS))
    apart = model.add_int_table(APART)
    blank, *places = [model.add_element_var(cell, target=case.start.index(tile)) for tile in CELLS]
    for tile, place in enumerate(places, 1):
        swap = [(place, blank), (blank, place)]
        slide = didppy.Transition(f"slide {tile}", ONE_MORE, [apart[place, blank] == 1], swap)
        model.add_transition(slide)
    model.add_base_case([place == home for home, place in enumerate(places)])
    model.add_dual_bound(sum(apart[place, home] for home, place in enumerate(places)))
    return model


def cost(algorithm: str, case: Case) -> float | None:
    model = hanoi_model(case) if isinstance(case, Hanoi) else tiles_model(case)
    # By default it reserves room for a million states, which would count against its memory.
    solver = getattr(didppy, algorithm)(model, quiet=True, initial_registry_capacity=1000)
    solution = solver.search()
    return solution.cost if solution.is_optimal else None


if __name__ == "__main__":
    algorithm, cases = command_line()
    for case in cases:
        print(cost(algorithm, case))
