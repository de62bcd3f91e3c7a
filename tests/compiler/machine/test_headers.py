"""The machine's headers form layers. Only the function pointers of the Machine lead back up."""

import re
import shutil
import subprocess
import sysconfig
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

CORE = Path(__file__).resolve().parents[3] / "statesearch"
MACHINE = CORE / "compiler" / "machine"
HEADERS = {
    file.relative_to(MACHINE).as_posix(): re.sub(r"(?s)/\*.*?\*/", "", file.read_text("utf-8"))
    for file in sorted(MACHINE.rglob("*.h"))
}
LAYERS = ["values", "operations", "states", "instructions.h", "interpreter.h", "x86", "machine.h"]


def included_by(header):
    return set(re.findall(r'#include "(.+)"', HEADERS[header])) & HEADERS.keys()


def functions_in(text, ending):
    """Return the functions whose heads end so: with `;` if declared, or `{` if defined."""
    heads = re.findall(r"(?m)^(?!typedef)\w[\w *]*?\b(\w+)\([^(){};]*\)\s*([;{])", text)
    return {name for name, end in heads if end == ending}


def defined_in(header):
    primitives = re.findall(r"(?m)^PRIMITIVE\((\w+)\)", HEADERS[header])
    return functions_in(HEADERS[header], "{") | {f"p_{name}" for name in primitives}


def test_includes_form_no_cycle():
    TopologicalSorter({header: included_by(header) for header in HEADERS}).prepare()


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_includes_none_from_a_higher_layer(header):
    own, *others = (LAYERS.index(name.split("/")[0]) for name in (header, *included_by(header)))
    assert max(others, default=own) <= own


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_declares_only_functions_that_it_defines(header):
    assert functions_in(HEADERS[header], ";") <= defined_in(header)


def test_a_declaration_made_ahead_would_be_found():
    text = "static Object *items_of(Machine *m,\n    Value v);\nstatic int f(void) { g(); }"
    assert (functions_in(text, ";"), functions_in(text, "{")) == ({"items_of"}, {"f"})


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_includes_the_home_of_each_function_that_it_calls(header):
    called = set(re.findall(r"(?<![\w>.])(\w+)\(", HEADERS[header])) - defined_in(header)
    assert {other for other in HEADERS if called & defined_in(other)} <= included_by(header)


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("header", HEADERS)
def test_a_header_compiles_by_itself(header):
    folders = (MACHINE, CORE / "backends" / "native", sysconfig.get_path("include"))
    checks = ["-fsyntax-only", "-Werror=implicit-function-declaration"]
    command = ["cc", *checks, *(f"-I{folder}" for folder in folders), "-xc", "-"]
    subprocess.run(command, input=f'#include "{header}"\n', text=True, check=True)
