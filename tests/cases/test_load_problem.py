from pathlib import Path

import attrs
import pytest

from statesearch import InputError, Registry, load_problem, make_problem, solve

STACKS = "2 1 3\n3 1 2\n"  # one flip from sorted, and two


def registry_with(puzzle):
    registry = Registry()
    registry.add_puzzle("mine", puzzle)
    return registry


@pytest.mark.parametrize("discs", [5, "5"])
def test_options_are_values_or_text_and_may_define_the_problem(discs):
    assert solve(load_problem("hanoi", pegs=3, discs=discs, format=None)).cost == 2**5 - 1


def test_a_case_is_chosen_from_text_or_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-").write_text(STACKS)  # a file like any other, and not standard input
    assert solve(load_problem("pancake", STACKS, case=1)).cost == 1
    assert solve(load_problem("pancake", file="-", case=2)).cost == 2
    assert solve(load_problem("pancake", text="1 2 3")).cost == 0


def test_without_text_it_is_the_example():
    class Mine:
        def read(self, source):
            yield make_problem(start=source.text, successors=list)

        def example(self):
            return make_problem(start="example", successors=list)

    assert load_problem("mine", registry=registry_with(Mine)).start == "example"
    del Mine.example
    with pytest.raises(InputError, match="no example: give text"):
        load_problem("mine", registry=registry_with(Mine))


def test_an_option_named_like_a_parameter_takes_an_underscore():
    @attrs.frozen
    class Mine:
        case: str = ""
        puzzle: bool = False

        def read(self, source):
            yield make_problem(start=(self.case, self.puzzle), successors=list)

    problem = load_problem("mine", case=1, case_="x", puzzle=True, registry=registry_with(Mine))
    assert problem.start == ("x", True)


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["pancake", STACKS], {}, "there are 2 cases: choose one"),
        (["pancake", STACKS], {"case": 0}, "there is no case 0: it has 2 cases"),
        (["pancake", STACKS], {"case": "1"}, "case must be a whole number"),
        (["pancake", STACKS], {"file": "x"}, "not both"),
        (["pancake", Path("x")], {}, "give a path as file="),
        (["pancake"], {"file": 0}, "file must be a path"),
        (["pancakes"], {}, "did you mean pancake"),
        (["hanoi"], {"disks": 3}, "did you mean discs"),
        (["hanoi"], {"discs": 2.5}, "discs must be a whole number"),
        (["hanoi", "1"], {"discs": 3}, "reads no text"),
    ],
)
def test_a_mistake_is_explained(arguments, keywords, message):
    with pytest.raises(InputError, match=message):
        load_problem(*arguments, **keywords)
