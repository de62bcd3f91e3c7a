"""Builds the Cython modules. Everything else about the package is in pyproject.toml.

They are optional, so that an install works with no C compiler. STATESEARCH_REQUIRE_NATIVE=1
makes them mandatory, as development must: a failed optional build leaves the old binary in use.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

INCLUDE = "statesearch/include"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def extension(source: Path) -> Extension:
    """Describe the module that one .pyx file makes."""
    parts = source.with_suffix("").parts
    return Extension(
        ".".join(parts[2:] if parts[0] == "plugins" else parts),
        [source.as_posix()],
        include_dirs=[INCLUDE, source.parent.as_posix()],
        depends=[
            header.as_posix()
            for folder in (Path(INCLUDE), source.parent)
            for header in folder.glob("*.h")
        ],
        # Fused multiply-adds would round costs differently from Python.
        extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"],
    )


sources = [*Path("statesearch").rglob("*.pyx"), *Path("plugins").glob("*/statesearch_*/*.pyx")]
modules = cythonize(
    [extension(source) for source in sorted(sources)],
    include_path=[INCLUDE],
    compiler_directives=DIRECTIVES,
    build_dir="build/cython",
)
for module in modules:
    module.optional = os.environ.get("STATESEARCH_REQUIRE_NATIVE") != "1"  # cythonize drops it

setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
