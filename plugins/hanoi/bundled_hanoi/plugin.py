"""What the plugin registers: addresses only, so that nothing is imported before it is used."""

import statesearch


@statesearch.hookimpl
def statesearch_register(registry: statesearch.Registry) -> None:
    registry.add_puzzle("hanoi", "bundled_hanoi.puzzle:Hanoi")
    registry.add_engine("hanoi-bits", "bundled_hanoi.bits:HanoiBits")
    registry.add_engine("hanoi-formula", "bundled_hanoi.formula:HanoiFormula")
    registry.add_command("hanoi", "bundled_hanoi.calculator:commands")
    for name in ("hanoi4b", "hanoi3"):
        registry.add_reference(name, f"bundled_hanoi.references:{name}", engine="bidirectional")
