"""A table from states to costs, as one block of bytes that any process can read.

It holds the number of slots, the slots, and the entries. Each of the former takes four bytes, and
a slot is 0 or where an entry begins. An entry is a state and then its cost, in canonical form.

That form is the same in every process. Equal values have equal forms, and no form is the beginning
of another. `compiler/machine/states/tables.h` writes and reads the same tables natively.
"""

import struct
from array import array
from collections.abc import Callable, Hashable, Mapping
from enum import Enum
from numbers import Number
from typing import Any

from statesearch.problem import Cost

FORMAT = 1

_LEAST_SMALL, _SMALL_CODES = -16, 240  # a small int is one byte
_INT, _BIG, _FLOAT, _COMPLEX, _NONE, _STR, _TUPLE, _BYTES, _SET, _RECORD, _ENUM = (
    bytes([code]) for code in range(_SMALL_CODES, _SMALL_CODES + 11)
)
_END = b"\xff"
_SMALL = {_LEAST_SMALL + code: bytes([code]) for code in range(_SMALL_CODES)}
_PRIME, _GOLDEN = 3_141_592_661, 0x9E3779B1

# It gives the fields by which an instance of a user's class is compared, or else None.
Fields = Callable[[Any], "list[Any] | None"]


class NotStorableError(Exception):
    """A value has no canonical form, such as an object that is equal only to itself."""


def form_of(value: Any, fields_of: Fields) -> bytes:
    """Return the bytes that stand for a value in a table."""
    kind: Any = type(value)
    if kind is int or kind is bool:
        return _SMALL.get(value) or _form_of_int(value)
    if isinstance(value, str) and (kind.__eq__ is str.__eq__ or kind.__module__ == "numpy"):
        return _STR + str.encode(value, errors="surrogatepass") + _END
    if kind.__eq__ is frozenset.__eq__:
        return _SET + b"".join(sorted([form_of(item, fields_of) for item in value])) + _END
    if kind.__eq__ is tuple.__eq__ or kind.__eq__ is bytes.__eq__:
        forms = [form_of(item, fields_of) for item in value]
        return (_TUPLE if isinstance(value, tuple) else _BYTES) + b"".join(forms) + _END
    if value is None:
        return _NONE
    if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return form_of(value.item(), fields_of)
    if isinstance(value, Number):
        return _form_of_number(value)
    if isinstance(value, Enum):
        return _ENUM + form_of(name_of_member(value), fields_of)
    if (fields := fields_of(value)) is None:
        raise NotStorableError(value)
    return _RECORD + form_of((kind.__qualname__, *fields), fields_of)


def name_of_member(member: Enum) -> str:
    """Return what tells a member of an enum from all others."""
    return f"{type(member).__qualname__}.{member.name or repr(member.value)}"


def _form_of_int(number: int) -> bytes:
    if -(2**62) <= number < 2**62:
        return _INT + struct.pack("<q", number)
    limbs = max(number, ~number).bit_length() // 64 + 1
    return _BIG + struct.pack("<I", limbs) + number.to_bytes(8 * limbs, "little", signed=True)


def _form_of_number(number: Any) -> bytes:
    real, imag = number.real, number.imag
    if imag:
        return _COMPLEX + _form_of_number(real) + _form_of_number(imag)
    if real == real and abs(real) != float("inf") and real == int(real):
        return _SMALL.get(int(real)) or _form_of_int(int(real))
    if real != float(real):
        raise NotStorableError(number)
    return _FLOAT + struct.pack("<d", real)


def _home_of(form: bytes, slots: int) -> int:
    return (int.from_bytes(form, "little") % _PRIME * _GOLDEN & 0xFFFFFFFF) * slots >> 32


def packed(costs: Mapping[Hashable, Cost], fields_of: Fields, watching: Any = iter) -> bytearray:
    """Return a table of these costs, or raise `NotStorableError`."""
    slots, entries = array("I", [0]) * (2 * len(costs) + 1), bytearray()
    first = 4 * (1 + len(slots))
    for state, cost in watching(costs.items()):
        form = form_of(state, fields_of)
        at = _home_of(form, len(slots))
        while slots[at] and not entries.startswith(form, slots[at] - first):
            at = (at + 1) % len(slots)
        is_exact = type(cost) is float or (type(cost) is int and cost < 2**62)
        if slots[at] or not is_exact or first + len(entries) >= 2**32:
            raise NotStorableError(state if is_exact else cost)
        slots[at] = first + len(entries)
        entries += form + _form_of_number(cost)
    return bytearray(struct.pack("<I", len(slots))) + slots + entries


def cost_in(table: bytearray, form: bytes) -> Cost | None:
    """Return the cost of the state with this form, if there is one."""
    (slots,) = struct.unpack_from("<I", table)
    at = _home_of(form, slots)
    while entry := struct.unpack_from("<I", table, 4 + 4 * at)[0]:
        if table.startswith(form, entry):
            code = table[place := entry + len(form)]
            if code < _SMALL_CODES:
                return _LEAST_SMALL + int(code)
            cost: Cost = struct.unpack_from("<q" if code == _INT[0] else "<d", table, place + 1)[0]
            return cost
        at = (at + 1) % slots
    return None


# The compiler knows these two functions, and reads the table where it lies.


def look_up(table: bytearray, state: Hashable, fields_of: Fields) -> Cost | None:
    """Return a state's cost, if it has one. Of a state with no form, all we know is 0."""
    try:
        return cost_in(table, form_of(state, fields_of))
    except NotStorableError:
        return 0


def byte_at(table: bytearray, index: int) -> int:
    """Return one byte of a table that never changes."""
    return table[index]
