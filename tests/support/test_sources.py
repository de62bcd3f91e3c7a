import ast
import doctest
import linecache
import os
import runpy
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import cloudpickle
import pytest

from statesearch.support.sources import NoSourceError, definition_of

SHAPES = """
from __future__ import annotations
import functools, math
def outer(n):
    def closure(x: Missing):
        nonlocal n
        yield sum(n * i for i in range(x)) + math.floor(1e999 - 1e999)
    return closure
class Box:
    def method(self):
        return self.__secret in {1, "a"}, super().method()[1:2]
@(
    functools.cache
)
def decorated(): return 1
FOUND = [outer(1), Box.method, decorated.__wrapped__]
LAMBDAS = [lambda: 1, lambda: 1.0, lambda: True, lambda a=1: a, lambda a=2: a, lambda: lambda: 3]
"""


def run(tmp_path, text):
    (file := tmp_path / "rules.py").write_text(text)
    return runpy.run_path(str(file))


def test_closures_methods_and_decorated_functions_are_found_from_any_thread(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(definition_of, run(tmp_path, SHAPES)["FOUND"] * 4)
    assert [node.name for node in found] == ["closure", "method", "decorated"] * 4


def test_lambdas_on_one_line_are_told_apart(tmp_path):
    lambdas = run(tmp_path, SHAPES)["LAMBDAS"]
    found = [ast.unparse(definition_of(f)) for f in (*lambdas, lambdas[-1]())]
    assert f"[{', '.join(found[:-1])}]" == SHAPES.split("LAMBDAS = ")[1].strip()
    assert found[-1] == "lambda: 3"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("if     s % 7: return 1", "if not s % 7: return 1"),
        ("return s and 2", "return s  or 2"),
        ("return 100", "return 1e2"),
        ("return (1.00,)", "return (True,)"),
        ("return +0.0", "return -0.0"),
        ("return lambda: 1", "return lambda: 2"),
        ("return 1", "return ("),
        ("return s.a, s.b", "return s.b, s.a"),
        ("return s <  1", "return s <= 1"),
        ("if s:\n  s()\n  s()", "if s:\n  s()\n s( )"),
        ("try:\n  s()\n except A: pass", "try:\n  s()\n except B: pass"),
    ],
)
def test_an_edit_is_noticed_though_size_and_date_are_the_same(tmp_path, before, after):
    old = run(tmp_path, f"def f(s):\n {before}\n")["f"]
    assert definition_of(old).name == "f"
    stat = (file := tmp_path / "rules.py").stat()
    file.write_text(f"def f(s):\n {after}\n")
    os.utime(file, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    with pytest.raises(NoSourceError, match="edited after it was imported"):
        definition_of(old)


@pytest.mark.parametrize(
    "compiled", ["def f(s):\n return (s  +  1)\n", "def f(s):\n pass\n return s + 1\n"]
)
def test_code_with_other_columns_or_padding_is_the_same_code(tmp_path, compiled):
    """So it is in a `.pyc` that another patch release of Python wrote."""
    function = run(tmp_path, compiled)["f"]
    (tmp_path / "rules.py").write_text("def f(s):\n return s + 1\n")
    assert ast.unparse(definition_of(function).body[0]) == "return s + 1"


def test_a_function_without_source_says_so():
    with pytest.raises(NoSourceError, match="is missing"):
        definition_of(eval(compile("lambda: 1", "<nowhere>", "eval")))


def test_a_function_typed_at_the_prompt_is_to_be_put_in_a_file():
    with pytest.raises(NoSourceError, match="put it in a file"):
        definition_of(eval(compile("lambda: 1", "<stdin>", "eval")))


def test_asserts_that_pytest_rewrote_come_back_as_written_even_after_pickling():
    def rule(state):
        assert state > 0

    for function in (rule, cloudpickle.loads(cloudpickle.dumps(rule))):
        assert ast.unparse(definition_of(function).body[0]) == "assert state > 0"


def test_a_cell_that_is_run_by_statement_is_found(monkeypatch):
    cell = "import math\ndef f(x): return math.floor(x)\nawait f\n"
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, cell.splitlines(True), "<cell>"))
    exec(compile(ast.Module([ast.parse(cell).body[1]], []), "<cell>", "exec"), scope := {})
    assert definition_of(scope["f"]).name == "f"


def test_a_doctest_is_found():
    text = ">>> def f(): yield 1\n>>> find(f).name\n'f'"
    test = doctest.DocTestParser().get_doctest(text, {"find": definition_of}, "t", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, 2)


def test_the_compilers_warnings_are_not_given_again(tmp_path):
    with warnings.catch_warnings(action="ignore"):
        function = run(tmp_path, "def f(x): return x is 1, '\\d'")["f"]
    with warnings.catch_warnings(record=True, action="always") as heard:
        assert definition_of(function).name == "f"
    assert heard == []


@pytest.mark.skipif(sys.version_info < (3, 13), reason="Python keeps no source")
@pytest.mark.parametrize("way", ["-c", "-i"])
def test_what_was_typed_is_found(way):
    text = (
        "from statesearch.support.sources import definition_of\n"
        "def f(): assert f\n\nprint(definition_of(f).name)\n"
    )
    command = [sys.executable, "-O", way, *[text] * (way == "-c")]
    assert subprocess.check_output(command, input=text, text=True).split() == ["f"]
