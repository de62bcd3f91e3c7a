"""The hub of the front end: the program, the state of a translation, and what it dispatches on."""

from __future__ import annotations

import ast
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NoReturn, TypeVar

from statesearch.compiler.errors import NotCompiledError, SideEffectError
from statesearch.compiler.front.flow import Builder, Unreachable
from statesearch.compiler.front.scopes import Scope, summary_of
from statesearch.compiler.front.values import Choice, Consumer, Iterator, Tuple, Variable, unset
from statesearch.compiler.ir import Constant, Effect, Function, Place, Register, Value
from statesearch.compiler.layouts import Layout
from statesearch.compiler.world import World

F = TypeVar("F", bound=Callable[..., Any])
Arguments = Sequence[Value]
Named = dict[str, Value]

EXPRESSIONS: dict[type, Callable[[Translator, Any], Value]] = {}
STATEMENTS: dict[type, Callable[[Translator, Any], None]] = {}
CALLS: dict[type, Callable[[Translator, Any, Arguments, Named], Value]] = {}

_CONSTRUCTS = {
    **dict.fromkeys(("Import", "ImportFrom"), "import"),
    "AsyncFunctionDef": "async def",
    "ClassDef": "a class definition",
    "Slice": "a slice within a tuple or an augmented assignment",
    "TemplateStr": "a t-string",
    "TryStar": "except*",
    "TypeAlias": "a type statement",
}
_MOST_EXPRESSIONS, _EXPRESSIONS_PER_POLL = 100_000, 256


def translates(table: dict[type, Any], *keys: type) -> Callable[[F], F]:
    """Register a function for some kinds of node or value."""

    def register(function: F) -> F:
        table.update(dict.fromkeys(keys, function))
        return function

    return register


class Program:
    """The functions of one problem, and what they assume.

    While it `speculates`, names of moves are never made, and `cost` reuses what depends on the
    state alone. Both are guarded, and are given up if they make the rules fail.
    """

    def __init__(
        self,
        world: World,
        import_constant: Callable[[Any], int],
        speculates: bool,
        poll: Callable[[], None],
    ) -> None:
        self.poll, self.expressions = poll, 0  # `poll` may raise, to end the compiling
        self.world, self.import_constant, self.speculates = world, import_constant, speculates
        self.has_speculated = self.tries_text = False
        self.functions: list[Function] = []
        self.subroutines: dict[Hashable, tuple[Function, object]] = {}
        self.is_current: dict[object, bool] = {}  # for each cached function, if its cache is
        self.dispatched: set[str] = set()  # the names that were looked for in every known class

    @contextmanager
    def attempt(self, *, may_have_effects: bool = False) -> Generator[None]:
        """Undo a block that does not compile, and go on. A side effect may still be an error."""
        count, subroutines = len(self.functions), dict(self.subroutines)
        try:
            yield
        except NotCompiledError as error:
            if isinstance(error, SideEffectError) and not may_have_effects:
                raise
            del self.functions[count:]
            self.subroutines = subroutines


class Translator(Builder):
    """Translates one function of the program, with all that it calls in line."""

    def __init__(self, program: Program, function: Function, role: str = "") -> None:
        super().__init__(function, program.import_constant)
        program.functions.append(function)
        self.program, self.world, self.role = program, program.world, role
        self.scope = Scope(translates, None, ())  # type: ignore[arg-type]
        self.shared: list[Variable] = []  # those that any loop may change
        self.invariant: Value | None = None  # within `cost`, the state

    def evaluate(self, node: ast.expr) -> Value:
        outer = self.place
        if outer and node.lineno != outer.line:
            self.note_line(node)
        self.program.expressions += 1
        if self.program.expressions > _MOST_EXPRESSIONS:
            self.refuse("the rules are too long once their calls are written in line")
        if self.program.expressions % _EXPRESSIONS_PER_POLL == 0:
            self.program.poll()
        if (translate := EXPRESSIONS.get(type(node))) is None:
            self._refuse_construct(node)
        value, self.place = translate(self, node), outer
        return value

    def execute(self, statements: Iterable[ast.stmt]) -> None:
        """Translate statements, for as long as control can reach them."""
        with suppress(Unreachable):
            for statement in statements:
                if self.environment is None:
                    return
                self.note_line(statement)
                if (translate := STATEMENTS.get(type(statement))) is None:
                    self._refuse_construct(statement)
                translate(self, statement)

    def call(self, function: Value, arguments: Arguments, keywords: Named | None = None) -> Value:
        if isinstance(function, Choice):
            return self.choose(function, lambda option: self.call(option, arguments, keywords))
        if (translate := CALLS.get(type(function))) is None:
            self.fail()
        return translate(self, function, arguments, keywords or {})

    def note_line(self, node: ast.stmt | ast.expr) -> None:
        function = self.scope.function
        if not (function.__module__ or "").startswith("statesearch."):
            self.place = Place(function.__code__.co_filename, node.lineno)

    def _refuse_construct(self, node: ast.AST) -> NoReturn:
        name = type(node).__name__
        self.refuse(f"{_CONSTRUCTS.get(name) or name} is not compiled")

    # Names.

    def load(self, name: str) -> Value:
        if (variable := self.scope.find(name)) is not None:
            return self.read(self.variables.get(variable) or unset())
        function: Any = self.scope.function
        name, cells = self.mangled(name), function.__code__.co_freevars
        if name in cells and function.__closure__:
            with suppress(ValueError):  # the cell is empty
                return Constant(function.__closure__[cells.index(name)].cell_contents)
        elif name in function.__globals__:
            return Constant(function.__globals__[name])
        elif name in function.__builtins__:
            return Constant(function.__builtins__[name])
        return self.refuse(f"the name {name} is not defined")

    def store(self, name: str, value: Value) -> None:
        if (variable := self.scope.find(name)) is None:
            self.refuse_side_effect(f"it assigns to {name}, which outlives the rule")
        self.variables[variable] = value

    def mangled(self, name: str) -> str:
        """Return a private name as the class's code knows it."""
        if not name.startswith("__") or name.endswith("__"):
            return name
        codes = [self.scope.function.__code__]
        for code in codes:
            codes += (part for part in code.co_consts if isinstance(part, type(code)))
        known = {known for code in codes for known in code.co_names if known.endswith(name)}
        if len(known) != 1:
            self.refuse(f"the private name {name} is ambiguous")
        return known.pop()

    # Loops.

    def assigned_in(self, *nodes: ast.AST) -> list[Variable]:
        """Return the variables that a loop with this body may change."""
        summary, scope = summary_of(*nodes), self.scope
        assigned = [variable for name in sorted(summary.bound) if (variable := scope.find(name))]
        if summary.yields and scope.consumer:
            assigned += scope.consumer.assigned
        return assigned

    def consumer(
        self, take: Callable[[Value], object], *nodes: ast.AST, then: Consumer | None = None
    ) -> Consumer:
        """Return a consumer that runs `take` as if from here. `nodes` are what it translates, and
        `then` is the consumer to which it gives items of its own.
        """
        here = self.scope, self.handler, self.place, self.invariant

        def run(item: Value) -> None:
            there = self.scope, self.handler, self.place, self.invariant
            self.scope, self.handler, self.place, self.invariant = here
            try:
                take(item)
            finally:
                self.scope, self.handler, self.place, self.invariant = there

        summary = summary_of(*nodes)
        then = then or (self.scope.consumer if summary.yields else None)
        assigned = [*self.assigned_in(*nodes), *(then.assigned if then else ())]
        return Consumer(run, assigned, 2 + summary.weight + (then.weight if then else 0))

    def iterator(self, run: Callable[[Consumer], None]) -> Iterator:
        return Iterator(run, self.loops)

    # Making values.

    def make_tuple(self, items: Sequence[Value], layout: Layout | None = None) -> Value:
        """Return a tuple, or a frozen record of this layout."""
        if layout is None and all(isinstance(item, Constant) for item in items):
            return Constant(tuple([item.value for item in items]))  # type: ignore[attr-defined]
        made = None
        if all(map(_can_be_held, items)):
            kind = layout.cls if layout else tuple
            made = self.build(kind, items, layout)
        return Tuple(items, layout, made)

    def build(self, kind: type, items: Sequence[Value], layout: Layout | None = None) -> Register:
        """Make a tuple, list or record."""
        step = self.emit("build", *items, effect=Effect.NONE, kind=kind, detail=layout or kind)
        self.function.code[-1].is_fresh = not issubclass(kind, tuple)
        return step

    def new(self, kind: type, source: Value | None = None) -> Register:
        """Make a list, set or the like, which is empty or has the items of `source`."""
        arguments, effect = ((), Effect.NONE) if source is None else ((source,), Effect.FAILS)
        return self.emit(kind.__name__, *arguments, effect=effect, kind=kind, is_fresh=True)

    def change(self, op: str, target: Value, *arguments: Value, detail: Any = None) -> Register:
        """Add an instruction that changes `target`."""
        if isinstance(target, Constant) or (isinstance(target, Register) and target.of_world):
            self.refuse_side_effect("it changes an object that outlives the rule")
        return self.emit(op, target, *arguments, effect=Effect.CHANGES, detail=detail)


def _can_be_held(value: Value) -> bool:
    return isinstance(value, Register | Constant) or getattr(value, "made", None) is not None
