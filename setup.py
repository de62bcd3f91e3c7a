"""Builds the Cython modules. Everything else about the package is in pyproject.toml.

They are optional, so that an install works with no C compiler. STATESEARCH_REQUIRE_NATIVE=1
makes them mandatory, as development must: a failed optional build leaves the old binary in use.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

INCLUDE = "statesearch/include"
PRIVATE = "statesearch/backends/native"  # its headers are for our own modules alone
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}
# Fused multiply-adds would round costs differently from Python. MSVC makes none unless asked.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off"]
MSVC_FLAGS = ["/std:c11", "/utf-8"]


def extension(source: Path) -> Extension:
    """Describe the module that one .pyx file makes."""
    parts = source.with_suffix("").parts
    return Extension(
        ".".join(parts[2:] if parts[0] == "plugins" else parts),
        [source.as_posix()],
        include_dirs=[INCLUDE, PRIVATE, source.parent.as_posix()],
        depends=[
            header.as_posix()
            for folder in (Path(INCLUDE), Path(PRIVATE), source.parent)
            for header in folder.rglob("*.h")
        ],
        extra_compile_args=MSVC_FLAGS if sysconfig.get_platform().startswith("win") else GCC_FLAGS,
    )


sources = [*Path("statesearch").rglob("*.pyx"), *Path("plugins").glob("*/bundled_*/*.pyx")]
modules = cythonize(
    [extension(source) for source in sorted(sources)],
    include_path=[INCLUDE, "plugins"],
    compiler_directives=DIRECTIVES,
    build_dir="build/cython",
)
for module in modules:
    module.optional = os.environ.get("STATESEARCH_REQUIRE_NATIVE") != "1"  # cythonize drops it

setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
