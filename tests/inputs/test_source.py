import re

import pytest

from statesearch import InputError, Source


def words_and_lines(tokens):
    found = []
    while not tokens.at_end:
        found.append((tokens.word("a word"), tokens.line))
    return found


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "in.txt").write_bytes(data)
        return Source(tmp_path / "in.txt")

    return save


@pytest.mark.parametrize(
    "data",
    [
        b"1 2\n\n3\n",
        b"1 2\n\n3",
        b"1 2\r\n\r\n3\r\n",
        b"1 2\r\r3\r",
        b"\xef\xbb\xbf1 2\n\n3\n",
        b"\t1\t2 \n \t\n  3\n\n\n",
        b"1,2\n,\n3,\n",
        b"1\xc2\xa02\n\n3\n",
    ],
)
def test_a_file_reads_alike_however_it_was_saved(saved, data):
    for source in (saved(data), Source(text=data.decode())):
        assert words_and_lines(source.tokens()) == [("1", 1), ("2", 1), ("3", 3)]
        lines = [words_and_lines(line) for line in source.lines()]
        assert lines == [[("1", 1), ("2", 1)], [("3", 3)]]


@pytest.mark.parametrize(
    ("data", "line"),
    [(b"1\n2\ncaf\xe9", 3), (b"1\r\n\xe9", 2), (b"1\r2\r\xe9", 3), ("1\n".encode("utf-16"), 1)],
)
def test_another_encoding_is_refused_with_its_line(saved, data, line):
    with pytest.raises(InputError, match=rf"in\.txt:{line}: this is not UTF-8"):
        saved(data).tokens()


def test_a_reader_that_skips_titles_may_have_the_text_in_any_code_page(saved):
    assert saved(b"caf\xe9\r\n1\n").lenient_text.split("\n")[1:] == ["1", ""]
    with pytest.raises(InputError, match="not UTF-8"):
        _ = saved("1\n".encode("utf-16")).lenient_text


def test_the_size_limit_is_32_mib(saved):
    assert len(saved(b" " * 2**25).text) == 2**25
    with pytest.raises(InputError, match="larger than 32 MiB"):
        saved(b" " * (2**25 + 1)).tokens()


def test_a_file_that_cannot_be_read_is_an_error_only_when_needed(tmp_path):
    for source in (Source(tmp_path / "missing"), Source(tmp_path)):
        with pytest.raises(InputError, match=re.escape(f"{source.path}: cannot read it")):
            source.tokens()


def test_an_empty_name_is_not_standard_input():
    with pytest.raises(InputError, match="name of the input file is empty"):
        Source("").tokens()


def test_beside_reads_from_the_same_folder(saved, tmp_path):
    (tmp_path / "other.txt").write_text("neighbour")
    assert saved(b"").beside("other.txt").text == "neighbour"


def test_integers_may_be_signed_or_padded_and_bounds_are_inclusive():
    tokens = Source(text="+7 -3 007").tokens()
    assert [tokens.integer("n", -3, 7) for _ in range(3)] == [7, -3, 7]


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        *[(word, "expected n, a whole number") for word in ("x", "1.0", "1_0", "-", "²", "٣")],
        ("0", "n must be at least 1"),
        ("10", "n must be at most 9"),
        pytest.param("9" * 5000, "n has more than 100 digits", id="huge"),
    ],
)
def test_a_bad_integer_names_file_line_case_and_cause(word, cause):
    tokens = Source("in.txt", text=f"\n\n{word}\n1").tokens()
    tokens.case = 2
    with pytest.raises(InputError, match=rf"^in\.txt:3: case 2: {cause}"):
        tokens.integer("n", 1, 9)


def test_too_few_or_too_many_words_are_errors():
    source = Source(text="a\n\nb\n")
    tokens = source.tokens()
    tokens.word("a")
    with pytest.raises(InputError, match=":3: the file goes on after the first, with 'b'"):
        tokens.end("the first")
    with pytest.raises(InputError, match=":3: the file ends where c should be"):
        tokens.word("c")
    line = next(source.lines())
    line.word("a")
    with pytest.raises(InputError, match=":1: the line ends where b should be"):
        line.word("b")


@pytest.mark.parametrize("gap", [" ", ",", "\n", " , "])
def test_words_are_whole_on_lines_of_any_length(gap):
    words = [*map(str, range(3000)), "9" * 9000, "last"]
    lines = range(1, len(words) + 1) if gap == "\n" else [1] * len(words)
    found = words_and_lines(Source(text=gap.join(words)).tokens())
    assert found == list(zip(words, lines, strict=True))


def test_the_limit_is_100_000_cases():
    tokens = Source("in.txt", text="1").tokens()
    tokens.case = 100_000
    with pytest.raises(InputError, match=r"^in\.txt:1: there are more than 100,000 cases"):
        tokens.case = 100_001


def test_a_file_beside_is_never_standard_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "-").write_text("neighbour")
    assert Source("in.txt").beside("-").text == "neighbour"


@pytest.mark.parametrize(
    "line", ["1 2 # 3", "[1, 2],", "((1), (2))", "{1;2}", '"1","2"', "['1', '2']", "1;2;;"]
)
def test_a_table_has_only_its_cells(line):
    table = Source(text=f"# it's a title,,\n;;\n{line}\n").table()
    assert words_and_lines(table.tokens()) == [("1", 3), ("2", 3)]
    assert [words_and_lines(tokens) for tokens in table.lines()] == [[("1", 3), ("2", 3)]]


@pytest.mark.parametrize("line", ["1,,2", "1; ;2", ",1", '1,"",2', "1," * 2048 + ",2"])
def test_an_empty_cell_is_an_error_only_in_a_table(line):
    source = Source("in", text=f"0,\n{line}\n")
    words_and_lines(source.tokens())
    table = source.table()
    for tokens in (table.tokens(), [*table.lines()][1], next(table.blocks()).tokens()):
        with pytest.raises(InputError, match="in:2: this line has an empty cell"):
            words_and_lines(tokens)


def test_a_table_may_keep_its_walls():
    assert Source(text="#;.#").table(comments=False).text == "#,.#"


@pytest.mark.parametrize("cell", ["#N/A", "#DIV/0!", "#VALUE!", "#NAME?"])
def test_a_spreadsheets_error_is_not_a_comment(cell):
    assert Source(text=f"1,{cell},2").table().text == f"1,{cell},2"


def test_a_comma_between_lists_is_not_an_empty_cell():
    assert [row.text.replace(",", " ").split() for row in Source(text="[1] , [2];[3]").rows()] == [
        ["1"],
        ["2"],
        ["3"],
    ]


def test_the_text_of_a_row_keeps_its_place():
    assert list(Source(text=" 1  2\n\n    3\n").row_texts()) == [" 1  2", "\n\n    3"]


def test_each_innermost_list_is_a_row():
    rows = Source(text="[[1, 2], [3,\n 4],\n []] # [9]\n5 (6)\n7").rows()
    assert [words_and_lines(row) for row in rows] == [
        [("1", 1), ("2", 1)],
        [("3", 1), ("4", 2)],
        [("5", 4), ("6", 4)],
        [("7", 5)],
    ]
