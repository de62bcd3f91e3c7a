"""The templates from which `tests.compiler.generator` builds programs.

A template is Python with holes. Each hole names a type, such as `int` or `lst`:

    $int      any expression of the type
    $$int     the same, and it may use the template's own `@` names
    ?int      a variable in scope; the same one throughout the template
    @int1     a new name, known only inside the template
    @@int1    a new name, which stays in scope after the statement
    BLOCK     statements that may use the `@` names; LOOP is the same, and may break or continue
"""

import re
from dataclasses import dataclass, field


def table(**texts):
    """Return templates by type. Within a line, two or more spaces separate them."""
    return {kind: re.split(r"\s{2,}", text.strip()) for kind, text in texts.items()}


def paragraphs(text):
    return text.strip().split("\n\n")


def definitions(text):
    """Return each paragraph by the first name that it defines."""
    name = re.compile(r"^(?:def |class )?(\w+)", re.MULTILINE)
    return {name.search(paragraph)[1]: paragraph for paragraph in paragraphs(text)}


@dataclass(frozen=True, kw_only=True)
class Grammar:
    """All that one family of programs is drawn from."""

    parts: list[str]  # the types of the parts of a state
    variables: list[str]  # the types of new variables
    literals: dict[str, list[str]]  # constants, which also make up the states
    expressions: dict[str, list[str]]
    simple: list[str]  # statements without a block
    compound: list[str]
    world: dict[str, str]  # a program gets only the definitions that it uses, in this order
    snapshots: dict[str, str | None]  # how a value joins a hashable result; None leaves it out
    seeds: dict[str, list[str]] = field(default_factory=dict)  # for types without a literal
    edge_literals: dict[str, list[str]] = field(default_factory=dict)
    risky: dict[str, list[str]] = field(default_factory=dict)
    doubtful: dict[str, list[str]] = field(default_factory=dict)
    helper_results: tuple[str, ...] = ()  # the types that generated functions return, if any
    openings: tuple[str, ...] = ("state",)  # what a rule unpacks
    opening_variables: tuple[str, ...] = ()  # the types of those that every rule begins with
    lengths: tuple[int, ...] = (1, 2, 3)  # of a rule, in statements
    depths: tuple[int, ...] = (1, 2, 2)  # of expressions
    needs_key: bool = False  # as states that cannot be hashed do
