"""Tiny rules, each aimed at one way in which a compiler could differ from CPython.

CPython gives the expected result or exception. Each case also says what must become of it:

    @on(1, 2)                      compiled, and the machine gives each result or meets each error
    @on(1, 2, handed_over=[1])     compiled, but the inputs at these positions are left to Python
    @on(1, 2, handed_over=ALL)     compiled, but every input is left to Python
    @on(1, 2, refused="a cause")   not compiled, for a cause that contains these words
"""

import importlib
import pkgutil
from collections.abc import Callable
from typing import NamedTuple

ALL = "all"


class Case(NamedTuple):
    rule: Callable
    inputs: tuple
    handed_over: list[int]
    refused: str | None


def on(*inputs, handed_over=(), refused=None):
    """Make a case of a rule, which stays an ordinary function."""
    positions = list(range(len(inputs)) if handed_over == ALL else handed_over)

    def attach(rule):
        rule.case = Case(rule, inputs, positions, refused)
        return rule

    return attach


def all_cases():
    """Return every case, by a name such as `numbers.floor_division`."""
    return {
        f"{topic.name}.{name}": rule.case
        for topic in pkgutil.iter_modules(__path__)
        for name, rule in vars(importlib.import_module(f"{__name__}.{topic.name}")).items()
        if isinstance(getattr(rule, "case", None), Case)
    }
