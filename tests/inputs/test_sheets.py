import pytest

from statesearch import InputError, Source

CLEAN = [["3", "1", "12"], ["2", "0", "1"]]


def read(text):
    headings, rest = Source("in.csv", text=text).sheet()
    rows = [(row.text.replace(",", " ").split(), row.line) for row in rest.rows()]
    return [heading.line for heading in headings], rows


@pytest.mark.parametrize(
    "top",
    [
        "Stacks of the week,,\n,,\n",
        "sep=,\n",
        "Report 2024\nExported: 2024-03-01\n",
        "8 puzzle instances\n",
        "15-puzzle\n",
        "3x3 boards\n",
        "a,b,c\n",
        "p1,p2,p3\n",
        '"Tile 1","Tile 2","Tile 3"\n',
        "t0;t1;t2\n",
        ",0,1\n",
        "Zo\udceb's list\n",
    ],
)
def test_headings_are_set_apart_and_lines_keep_their_numbers(top):
    headings, rows = read(top + "3,1,12\n2,0,1\n")
    lines = top.count("\n")
    assert headings == [n for n, line in enumerate(top.splitlines(), 1) if line.strip(",")]
    assert rows == list(zip(CLEAN, [lines + 1, lines + 2], strict=True))


@pytest.mark.parametrize(
    "row",
    ["about 3,1,2", "NaN,1", "n/a 1", "x23", "x 1", "3x4", "3,abc", "my first stack: 2 1", "7: 1"],
)
def test_a_row_with_a_label_or_a_bad_cell_is_no_heading(row):
    headings, rows = read(f"{row}\n2,0,1\n")
    assert (headings, [line for _, line in rows]) == ([], [1, 2])


@pytest.mark.parametrize("row", ["3 x y", "x y 3", "3a 1b 2c", "1O 2O", "3,#REF!,#REF!"])
def test_a_row_of_bad_cells_is_no_heading(row):
    assert read(f"{row}\n2,0,1\n")[0] == []


def test_only_opening_lines_are_headings():
    assert read("1,2\nTotal\n") == ([], [(["1", "2"], 1), (["Total"], 2)])


def test_a_reader_may_have_its_own_test_of_headings():
    headings, rest = Source(text="Cars:\nAAB\n").sheet(lambda line: line.endswith(":"))
    assert ([line.text for line in headings], rest.text.split()) == (["Cars:"], ["AAB"])


@pytest.mark.parametrize(
    "text",
    [
        "3.0,1.00,12.0\n2.0,0.0,1.0000",
        "3E+00,1,1.2E+01\n2,0E+00,1",
        "3.000000000000000000e+00 1 1.200000000000000000e+01\n2 0 1",
        "3,0;1,0;12,0\n2,0;0,0;1,0",
        "[[3.0, 1.0, 12.0], [2.0, 0.0, 1.0]]",
        "```csv\n3,1,12\n2,0,1\n```",
        "# caf\udce9\n3,1,12\n2,0,1 # caf\udce9",
    ],
)
def test_a_table_reads_as_the_clean_one(text):
    assert [words for words, _ in read(text)[1]] == CLEAN


@pytest.mark.parametrize("word", ["1.5", "1.05", "1.25E+01", "1E-01", "1.0.0", "v1E+00"])
def test_other_numbers_are_left_as_they_are(word):
    assert read(f"1 2 {word}")[1] == [(["1", "2", word], 1)]


@pytest.mark.parametrize("header", ["p3,p2,p1", "id,Tile 1,Tile 10,Tile 2", "b;c;a"])
def test_columns_that_are_out_of_the_order_of_their_names_are_refused(header):
    with pytest.raises(InputError, match=":2: the columns are not in the order of their names"):
        read(f"Boards\n{header}\n1,2,3")


def test_rows_between_semicolons_are_not_decimal_commas():
    assert read("1,0;2,3")[1] == [(["1", "0", "2", "3"], 1)]


def test_a_cell_that_is_not_utf_8_is_refused_with_its_line():
    with pytest.raises(InputError, match=r"^in\.csv:3: this is not UTF-8"):
        read("Caf\udce9\n1,2\n3,4\udce9\n")


@pytest.mark.parametrize("row", ["12.0,3.00,", "12,0;3,0;12,0;3,0\n"])
def test_the_whole_numbers_of_a_long_sheet_are_all_plain(row):
    _, sheet = Source(text=row * 100_000).sheet()
    assert set(sheet.table().text.replace(",", " ").split()) == {"12", "3"}
