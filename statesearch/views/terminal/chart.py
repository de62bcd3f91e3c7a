"""A bar chart in text."""

from collections.abc import Iterator, Sequence
from functools import cache

EIGHTHS = " ▏▎▍▌▋▊▉"


def bar_chart(layers: Sequence[int], columns: int, *, blocks: bool) -> Iterator[str]:
    """Give a heading and one line per depth. With `blocks`, bars end in eighths of a character."""
    most = max(layers)
    depths, counts = max(5, len(str(len(layers) - 1))), max(6, len(f"{most:,}"))
    room = max(10, columns - depths - counts - 5)

    @cache  # a deep space has many layers of the same size
    def row(count: int) -> str:
        whole, part = divmod(max(1, 8 * room * count // most), 8)
        bar = "█" * whole + EIGHTHS[part].strip() if blocks else "#" * max(1, whole)
        return f"{count:>{counts},}  {bar}"

    yield f"{'depth':>{depths}}  {'states':>{counts}}"
    for depth, count in enumerate(layers):
        yield f"{str(depth).rjust(depths)}  {row(count)}"
