"""Joining compiled rules and one instance's parameters into a kernel."""

import ctypes
import struct
import sys
from collections.abc import Callable
from ctypes import c_uint64, c_void_p
from typing import Any

from statesearch.errors import InvalidProblemError
from statesearch.jit.batch_functions import compile_program
from statesearch.jit.program import Program
from statesearch.jit.translator import is_rounded
from statesearch.kernels.kernel import VERSION, ExplainedKernel, Kernel
from statesearch.kernels.kernel_struct import FUNCTIONS, KernelStruct


def link(
    program: Program,
    parameters: tuple[Any, ...],
    *,
    most: int,
    goal: int,
    bound: int,
    replay: Callable[[str, int], None],
) -> Kernel[int]:
    """Return the kernel. `replay` runs a rule in Python, to raise what compiled code could not."""
    compiled = compile_program(program, tuple(map(_kind, parameters)))
    buffers: list[Any] = []

    def keep(data: bytes) -> int:
        buffers.append(ctypes.create_string_buffer(data))
        return ctypes.addressof(buffers[-1])

    def slot(value: Any) -> bytes:
        if isinstance(value, int):
            return value.to_bytes(16, sys.byteorder, signed=True)
        if isinstance(value, float):
            return struct.pack("d8x", value)
        if is_rounded(value):
            raise InvalidProblemError(
                "cannot compile a parameter that mixes floats with an int that is 2**53 or more"
                " (make it two parameters)"
            )
        whole = _kind(value) == "ints"
        data = b"".join(map(slot, value)) if whole else struct.pack(f"{len(value)}d", *value)
        return struct.pack("QQ", keep(data), len(value))

    context = keep(b"".join(map(slot, (most, goal, *parameters))))
    addresses = {name: function.address for name, function in compiled.items()}
    flags = ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, ctypes.c_int)(addresses.pop("flags"))
    functions = {name: FUNCTIONS[name](address) for name, address in addresses.items()}
    rules = KernelStruct(VERSION, 1, most, flags(context, 0), bound % 2**64, context, **functions)

    def explain(name: str, states: list[int]) -> None:
        outputs = [(c_uint64 * most)() for _ in range(3 if name.endswith("cessors") else 1)]
        shape = ctypes.CFUNCTYPE(ctypes.c_int, *[c_void_p] * (3 + len(outputs)))
        for state in states:
            if not shape(addresses[name])(context, ctypes.byref(c_uint64(state)), 1, *outputs):
                replay(name, state)
                weighed = " or cost" if len(outputs) > 1 and "cost" in program.entries else ""
                raise InvalidProblemError(
                    f"{name}{weighed} meets a number too large for compiled code at the state"
                    f" {state}, or one that is not real (mask it to 64 bits sooner, or use the"
                    " Python backend)"
                )

    kernel: ExplainedKernel[int] = ExplainedKernel(
        address=ctypes.addressof(rules), owner=(rules, buffers, compiled)
    )
    kernel.explain = explain
    return kernel


def _kind(value: Any) -> str:
    if isinstance(value, tuple):
        return "ints" if all(isinstance(item, int) for item in value) else "floats"
    return "int" if isinstance(value, int) else "float"
