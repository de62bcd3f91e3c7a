"""Checking the depths of a native search from the goals against the forward moves."""

from typing import Any, cast

from statesearch.backends import layers_of, packed_backend_of
from statesearch.backends.layers import ListedLayers, PackedLayers
from statesearch.runs.run import Run


class LayerCertificate:
    """The depths are never too high if no later layer has a goal, no move skips a layer towards
    the goals, and no state that was left out leads to one that was not.

    It holds only sets of states, so it suits tables whose moves are too many to list.
    """

    def __init__(self, run: Run[Any]) -> None:
        self._run, self._backend = run, packed_backend_of(run)
        self._nearer = self._forward([])  # it has seen all layers before the previous one
        self._previous: list[bytearray] = []
        self._met = self._backend.from_arrays(self._starts(), without=[])
        self._is_refuted = False

    def check(self, layers: ListedLayers[Any]) -> None:
        """Check the moves from the newest layer. Every layer must be given, in order."""
        states = cast("PackedLayers[Any]", layers).split(1)
        layer = self._forward(states)
        has_lost_goal = layers.depth > 0 and layer.goal() is not None
        self._is_refuted |= has_lost_goal or layer.leads_into(self._nearer)
        if not self._run.model.undirected:  # or else the next layer has them all
            self._met.take(layer.split_neighbours(1), False)
        self._nearer.take(self._previous, False)
        self._previous = states

    def holds(self) -> bool:
        """Follow the moves from the states that were left out, and give the verdict."""
        table = self._nearer
        table.take(self._previous, False)
        met, _ = self._met.save()
        table.take([met], True)  # which puts only those that it lacks in its layer
        left_out = self._forward(table.split(1))
        while left_out.width and not self._is_refuted:
            self._is_refuted = left_out.goal() is not None or left_out.leads_into(table)
            left_out.advance()
        return not self._is_refuted

    def _forward(self, arrays: list[bytearray]) -> PackedLayers[Any]:
        return self._backend.from_arrays(arrays, without=[])

    def _starts(self) -> list[bytearray]:
        return cast("PackedLayers[Any]", layers_of(self._run, self._run.model.starts)).split(1)
