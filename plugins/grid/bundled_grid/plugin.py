"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("grid", "bundled_grid.puzzle:Grid")
    registry.add_reference("grid", "bundled_grid.references:grid")
