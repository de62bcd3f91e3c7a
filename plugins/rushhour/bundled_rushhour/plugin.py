"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("rushhour", "bundled_rushhour.puzzle:RushHour")
    registry.add_reference("rushhour", "bundled_rushhour.references:rushhour")
