"""The kernel struct is declared in C, Cython and Python, and is never read past its end."""

import ctypes as c
import mmap
import re
import sys
from pathlib import Path

import pytest

from statesearch import Kernel, UnsupportedProblemError, get_include, replace, solve
from statesearch.kernels import kernel, kernel_struct
from statesearch.kernels.kernel_struct import FUNCTIONS, KernelStruct
from statesearch.testing import check_problem
from tests.engines.contract import needs_native
from tests.graphs import graph

HEADER = Path(get_include(), "statesearch_kernel.h").read_text()
C_TYPES = {"uint32_t": c.c_uint32, "uint64_t": c.c_uint64, "void": c.c_void_p}
C_TYPES |= {"ss_neighbours": FUNCTIONS["successors"], "ss_tests": FUNCTIONS["is_goal"]}
C_TYPES |= {"ss_estimates": FUNCTIONS["heuristic"], "ss_mapping": FUNCTIONS["rank"]}

needs_mprotect = pytest.mark.skipif(sys.platform == "win32", reason="it needs mprotect")


def fields_in(text):
    return re.findall(r"^ +(\w+) \*?(\w+)", text.partition("struct ss_kernel")[2], re.MULTILINE)


def test_the_header_the_pxd_and_ctypes_declare_the_same_fields():
    declared = fields_in(HEADER)
    assert fields_in(Path(get_include(), "statesearch_kernel.pxd").read_text()) == declared
    assert [(name, C_TYPES[kind]) for kind, name in declared] == list(KernelStruct._fields_)


def test_python_has_the_constants_of_the_header():
    constants = re.findall(r"#define SS_(?:KERNEL_)?(\w+) (\d+)", HEADER)
    assert len(constants) == 4
    ours = vars(kernel) | vars(kernel_struct)
    assert constants == [(name, str(ours[name])) for name, _ in constants]


def at_the_end_of_a_page(problem, size):
    """Give the problem a kernel whose first `size` bytes are followed by an unreadable page."""
    kernel, pages = problem.kernel(), mmap.mmap(-1, 2 * mmap.PAGESIZE)
    edge = c.addressof(c.c_char.from_buffer(pages)) + mmap.PAGESIZE
    c.memmove(edge - size, kernel.address, size)
    assert c.CDLL(None).mprotect(c.c_void_p(edge), c.c_size_t(mmap.PAGESIZE), 0) == 0
    problem.kernel = lambda: Kernel(
        address=edge - size, owner=(kernel, pages), pack=kernel.pack, unpack=kernel.unpack
    )
    return problem


@needs_native
@needs_mprotect
def test_a_struct_is_not_read_past_its_end():
    problem = at_the_end_of_a_page(graph("SA AG", layout="ranked"), c.sizeof(KernelStruct))
    assert solve(problem, backend="native").cost == 2
    assert "no fault found" in str(check_problem(problem))


@needs_native
@needs_mprotect
@pytest.mark.parametrize("version", [0, 2, 99])
def test_another_version_is_refused_before_anything_else_is_read(version):
    problem = at_the_end_of_a_page(graph("SA AG", fields={"version": version}), 4)
    refusal = rf"has version {version}, but this statesearch reads version 1 \(rebuild the kernel"
    with pytest.raises(UnsupportedProblemError, match=refusal):
        solve(problem, backend="native")
    with pytest.raises(UnsupportedProblemError, match=refusal):
        solve(replace(problem, start="A"), backend="native")
    with pytest.raises(AssertionError, match=refusal):
        check_problem(problem)
