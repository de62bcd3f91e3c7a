"""A matplotlib figure that saves itself reproducibly, and shows in a notebook without pyplot."""

from io import BytesIO
from typing import IO, Any

from matplotlib import rc_context
from matplotlib.figure import Figure

SETTINGS: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "0.9",
    "svg.hashsalt": "statesearch",
    "pdf.fonttype": 42,  # TrueType, as publishers refuse the default, Type 3
}
_UNSIGNED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None},
    "png": {"Software": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


class Plot(Figure):
    """A `Figure` like any other."""

    def write(self, stream: IO[bytes], kind: str, dpi: int = 150) -> None:
        """Write an "svg", "png" or "pdf", with no date in it."""
        with rc_context(SETTINGS):
            self.savefig(stream, format=kind, dpi=dpi, metadata=_UNSIGNED[kind])

    def _repr_png_(self) -> bytes:
        self.write(stream := BytesIO(), "png", dpi=100)
        return stream.getvalue()
