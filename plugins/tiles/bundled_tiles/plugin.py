"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("tiles", "bundled_tiles.puzzle:Tiles")
    for name in ("tiles8", "tiles15"):
        registry.add_reference(name, f"bundled_tiles.references:{name}")
