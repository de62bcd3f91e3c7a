import pytest

from statesearch import InvalidProblemError, Limits, make_problem, replace, solve
from statesearch.play.game import Game, starting_at
from statesearch.play.text_interface import TextInterface
from statesearch.play.web_game import WebGame
from statesearch.views.terminal.board import Board
from statesearch.views.terminal.canvas import Screen
from tests.graphs import graph


def play(problem, *typed, solver=solve, **members):
    problem = replace(problem, **{"move_name": lambda _, successor: str(successor)} | members)
    interface = TextInterface(Game(problem, solver), Board(problem, Screen()))
    replies = [*interface.begin(), *(reply for line in typed for reply in interface.answer(line))]
    return "\n".join(line for reply in replies for line in reply.lines)


def test_a_hint_starts_from_the_current_position():
    assert "Hint: B (2 moves to go)" in play(graph("SG SA AB BG AC CD DG"), "a", "hint")


def test_following_hints_searches_once():
    searched = []
    solver = lambda problem: searched.append(problem) or solve(problem)  # noqa: E731
    assert "That is the" in play(graph("SA AB BG"), "hint", "A", "hint", "solve", solver=solver)
    assert len(searched) == 1


def test_a_dead_end_is_told_though_the_start_was_solvable():
    problem = graph("SG SA AB BA")
    assert "dead end" in play(problem, "A", "hint", solvable=True)
    assert starting_at(replace(problem, solvable=True), "A").solvable is None


def test_the_wrapper_drops_what_depends_on_the_start_and_keeps_the_kernel():
    problem = graph("SA AB BG", layout="ranked", behind={"A": 1})
    problem.preferred_engines = ["own", "bae", "astar:weight=1"]
    moved = starting_at(problem, "B")
    assert moved.heuristic_to_start is None
    assert moved.preferred_engines == ("bae", "astar:weight=1")
    assert solve(moved).cost == 1
    assert moved.kernel == problem.kernel


def test_a_stopped_search_claims_nothing():
    line = make_problem(start=0, goal=9, successors=lambda n: [n + 1])
    stopped = lambda problem: solve(problem, limits=Limits(expansions=1))  # noqa: E731
    text = play(line, "hint", *"123456789", solver=stopped)
    assert "No way on was found: bfs stopped by the expansion limit" in text
    assert "The best is not known" in text
    assert "fewest" not in text


def test_weighted_problems_compare_costs():
    assert play(graph("SG5 SA AG"), "G").endswith("cost of 5.\nThe least possible cost is 2.")


@pytest.mark.parametrize(("typed", "answer"), [("undo", "Solved"), ("/undo", "no move to undo")])
def test_a_move_may_be_named_like_a_command(typed, answer):
    assert answer in play(graph("SG"), typed, move_name=lambda *_: "undo")


def test_undo_and_restart_take_moves_back():
    text = play(graph("SA AB BG"), "A", "B", "undo", "B", "restart", "A", "B", "G")
    assert "Took back B\nA" in text
    assert "Solved in 3 moves" in text


def test_escapes_in_a_move_stay_text_and_can_be_typed():
    text = play(graph("SG"), "\x1b[H", "hint", "\\x1b[2J", move_name=lambda *_: "\x1b[2J")
    assert "\x1b" not in text
    assert "Solved" in text


def test_a_puzzle_with_no_goal_can_be_wandered_in():
    text = play(make_problem(start=0, moves=lambda n: {n + 1: 2}), "1", "hint")
    assert text.endswith("(cost so far 2)\n1\n\nThis puzzle has no goal to search for.")


def test_a_game_that_is_dearer_only_in_its_last_digits_is_not_called_the_best():
    roads = {"S": {"A": 1e12, "G": 1e12}, "A": {"G": 0.25}, "G": {}}
    said = play(make_problem(start="S", goal="G", moves=roads.get), "A", "G")
    assert "at a cost of 1000000000000.25" in said
    assert "The least possible cost is 1000000000000." in said


def test_a_trap_in_a_puzzle_that_is_said_to_be_undirected_is_only_a_dead_end():
    assert "dead end" in play(graph("SA AS AG GA ST TU UT"), "T", "hint", undirected=True)
    assert "has no solution" in play(graph("ST TS GA AG"), "T", "hint", undirected=True)


def test_a_player_who_beats_a_proof_ends_the_claims():
    """The search is misled, as by a heuristic whose fault lies beyond what was tested."""
    problem = replace(graph("SA AG SB BC CD DG"), move_name=lambda _, successor: successor)
    playing = WebGame(Game(problem, lambda _: solve(graph("SB BC CD DG"))))
    playing.game.best()
    assert playing.position()["par"] == "fewest possible: 4"
    playing.move("A")
    playing.move("G")
    assert "The best is not known: a false promise" in playing.position()["remark"]
    playing.undo(2)
    assert "false promise" in playing.position()["par"]


def test_a_heuristic_that_is_too_high_is_told_of():
    text = play(graph("SA AG SB BC CD DG"), "A", "G", heuristic=lambda state: 9 * (state == "A"))
    assert "The best is not known: a false promise" in text


def test_the_page_tells_of_a_false_promise_unasked():
    one_way = make_problem(start=0, goal=3, successors=lambda n: [(n + 1) % 4], undirected=True)
    playing = WebGame(Game(one_way, solve))
    with pytest.raises(InvalidProblemError) as refusal:
        playing.game.best()
    playing.fault = str(refusal.value)
    assert "cannot be undone" in playing.position()["remark"]
