"""How a caller follows work that takes several searches, such as one per case of a file."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from statesearch.progress import Progress


Watching = AbstractContextManager[Callable[["Progress"], None] | None]

# Given a label such as "case 3", it returns a context to search in, which gives `on_progress`.
Watcher = Callable[[str], Watching]
