import pytest

import statesearch
from bundled_rushhour.puzzle import RushHour

BOARD = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
WITH_O = "BBBCCNDDoxMNJAAoMOJoKFFOGGKLooxIILoo"
WITH_X = "AAXoooooX".ljust(36, "o")
ROWS = [BOARD[first : first + 6] for first in range(0, 36, 6)]


def read(text):
    return RushHour().write(list(RushHour().read(statesearch.Source("in.txt", text=text)))).split()


@pytest.mark.parametrize(
    "text",
    [
        f"1 {BOARD} 7",
        f"60,{BOARD},2332",
        BOARD.replace("o", "."),
        BOARD.replace("o", ".").upper(),
        f"12. {BOARD}",
        "\n".join(["#" * 8, *(f" #{row}# " for row in ROWS), "#" * 8]),
        BOARD.upper(),
        BOARD.lower(),
        BOARD.swapcase(),
        "\n".join(ROWS),
        "\n".join(map(" ".join, ROWS)),
    ],
)
def test_every_spelling_gives_the_same_board(text):
    assert read(f"{text}\n{text}") == [BOARD, BOARD]


@pytest.mark.parametrize("board", [WITH_O, WITH_X])
def test_o_and_x_can_be_vehicles(board):
    assert read(board) == [board]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *(
            (start.ljust(36, "o"), cause)
            for start, cause in [
                ("AABBooooB", "B is bent"),
                ("AABoB", "B is bent or split"),
                ("AAoooBB", "B is bent or split"),
                ("AAB", "B has only one cell"),
                ("BB", "no red car"),
                ("AoooooA", "A is vertical"),
                ("AA?", "'[?]' is not a cell"),
            ]
        ),
        (BOARD[1:], "found 35"),
        (ROWS[0], "expected 6 rows, found 1"),
        (WITH_O.upper(), "--letter-o"),
        (WITH_O.lower(), "--letter-o"),
        (WITH_X.upper(), "--letter-x"),
        (WITH_X.swapcase(), "--letter-x"),
    ],
)
def test_bad_input_names_its_line_and_cause(line, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt:3: case 2: .*{cause}"):
        read(f"{BOARD}\n\n{line}\n")


@pytest.mark.parametrize(("row", "cause"), [("JZKEEM", "only one cell"), ("JoKEE", "found 5")])
def test_a_fault_in_a_block_names_the_line_of_its_row(row, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt:4: case 1: .*{cause}"):
        read("\n".join([*ROWS[:3], row, *ROWS[4:]]))


@pytest.mark.parametrize(
    "title",
    [
        "Level 1",
        "Puzzle",
        "EXPERT",
        "Card 40:",
        "Caf\udce9 du jour",
        "P1",
        "#Level",
        "#No.12",
        "# 1 2 3 4 5",
        "######",
        f"#{BOARD}",
    ],
)
def test_a_title_or_a_comment_may_stand_above_each_board(title):
    assert read("\n".join([title, *ROWS, title, *ROWS, "", title, BOARD])) == [BOARD] * 3


@pytest.mark.parametrize("row", ["AABBCC", "aabbc", "Booxo", "Baa..c", "oBoCoo", "red red 0 0 0"])
def test_a_row_is_not_taken_for_a_title(row):
    with pytest.raises(statesearch.InputError, match=r"^in\.txt:1: case 1: expected 6"):
        read("\n".join([row, *ROWS]))


@pytest.mark.parametrize("start", ["#AA", "##AA", "AA#"])
def test_a_board_with_a_hash_for_a_wall_is_not_lost_as_a_comment(start):
    with pytest.raises(statesearch.InputError, match=r"case 2: .*x if a wall; # begins a comment"):
        read(f"{BOARD}\n{start.ljust(36, 'o')}")


def test_a_file_of_too_many_different_lines_is_refused():
    with pytest.raises(statesearch.InputError, match="300,000 different ones"):
        read("\n".join(map(str, range(300_001))))


@pytest.mark.parametrize(
    "bad",
    [ROWS[1:], ROWS + ROWS[:1], [*ROWS[:2], "Oops", *ROWS[3:]], ["7 7", *["AA....."] * 7], ["AA?"]],
)
def test_the_boards_after_a_bad_one_keep_their_numbers(bad):
    text = "\n".join([*ROWS, "", *bad, "", WITH_O])
    cases = RushHour().read(statesearch.Source(text=text))
    assert [cases.is_good(number) for number in (1, 2, 3)] == [True, False, True]
    assert RushHour().write([cases[2]]).strip() == WITH_O


def test_an_empty_file_is_refused():
    with pytest.raises(statesearch.InputError, match="no case"):
        read(" \n")


def test_a_file_as_windows_saves_it_is_solved(cli, tmp_path):
    text = "\r\n".join([f"\ufeff1\t{BOARD}\t2 ", "", *ROWS])
    (tmp_path / "boards.txt").write_bytes(text.encode())
    done = cli("solve", "rushhour", "boards.txt", cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("60\n60\n", "")
