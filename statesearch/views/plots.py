"""Plots for papers, with matplotlib. Marker and dash tell series apart, so grey will do."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from statesearch.errors import InputError
from statesearch.text import counted, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's palette for colour-blind readers, less its yellow.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#000000", "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "os^vDPX<>*h"
_DASHES = ("-", "--", "-.", ":")
_SETTINGS: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "0.9",
    "svg.hashsalt": "statesearch",
}


def check_plot_file(file: str | PathLike[str]) -> None:
    """Raise `InputError` if a plot cannot go there. Ask before the work, not after it."""
    path = Path(file)
    if path.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"{path}: a plot's name must end in .svg or .png")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    if find_spec("matplotlib") is None:
        raise InputError("a plot needs matplotlib (install statesearch with its extra `plot`)")


def plot_comparison(
    file: str | PathLike[str], curves: Mapping[str, Mapping[int, tuple[float, float]]], cases: int
) -> None:
    """Draw each contender's solved cases, given as (seconds, expansions) by case."""
    with _figure(file, (10, 4.2 + 0.25 * (len(curves) // 4))) as figure:
        by_time, by_case = figure.subplots(1, 2)
        lines = []
        for number, solved in enumerate(curves.values()):
            style: dict[str, Any] = {
                "color": _COLOURS[number % len(_COLOURS)],
                "marker": _MARKERS[number % len(_MARKERS)],
                "markerfacecolor": "none",
                "markersize": 6 if cases <= 100 else 3,
            }
            times = sorted(seconds for seconds, _ in solved.values())
            lines += by_time.step(
                times,
                range(1, len(times) + 1),
                where="post",
                linestyle=_DASHES[number % len(_DASHES)],
                markevery=max(1, len(times) // 10),
                **style,
            )
            expansions = [max(1, expanded) for _, expanded in solved.values()]
            by_case.plot(list(solved), expansions, linestyle="none", **style)
        by_time.set(xlabel="Search time a case (s)", ylabel="Cases solved in that time")
        by_time.set(ylim=(0, cases * 1.05 + 0.05))
        by_case.set(xlabel="Case", ylabel="States expanded", xlim=(0.5, cases + 0.51))
        if any(curves.values()):
            by_time.set_xscale("log")
            by_case.set_yscale("log")
        by_time.locator_params(axis="y", integer=True, min_n_ticks=1)
        by_case.locator_params(axis="x", integer=True, min_n_ticks=1)
        names = [_plain(label) + " (solved none)" * (not own) for label, own in curves.items()]
        columns = max(1, min(4, 100 // (8 + max(map(len, names)))))
        figure.legend(
            lines, names, loc="outside lower center", ncols=columns, frameon=False, handlelength=3
        )


def plot_censuses(
    file: str | PathLike[str], censuses: Sequence[tuple[Sequence[int], bool]]
) -> None:
    """Draw the layers of some censuses, each given with whether it is complete."""
    with _figure(file, (10, 4)) as figure:
        linear, logarithmic = figure.subplots(1, 2)
        for number, (layers, complete) in enumerate(censuses):
            edges = [depth - 0.5 for depth in range(len(layers) + 1)]
            style: dict[str, Any] = {
                "color": _COLOURS[number % len(_COLOURS)],
                "linestyle": _DASHES[number % len(_DASHES)],
                "fill": len(censuses) == 1,
            }
            name = f"Case {number + 1}: " * (len(censuses) > 1) + counted(sum(layers), "state")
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


def _plain(text: str) -> str:
    return printable(text).replace("$", r"\$")


@contextmanager
def _figure(file: str | PathLike[str], inches: tuple[float, float]) -> Iterator[Figure]:
    check_plot_file(file)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_SETTINGS):
        figure = Figure(figsize=inches, layout="constrained")
        yield figure
        unsigned: dict[str, Any] = {"Date": None, "Creator": None}
        is_svg = Path(file).suffix.lower() == ".svg"
        figure.savefig(file, dpi=150, metadata=unsigned if is_svg else {"Software": None})
