from collections.abc import Callable, Sequence
from typing import Any

ABSENT: Any
EXCEPTIONS: dict[type[BaseException], int]
KINDS: dict[int, type]
TYPE_NUMBERS: dict[type, int]
METHODS: tuple[str, ...]
OPCODES: tuple[str, ...]
OPERATORS: tuple[str, ...]
PRIMITIVES: tuple[str, ...]
FIRST_OWN_ERROR: int
IDENTITY: int
IMPURE: int
SET_ORDER: int
TOO_LARGE: int
UNSURE: int

class Failure(Exception): ...  # noqa: N818

def address_of(table: bytearray) -> int: ...

class Rules:
    address: int
    count: int
    arena_bytes: int
    goal_count: int
    has_float_cost: bool
    has_machine_code: bool
    overhead: int
    has_slow_states: bool
    poll: Callable[[int], None] | None
    supervisor: Any
    def __init__(self, world: object) -> None: ...
    def constant(self, value: object) -> int: ...
    def load(
        self,
        functions: Sequence[Any],
        questions: Sequence[Any],
        classes: Sequence[Any],
        sees_identity: bool,
    ) -> None: ...
    def failed_at(self) -> tuple[int, int] | None: ...
    def set_up(
        self, roles: dict[str, int], *, has_key: bool, has_unit_costs: bool, dead_end: float
    ) -> None: ...
    def promise(self, max_neighbours: int, whole_costs: bool, whole_estimates: bool) -> None: ...
    def number(self, state: object, key: object, may_add: bool) -> int | None: ...
    def state(self, number: int) -> Any: ...
    def key(self, number: int) -> Any: ...
    def origin(self, number: int) -> tuple[int, str]: ...
    def forget(self, live: int, count: int) -> None: ...
    def cost_table(self, costs: bytearray) -> bytearray: ...
    def apply(self, role: str, state: int) -> Any: ...
    def raise_pending(self) -> None: ...
