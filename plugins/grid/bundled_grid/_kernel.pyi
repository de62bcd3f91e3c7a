from collections.abc import Mapping

from bundled_grid.encoding import Terrain

class GridKernel:
    def __init__(
        self, terrain: Terrain, start: int, goal: int, prices: Mapping[str, float]
    ) -> None: ...
    @property
    def address(self) -> int: ...
