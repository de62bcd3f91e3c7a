import pytest

from statesearch import InputError, Registry, StateSearchError


class Puzzle:
    def read(self, source):
        return []


def test_a_puzzle_is_found_in_any_letter_case_in_its_own_registry_only():
    registry = Registry()
    registry.add_puzzle("mine", Puzzle)
    assert registry.puzzle("Mine") is Puzzle
    with pytest.raises(InputError, match="there is no puzzle 'mine'"):
        Registry().puzzle("mine")


def test_an_address_is_imported_only_when_used():
    registry = Registry()
    registry.add_puzzle("late", "no_such_module:Late")
    assert registry.puzzles == ["late"]
    with pytest.raises(StateSearchError, match="late failed to load: ModuleNotFoundError"):
        registry.puzzle("late")


@pytest.mark.parametrize("name", ["", "Upper", "two words", "-flag", "a:b", None])
def test_a_name_that_cannot_be_typed_as_an_argument_is_refused(name):
    with pytest.raises(StateSearchError, match="must be lower-case"):
        Registry().add_puzzle(name, Puzzle)


def test_no_engine_can_be_called_auto():
    with pytest.raises(StateSearchError, match="already taken"):
        Registry().add_engine("auto", "module:Engine")


def test_an_instance_is_refused():
    with pytest.raises(StateSearchError, match="not an instance"):
        Registry().add_puzzle("mine", Puzzle())
