"""Plots for papers, with matplotlib. Marker and dash tell series apart, so grey will do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from statesearch.errors import InputError
from statesearch.support.storage import replacing
from statesearch.support.text import counted, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette for colour-blind readers, less its yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("-", "--", "-.", ":")


def check_plot_file(file: str | PathLike[str]) -> None:
    """Raise `InputError` if a plot cannot go there. Ask before the work, not after it."""
    path = Path(file)
    if path.suffix.lower() not in (".svg", ".png", ".pdf"):
        raise InputError(f"{path}: a plot's name must end in .svg, .png or .pdf")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    _require_matplotlib()


def _require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib (install statesearch with its extra `plot`)")


def plot_censuses(
    file: str | PathLike[str] | None, censuses: Mapping[int, tuple[Sequence[int], bool]]
) -> Figure:
    """Draw the layers of some censuses, given by case, each with whether it is complete."""
    with drawing(file, (10, 4)) as figure:
        linear, logarithmic = figure.subplots(1, 2)
        for number, (case, (layers, complete)) in enumerate(censuses.items()):
            edges = [depth - 0.5 for depth in range(len(layers) + 1)]
            style: dict[str, Any] = {
                "color": COLOURS[number % len(COLOURS)],
                "linestyle": DASHES[number % len(DASHES)],
                "fill": len(censuses) == 1,
            }
            name = f"Case {case}: " * (len(censuses) > 1) + counted(sum(layers), "state")
            linear.stairs(layers, edges, label=name + " (incomplete)" * (not complete), **style)
            logarithmic.stairs(layers, edges, baseline=0.5, **style)
        for axes in (linear, logarithmic):
            axes.set(xlabel="Moves from the start", ylabel="States")
            axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        linear.locator_params(axis="y", integer=True)
        linear.yaxis.set_major_formatter("{x:,.0f}")
        logarithmic.set(yscale="log", ylim=(0.5, None))
        if len(censuses) <= 12:
            figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def plain(text: str) -> str:
    """Return text that matplotlib will not take for mathematics."""
    return printable(text).replace("$", r"\$")


@contextmanager
def drawing(file: str | PathLike[str] | None, inches: tuple[float, float]) -> Iterator[Figure]:
    """Give a figure to draw on, and then write it to the file, if there is one."""
    _require_matplotlib()
    if file is not None:
        check_plot_file(file)
    from matplotlib import rc_context

    from statesearch.views.figure import SETTINGS, Plot

    with rc_context(SETTINGS):
        figure = Plot(figsize=inches, layout="constrained")
        yield figure
    if file is not None:
        with replacing(Path(file)) as stream:
            figure.write(stream, Path(file).suffix.lower().removeprefix("."))
