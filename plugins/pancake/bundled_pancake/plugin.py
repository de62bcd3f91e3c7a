"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("pancake", "bundled_pancake.puzzle:Pancake")
    registry.add_reference("pancake", "bundled_pancake.references:pancake")
