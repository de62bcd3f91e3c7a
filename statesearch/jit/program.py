"""A set of translated rules, with the helpers and constants that they use."""

import ast
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from statesearch.errors import InvalidProblemError
from statesearch.jit.translator import Translator


class Function(NamedTuple):
    """A translated function, which keeps its line numbers, and where it was written."""

    tree: ast.FunctionDef
    name: str
    file: str


class Program:
    """Rules and all that they use. `entries` names the translation of each rule."""

    def __init__(self, rules: dict[str, Callable[..., Any]]) -> None:
        self.functions: list[Function] = []
        self.constants: list[Any] = []
        self.names: dict[tuple[object, bool], str] = {}
        self.named = 0
        self.has_lists = False
        self.entries = {
            role: self.add(rule, yields=role in ("successors", "predecessors"))
            for role, rule in rules.items()
        }
        self.names.clear()

    def add(self, function: Any, *, yields: bool = False) -> str:
        """Translate a function, if that is not done yet, and return its new name."""
        if not isinstance(function, FunctionType):
            raise InvalidProblemError(f"cannot compile {function!r}: it is not a plain function")
        if (function, yields) not in self.names:
            name = self.names[function, yields] = self.new_name()
            Translator(self, function, yields).translate(name)
        return self.names[function, yields]

    def keep(self, tree: ast.FunctionDef, origin: CodeType) -> None:
        self.functions.append(Function(tree, origin.co_name, origin.co_filename))

    def new_name(self) -> str:
        self.named += 1
        return f"_ss_function_{self.named}"

    def text(self) -> str:
        """Return everything that the compiled code depends on."""
        functions = [ast.unparse(function.tree) for function in self.functions]
        return repr((self.entries, self.constants, self.has_lists, functions))
