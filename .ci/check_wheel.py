"""Test the statesearch that is installed, on any platform and with no public data.

It fails unless every Cython module of this checkout loads from the installation, since the tests
would skip without one. They then run from a copy, where the checkout's code cannot be imported.
Arguments are passed to pytest.
"""

import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPIED = ["tests", "plugins", "benchmarks"]
TESTS = [
    "tests/backends",
    "tests/compiler/test_differential.py",
    "tests/compiler/test_limits.py",
    "tests/engines/test_contract.py",
    "tests/primitives",
    "tests/solving/test_threads.py",
    "plugins/hanoi/tests/test_bits.py",
    "plugins/*/tests/test_kernel.py",
    "plugins/*/tests/test_stand_ins.py",
]


def native_modules() -> list[str]:
    """Return the name of the module that each .pyx file makes."""
    sources = [file.relative_to(ROOT) for file in ROOT.glob("statesearch/**/*.pyx")]
    sources += [Path(*file.parts[-2:]) for file in ROOT.glob("plugins/*/bundled_*/*.pyx")]
    return sorted(".".join(source.with_suffix("").parts) for source in sources)


def require_installed(name: str) -> None:
    try:
        file = Path(import_module(name).__file__).resolve()
    except ImportError as error:
        sys.exit(f"{name} is missing from the installation: {error}")
    if file.is_relative_to(ROOT) and not file.is_relative_to(Path(sys.prefix).resolve()):
        sys.exit(f"{name} comes from the checkout, not from a wheel: {file}")


def main() -> int:
    for name in native_modules():
        require_installed(name)
    tests = [str(path.relative_to(ROOT)) for each in TESTS for path in sorted(ROOT.glob(each))]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        shutil.copy(ROOT / "conftest.py", copy)
        for folder in COPIED:
            code = shutil.ignore_patterns("bundled_*", "__pycache__")
            shutil.copytree(
                ROOT / folder, f"{copy}/{folder}", ignore=code, copy_function=shutil.copy
            )
        pytest = [sys.executable, "-m", "pytest", "--import-mode=importlib", "--quiet", "-ra"]
        return subprocess.call([*pytest, *tests, *sys.argv[1:]], cwd=copy)


if __name__ == "__main__":
    sys.exit(main())
