import pytest

import statesearch
from bundled_rushhour.puzzle import RushHour

BOARD = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
WITH_O = "BBBCCNDDoxMNJAAoMOJoKFFOGGKLooxIILoo"
WITH_X = "AAXoooooX".ljust(36, "o")
ROWS = [BOARD[first : first + 6] for first in range(0, 36, 6)]


def read(text):
    return RushHour().write(RushHour().read(statesearch.Source("in.txt", text=text))).split()


@pytest.mark.parametrize(
    "text",
    [
        f"1 {BOARD} 7",
        f"60,{BOARD},2332",
        BOARD.replace("o", "."),
        BOARD.replace("o", ".").upper(),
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
                ("AABoB", "B is split"),
                ("AAoooBB", "B is bent or split"),
                ("AAB", "B has only one cell"),
                ("BB", "no red car"),
                ("AoooooA", "A is vertical"),
                ("AA?", "'[?]' is not a cell"),
                ("AA#", "# begins a comment"),
            ]
        ),
        (BOARD[1:], "found 35"),
        (ROWS[0], "ends after 1 of"),
        (WITH_O.upper(), "O could be"),
        (WITH_O.lower(), "o could be"),
        (WITH_X.upper(), "X could be"),
        (WITH_X.swapcase(), "x could be"),
    ],
)
def test_bad_input_names_its_line_and_cause(line, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt:3: case 2: .*{cause}"):
        read(f"{BOARD}\n\n{line}\n")


@pytest.mark.parametrize(("row", "cause"), [("JZKEEM", "only one cell"), ("JoKEE", "found 5")])
def test_a_fault_in_a_block_names_the_line_of_its_row(row, cause):
    with pytest.raises(statesearch.InputError, match=rf"^in\.txt:4: case 1: .*{cause}"):
        read("\n".join([*ROWS[:3], row, *ROWS[4:]]))


def test_an_empty_file_is_refused():
    with pytest.raises(statesearch.InputError, match="no case"):
        read(" \n")


def test_a_file_as_windows_saves_it_is_solved(cli, tmp_path):
    text = "\r\n".join([f"\ufeff1\t{BOARD}\t2 ", "", *ROWS])
    (tmp_path / "boards.txt").write_bytes(text.encode())
    done = cli("solve", "rushhour", "boards.txt", cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("60\n60\n", "")
