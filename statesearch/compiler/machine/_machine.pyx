"""The machine that runs compiled rules, as Python sees it.

The C in this folder does the work. `conversion.pxi` carries values between Python and the
machine, and `kernel.pxi` presents the machine to the native backend as a kernel.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeLatin1, PyUnicode_GET_LENGTH
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy, memset

from statesearch_kernel cimport *

from collections import Counter, defaultdict, deque
from collections.abc import Hashable
from enum import Enum

from statesearch.compiler.errors import NotCompiledError

include "declarations.pxi"

OPCODES = tuple(OPCODE_NAMES.decode().split())
PRIMITIVES = tuple(PRIMITIVE_NAMES.decode().split())
OPERATORS = tuple(OPERATOR_NAMES.decode().split())
METHODS = tuple([f"__{form}{name}__" for form in ("", "r", "i") for name in OPERATORS]
                + [f"__{name}__" for name in OTHER_METHOD_NAMES.decode().split()])
TYPE_NUMBERS = {
    tuple: TY_TUPLE, list: TY_LIST, deque: TY_DEQUE, bytes: TY_BYTES, bytearray: TY_BYTEARRAY,
    range: TY_RANGE, object: TY_RECORD, str: TY_STR, float: TY_FLOAT, complex: TY_COMPLEX,
    set: TY_SET,
    frozenset: TY_FROZENSET, int: TY_INT, bool: TY_BOOL, type(None): TY_NONE,
    dict: 32 + PLAIN_DICT, defaultdict: 32 + DEFAULT_DICT, Counter: 32 + COUNTER,
}
KINDS = {number: kind for kind, number in TYPE_NUMBERS.items()} | {TY_BIG: int}
UNSURE, SET_ORDER, IMPURE, FIRST_OWN_ERROR = E_UNSURE, E_SET_ORDER, E_IMPURE, E_FIRST_OWN
TOO_LARGE, IDENTITY = E_TOO_LARGE, E_IDENTITY
EXCEPTIONS = {
    IndexError: E_INDEX, KeyError: E_KEY, ValueError: E_VALUE,
    ZeroDivisionError: E_ZERO_DIVISION, StopIteration: E_STOP_ITERATION,
}


class _Absent:
    def __repr__(self):
        return "unset"


ABSENT = _Absent()  # the constant UNSET


class Failure(Exception):
    """The machine could not do something. Its argument is the machine's code for why."""


def address_of(bytearray table):
    """Return where a table lies. It stays there for as long as it keeps its size."""
    return <uintptr_t><char *>table


include "conversion.pxi"


cdef class Interpreter(Converter):
    """A machine with its code. `questions` are the Python functions that the code may ask."""

    cdef list questions
    cdef object pending      # an exception that is on its way through C
    cdef public object poll  # called now and then with a number of bytes; it may raise
    cdef public bint has_slow_states  # one has lasted from one tick of the clock to the next
    cdef int64_t last_polled          # the state that was running at the last tick

    def __init__(self, world):
        Converter.__init__(self, world)
        self.questions, self.last_polled = [], -1
        self.m.host, self.m.ask_host, self.m.poll_host = <void *>self, ask_host, poll_host

    def load(self, functions, questions, classes, bint sees_identity):
        """Take the code, whose constants have been imported, and finish importing the world."""
        cdef Function *f
        self.questions, self.m.sees_identity = list(questions), sees_identity
        self.m.functions = <Function *>self.allocate(True, len(functions) * sizeof(Function))
        for number, function in enumerate(functions):
            f = self.m.functions + <size_t>number
            memset(f, 0, sizeof(Function))
            f.instruction_count = len(function.code) // sizeof(Instruction)
            f.code = <Instruction *>self.keep(function.code)
            f.lists = <uint16_t *>self.keep(function.lists)
            f.handlers = <int32_t *>self.keep(function.handlers) if function.handlers else NULL
            f.constants = <Value *>self.keep(function.constants)
            f.constant_count, f.register_count = len(function.constants) // 8, function.registers
            if function.memo:
                f.memo = <Memo *>self.keep(bytes(sizeof(Memo)))
                f.memo.most, f.memo.question = function.memo
        for layout, fields, methods in classes:
            self.describe_class(layout, fields, methods)
        self.finish_world()
        self.m.function_count = len(functions)
        make_machine_code(&self.m)

    @property
    def has_machine_code(self):
        """Whether the functions run as the processor's own code, and not in the interpreter."""
        return self.m.executable.data != NULL

    @property
    def overhead(self):
        """The bytes that are held for the world, and for the work of rules, and not for states."""
        return self.m.permanent.total + self.m.arena.total

    @property
    def arena_bytes(self):
        """What the last state took of the arena."""
        return bytes_used(&self.m.arena)

    def failed_at(self):
        """Return the numbers of the function and instruction that last took a slow path."""
        cdef size_t number
        for number in range(self.m.function_count):
            f = self.m.functions + number
            if f.code <= self.m.at < f.code + f.instruction_count:
                return number, self.m.at - f.code
        return None

    cdef void *keep(self, bytes data) except NULL:
        cdef void *copy = self.allocate(True, len(data))
        return memcpy(copy, <char *>data, len(data))

    cdef int describe_class(self, layout, dict fields, dict methods) except -1:
        cdef Class *cls = self.m.classes + <size_t>layout.number
        cls.equality, cls.is_hashable = layout.equality, layout.is_hashable
        cls.is_ordered, cls.is_frozen = layout.is_ordered, layout.is_frozen
        cls.has_methods, cls.compared = bool(layout.methods), layout.compared
        cls.asks_each_field = layout.asks_each_field
        cls.is_tuple, cls.field_count = layout.is_tuple, len(layout.fields)
        cls.name = self.text(layout.cls.__qualname__, True)
        for name, place in fields.items():
            cls.fields[<size_t>name] = place + 1
        for name, function in methods.items():
            cls.methods[<size_t>METHODS.index(name)] = function + 1
        return 0

    cdef int check(self, int error) except -1:
        if error == E_HOST:
            pending, self.pending = self.pending, None
            raise pending
        return Converter.check(self, error)


cdef int ask_host(
    void *host, int number, int count, const Value *arguments, Value *result
) noexcept with gil:
    cdef Interpreter self = <Interpreter>host
    question = self.questions[number]
    cdef int reader = TEXT_WRITER if question.function in (str, repr) else BUILT_IN
    if question.takes_anything:
        reader = ANY_READER
    try:
        given = [self.export(arguments[i], reader, 0) for i in range(count)]
        try:
            answer = question.function(*given)
        except Exception as error:
            if isinstance(error, self.world.interruptions):
                raise
            return EXCEPTIONS.get(type(error), E_UNSURE)
        result[0] = self.to_value(answer, False, 0)
        return E_NONE
    except Failure as failure:
        return failure.args[0]
    except NotCompiledError:
        return E_UNSURE
    except BaseException as error:
        self.pending = error
        return E_HOST


cdef int poll_host(void *host, size_t bytes_wanted) noexcept with gil:
    cdef Interpreter self = <Interpreter>host
    if self.m.depth and not bytes_wanted:
        self.has_slow_states |= self.m.registry.origin == self.last_polled
        self.last_polled = self.m.registry.origin
    try:
        PyErr_CheckSignals()
        if self.poll is not None:
            self.poll(bytes_wanted)
        return E_NONE
    except BaseException as error:
        self.pending = error
        return E_HOST


include "kernel.pxi"
