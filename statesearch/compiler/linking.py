"""From a problem to a machine that is loaded with its rules and its world."""

from collections.abc import Callable, Collection
from itertools import islice
from typing import Any
from weakref import proxy

from statesearch.compiler.assembler import Assembler
from statesearch.compiler.errors import NotCompiledError, SideEffectError
from statesearch.compiler.front.texts import TRIALS
from statesearch.compiler.front.translator import Program
from statesearch.compiler.ir import Function, Place
from statesearch.compiler.layouts import MISSING, class_member
from statesearch.compiler.machine import OPERATORS, Failure, Rules
from statesearch.compiler.passes import optimise
from statesearch.compiler.passes.bare_hashes import give_what_is_hashed
from statesearch.compiler.roles import translate_methods, translate_roles
from statesearch.compiler.world import World
from statesearch.model.model import Model

_STATES_SHOWN = 16
_MOST_ROUNDS = 12
_CHANGING_METHODS = {"__setitem__", *(f"__i{name}__" for name in OPERATORS)}


class Linked:
    """The compiled rules of one problem. Making it raises `NotCompiledError` if there are none."""

    def __init__(
        self,
        real: Model[Any],
        roles: Collection[str],
        speculates: bool,
        poll: Callable[[int], None],
    ) -> None:
        self.world = world = World()
        self.machine = machine = Rules(world)
        machine.poll, self._poll = poll, lambda: poll(0)
        try:
            for state in (
                *real.starts[:_STATES_SHOWN],
                *islice(real.goal_states or (), _STATES_SHOWN),
            ):
                machine.constant(state)  # so that their classes are known
            program, entries, methods = self._translate(real, roles, speculates)
            self.has_speculated, self.functions = program.has_speculated, program.functions
            self._load(entries, methods)
        except Failure:
            raise NotCompiledError(
                "a key of a dict or set in the world cannot be hashed natively"
            ) from None
        except RecursionError:
            raise NotCompiledError("the rules are nested too deeply") from None

    def place_of_failure(self) -> Place | None:
        """Return the user's line on which the machine last failed."""
        found = self.machine.failed_at()
        return found and self._places[found[0]][found[1]]

    def _translate(
        self, real: Model[Any], roles: Collection[str], speculates: bool
    ) -> tuple[Program, dict[str, Function], dict[type, dict[str, Function]]]:
        """Code is made for the classes known so far. If it meets more that matter, begin again."""
        # The front end leaves cycles behind, which must not keep the machine's states alive.
        world, machine = self.world, proxy(self.machine)
        for _ in range(_MOST_ROUNDS):
            classes, callables = len(world.layouts), len(world.callables)
            program = Program(world, lambda value: machine.constant(value), speculates, self._poll)
            try:
                entries = translate_roles(program, real.given, roles)
                methods = translate_methods(program)
            except NotCompiledError as error:
                if (classes, callables) == (len(world.layouts), len(world.callables)):
                    may_wait = speculates and world.has_unread and not world.hands_over_unread
                    if isinstance(error, SideEffectError) or not may_wait:
                        raise
                    world.hands_over_unread = True
                continue
            new = list(world.layouts.values())[classes:]
            is_outdated = "__call__" in program.dispatched and (
                new or len(world.callables) > callables
            )
            if not (is_outdated or any(_matters(layout, program.dispatched) for layout in new)):
                return program, entries, methods
        raise NotCompiledError("the rules keep leading to more classes")

    def _load(self, entries: dict[str, Function], methods: dict[type, dict[str, Function]]) -> None:
        estimates = {f for role, f in entries.items() if role.startswith("heuristic")}
        optimise(self.functions, estimates, self._poll)
        for name, method in (pair for own in methods.values() for pair in own.items()):
            if not (method.is_pure or name in _CHANGING_METHODS or name in TRIALS):
                raise NotCompiledError(f"{method.name} changes an object")
            if name == "__hash__":
                give_what_is_hashed(method)
        assembler = Assembler(self.functions, self.machine.constant)
        assembled = [assembler.assemble(function) for function in self.functions]
        classes = [
            (
                layout,
                {
                    assembler.names[name]: n
                    for n, name in enumerate(layout.fields)
                    if name in assembler.names
                },
                {
                    name: assembler.numbers[function]
                    for name, function in methods[layout.cls].items()
                    if function.is_pure or name not in TRIALS
                },
            )
            for layout in self.world.layouts.values()
        ]
        self.world.is_closed = True
        self._places = [function.places for function in assembled]
        self.numbers = {role: assembler.numbers[function] for role, function in entries.items()}
        steps = (step for function in self.functions for step in function.code)
        sees_identity = any(step.op in ("is_same", "deepcopy") for step in steps)
        self.machine.load(assembled, list(assembler.questions), classes, sees_identity)


def _matters(layout: Any, names: Collection[str]) -> bool:
    """Say whether a class has a member that was looked for before the class was known."""
    return any(
        name in layout.fields or class_member(layout.cls, name) is not MISSING for name in names
    )
