"""The table of what comes with statesearch."""

import re
from pathlib import Path

import pytest

from statesearch import load_registry
from statesearch.registry.bundled import BUNDLED, PACKAGES
from statesearch.registry.registry import catalog_of


def test_every_package_in_plugins_is_listed():
    files = (Path(__file__).parents[2] / "plugins").glob("*/*/puzzle.py")
    assert {file.parent.name for file in files} == PACKAGES


def test_no_bundled_package_has_an_import_name_that_new_gives_out():
    assert not [name for name in PACKAGES if re.match("statesearch_", name)]


@pytest.mark.parametrize("kind", BUNDLED)
def test_every_address_can_be_loaded(kind):
    catalog = catalog_of(load_registry())
    assert all(callable(catalog.load(kind, name)) for name in BUNDLED[kind])
