import pytest

from statesearch import Cases, InputError, Source


def cases_of(*parts, fault=None, made=None):
    source = Source("in.txt", text="")

    def split():
        yield from parts
        if fault:
            raise source.error(fault)

    def read(part):
        if part < 0:
            raise source.error(f"{part} is bad")
        return part

    return Cases(source, split(), read, None if made is None else made.append)


def test_a_bad_case_refuses_only_itself():
    cases = cases_of(5, -1, 7)
    assert cases.choose([1, 3]) == {1: 5, 3: 7}
    assert [cases.is_good(number) for number in range(5)] == [False, True, False, True, False]
    assert (len(cases), cases[0], cases[-1]) == (3, 5, 7)
    with pytest.raises(InputError, match="-1 is bad"):
        cases.choose([2])


def test_nothing_is_made_until_all_that_are_wanted_have_been_read():
    made = []
    with pytest.raises(InputError, match="-1 is bad"):
        list(cases_of(5, 7, -1, made=made))
    assert made == []


def test_the_cases_before_a_break_in_the_file_can_be_chosen():
    cases = cases_of(5, 7, fault="it breaks off")
    assert cases.choose([2]) == {2: 7}
    for wanted in (None, [3]):
        with pytest.raises(InputError, match="it breaks off"):
            cases.choose(wanted)


def test_the_earliest_fault_is_the_one_reported():
    with pytest.raises(InputError, match="-1 is bad"):
        cases_of(-1, -2, fault="it breaks off").choose()


def test_a_file_with_too_many_cases_is_refused_whole():
    assert len(cases_of(*[1] * 100_000)) == 100_000
    with pytest.raises(InputError, match="more than 100,000 cases"):
        cases_of(*[1] * 100_001)


def test_readings_must_agree():
    source = Source("in.txt", text="")
    assert source.agreed({"a row": [1], "a column": [1]}, line=2) == [1]
    with pytest.raises(InputError) as doubt:
        source.agreed({"a row (give --row)": [1], "a column (give --column)": [2]}, line=2, case=3)
    assert str(doubt.value) == (
        "in.txt:2: case 3: this may be a row (give --row), or a column (give --column)"
    )
