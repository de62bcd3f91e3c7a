"""The primitives in Cython, for 64-bit states fed by the problem's kernel.

`_primitives.pyx` says how the parts cooperate. It may not have been built, so nothing
imports it before asking `backends.is_native_built`.
"""
