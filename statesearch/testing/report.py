"""What the checks found, and its text."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from statesearch.support.text import counted, printable


class Outcome(NamedTuple):
    """How one check ended. The first line of `detail` says on what, or why."""

    verdict: Literal["proved", "sampled", "skipped", "FAULT"]
    detail: str
    where: tuple[str, ...] = ()


class Report:
    """`str` gives the text that `statesearch check` prints."""

    def __init__(self, *heading: str) -> None:
        self.heading = list(heading)
        self.outcomes: dict[str, Outcome] = {}
        self.remarks: list[str] = []
        self.warnings: list[str] = []

    @property
    def faults(self) -> int:
        return sum(outcome.verdict == "FAULT" for outcome in self.outcomes.values())

    def lines(self) -> Iterator[str]:
        yield from self.heading
        for claim, (verdict, detail, where) in self.outcomes.items():
            if verdict == "FAULT":
                yield f"  FAULT    {claim}"
                yield from (f"           {line}" for line in (detail, *where))
            else:
                yield f"  {verdict:<8} {claim}: {detail}"
        yield from self.remarks
        yield from (f"warning: {warning}" for warning in self.warnings)
        yield f"{counted(self.faults, 'fault')} found" if self.faults else "no fault found"

    def __str__(self) -> str:
        return "\n".join(map(printable, self.lines()))

    __repr__ = __str__
