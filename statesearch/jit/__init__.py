"""Rules written once in plain Python, and compiled with Numba when a search needs them.

`rules` is what authors see, and runs their functions in Python. For a kernel, `translating`
rewrites those functions into calls of `arithmetic`, and `compiling` wraps them in batches.
Compiled code only reports that it failed: `rules` replays the state in Python to say why.
"""

from statesearch.jit.rules import Rules

__all__ = ["Rules"]
