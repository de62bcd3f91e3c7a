"""Making `__hash__` give the value that it hashes, so that the two have one hash, as in Python.

The machine hashes whatever the method gives. An object may equal that value, as a node may equal
its name, and then a dict must find either by the other.
"""

from statesearch.compiler.ir import Effect, Function


def give_what_is_hashed(method: Function) -> None:
    """Turn `r = hash a` into `r = move a`, if all that uses `r` is `give r`."""
    used = {argument for step in method.code if step.op != "give" for argument in step.args}
    used |= {source for step in method.code for edge in step.edges() for _, source in edge.moves}
    for step in method.code:
        if step.op == "hash" and not step.handler and step.outs[0] not in used:
            step.op, step.effect = "move", Effect.NONE
