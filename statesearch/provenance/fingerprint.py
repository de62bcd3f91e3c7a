"""`fingerprint`: a hash that changes with the code or the world behind some objects."""

from statesearch.provenance.survey import Survey


def fingerprint(*objects: object) -> str | None:
    """Return a hash of all that these functions, problems or states depend on, or else None.

    It is the same in another process, and once the files have moved. Libraries count by their
    versions. A tally that the rules only add to is left out, but a dict in which they remember
    their answers is not, so take the fingerprint before they run.

    >>> walls = {3}
    >>> before = fingerprint(rule := lambda n, walls=walls: {n + 1} - walls)
    >>> walls.add(5)
    >>> fingerprint(rule) == before
    False
    """
    return Survey(*objects).fingerprint
