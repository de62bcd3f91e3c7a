from statesearch_lights_out.puzzle import LightsOut, board

import statesearch
from statesearch.testing import check_problem


def test_the_problem_keeps_its_promises():
    check_problem(LightsOut().example())


def test_a_full_board_takes_the_known_number_of_presses():
    results = [statesearch.solve(board(2 ** (size * size) - 1, size)) for size in range(1, 6)]
    assert [result.cost for result in results] == [1, 4, 5, 4, 15]  # OEIS A075464
    assert {result.stats.backend for result in results} == {"native"}
