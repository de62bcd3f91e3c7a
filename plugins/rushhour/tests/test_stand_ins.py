"""A small file like the public one, with the oracle's answers."""

from bundled_rushhour.puzzle import RushHour
from plugins.rushhour.tests import oracle
from statesearch import Source, census, solve

BOARDS = [
    "ooBCCoooBooDAABooDoEEoxDoooooooFFFoo",
    "BBoCooDooCooDAACooDooooxEoooFFEoGGGo",
    "xooBCCoooBoDAAoBoDooooooooEEEoooooox",
]


def test_rows_have_their_least_moves_and_their_numbers_of_reachable_states():
    rows = []
    for board in BOARDS:
        distances = oracle.distances_to_exit(board)
        rows.append((distances[board], board, len(distances)))
    text = "".join("{:02} {} {}\n".format(*row) for row in rows)
    for problem, (least, _, states) in zip(RushHour().read(Source(text=text)), rows, strict=True):
        for engine in ("auto", "astar"):
            result = solve(problem, engine)
            assert (result.cost, result.optimal) == (least, True)
        assert census(problem).total == states
