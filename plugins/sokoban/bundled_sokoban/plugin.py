"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("sokoban", "bundled_sokoban.puzzle:Sokoban")
    registry.add_reference("sokoban", "bundled_sokoban.references:sokoban")
