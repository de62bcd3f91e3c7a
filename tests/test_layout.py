"""Rules of the source tree that import-linter cannot state."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import statesearch

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "statesearch"
# Members of the standard library's own classes, which only look private.
NOT_OURS = {"_asdict", "_attributes", "_exit", "_field_defaults", "_fields", "_getvalue"}
NOT_OURS |= {"_field_type", "_getframe", "_make", "_replace"}


def package_of(file):
    parts = file.relative_to(ROOT).parts
    return parts[1].removesuffix(".py")


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in NOT_OURS


def foreign_reads(sources):
    """Return the underscored names that a package reads, though only others define them."""
    defined, read = defaultdict(set), []
    for package, text in sources:
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined[package].add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                defined[package].add(node.id)
            elif isinstance(node, ast.Attribute):
                if ast.unparse(node.value) in ("self", "cls"):
                    defined[package].add(node.attr)
                else:
                    read.append((package, node.attr))
            elif isinstance(node, ast.ImportFrom):
                read += [(package, alias.name) for alias in node.names]
    return {(p, name) for p, name in read if is_private(name) and name not in defined[p]}


def test_no_module_reads_the_underscored_names_of_another_package():
    files = [*CORE.rglob("*.py"), *ROOT.glob("plugins/*/bundled_*/*.py")]
    assert foreign_reads((package_of(file), file.read_text("utf-8")) for file in files) == set()
    for file in CORE.rglob("*.px[i]"):
        assert not re.findall(r"\b(?:run|source)\._\w+", file.read_text("utf-8")), file


def test_such_a_read_would_be_found():
    sources = [("a", "class A:\n def f(self): self._x = 1"), ("b", "print(a._x)")]
    assert foreign_reads(sources) == {("b", "_x")}


def test_few_modules_lie_loose_and_no_package_hides_a_public_name():
    assert len(list(CORE.glob("*.py"))) <= 8
    folders = {file.parent.name for file in CORE.glob("*/__init__.py")}
    assert folders.isdisjoint(statesearch.__all__)
