"""The notes that rules keep for themselves: counts that they read, and dicts of their answers."""

from collections import defaultdict
from itertools import islice
from typing import Any


class Notes:
    """Numbers that some code adds to, by name, and dicts with their sizes, by id.

    A survey lists all that it meets. Those that changed while only the rules ran are their notes.
    Pure rules give the same answers whatever such a count is, and whatever such a dict gains.
    """

    def __init__(self) -> None:
        self.counts: dict[str, set[float]] = defaultdict(set)
        self.dicts: dict[int, tuple[dict[Any, Any], int]] = {}

    def changed_since(self, before: "Notes", known: "Notes | None") -> "Notes":
        """Return the counts that have changed, unless two share a name, and the dicts that grew.

        A dict that is `known` to be a note stays one, though it may have had nothing to gain.
        """
        changed = Notes()
        for name, values in self.counts.items():
            if len(values) == len(before.counts[name]) == 1 and values != before.counts[name]:
                changed.counts[name] = values
        for identity, (held, size) in self.dicts.items():
            has_grown = identity in before.dicts and size > before.dicts[identity][1]
            if has_grown or (known and identity in known.dicts):
                changed.dicts[identity] = held, size
        return changed

    def without_later_entries(self, value: Any) -> Any:
        """Return a value, less what it has gained if it is one of these dicts."""
        if id(value) not in self.dicts:
            return value
        return dict(islice(value.items(), self.dicts[id(value)][1]))
