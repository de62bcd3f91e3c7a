"""The runtime of compiled rules: a machine and a state registry, in C behind Cython."""

from statesearch.compiler.machine._machine import *  # noqa: F403 - _machine.pyi lists the names
