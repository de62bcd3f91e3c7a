"""What every command writes, and how: results, messages, progress and exit codes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING, Any

from statesearch.costs.arithmetic import format_cost
from statesearch.result import Reason, Result, Status
from statesearch.support.notices import notices_to
from statesearch.support.text import printable

if TYPE_CHECKING:
    from statesearch.progress import Progress

_QUIET_SECONDS = 0.5  # a shorter search shows no progress


class Exit(IntEnum):
    """The exit codes."""

    ANSWERED = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    STOPPED = 3
    INTERRUPTED = 130


def exit_code_of(result: Result[Any]) -> Exit:
    """Return the code for one answer. One that is unproved because the user chose so has 0."""
    if result.status is Status.STOPPED:
        return Exit.STOPPED
    return Exit.CHECK_FAILED if result.reason is Reason.REFUTED else Exit.ANSWERED


class _Messages:
    """Standard error: whole lines, and one line of progress that is written over."""

    def __init__(self) -> None:
        self._told: set[str] = set()
        self._progress_width = 0

    def tell(self, message: str) -> None:
        self.show_progress("")
        self._write(printable(message) + "\n")

    def tell_once(self, message: str, prefix: str = "") -> None:
        if message not in self._told:
            self._told.add(message)
            self.tell(prefix + message)

    def show_progress(self, line: str) -> None:
        if (line or self._progress_width) and _is_terminal():
            from shutil import get_terminal_size

            line = printable(line)[: get_terminal_size().columns - 1]
            self._write("\r" + line.ljust(self._progress_width) + ("" if line else "\r"))
            self._progress_width = len(line)

    def _write(self, text: str) -> None:
        with suppress(OSError, AttributeError):  # results matter more than a closed stderr
            sys.stderr.write(text)
            sys.stderr.flush()


_messages = _Messages()
tell = _messages.tell
tell_once = _messages.tell_once
show_progress = _messages.show_progress


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def can_show(characters: str) -> bool:
    """Say whether standard output's encoding has these characters."""
    encoding = sys.stdout.encoding
    return characters.encode(encoding, "replace").decode(encoding) == characters


def write_lines(lines: Iterable[str]) -> None:
    """Write lines of results as they come, as plain text, and leave none in a buffer."""
    remaining = iter(lines)
    while batch := list(islice(remaining, 4096)):
        if not "".join(batch).isprintable():
            batch = ["\t".join(map(printable, line.split("\t"))) for line in batch]
        sys.stdout.write("\n".join(batch) + "\n")
    sys.stdout.flush()


def write_json(record: dict[str, object], **long_lists: Iterable[str] | None) -> None:
    """Write one object on one line. The members of `long_lists` are streamed."""
    import json

    sys.stdout.write(json.dumps(record, allow_nan=False).removesuffix("}"))
    for key, items in long_lists.items():
        sys.stdout.write(f', "{key}": ' + ("null" if items is None else "["))
        if items is not None:
            remaining, separator = iter(items), ""
            while batch := list(islice(remaining, 4096)):
                sys.stdout.write(separator + json.dumps(batch)[1:-1])
                separator = ", "
            sys.stdout.write("]")
    sys.stdout.write("}\n")
    sys.stdout.flush()


@contextmanager
def working_on(label: str) -> Iterator[Callable[[Progress], None] | None]:
    """Label the block's notices, and give an `on_progress` if there is a terminal to show it."""

    def show(progress: Progress) -> None:
        if progress.seconds >= _QUIET_SECONDS:
            line = (
                f"{label}: {progress.activity}, {progress.seconds:.1f} s,"
                f" {progress.expanded:,} expanded"
            )
            if progress.lower_bound:
                line += f", cost at least {format_cost(progress.lower_bound)}"
            if progress.best_cost is not None:
                line += f", best so far {format_cost(progress.best_cost)}"
            show_progress(line)

    try:
        with notices_to(lambda message: tell_once(message, f"{label}: ")):
            yield show if _is_terminal() else None
    except Exception as error:
        error.add_note(label)
        raise
    finally:
        show_progress("")
