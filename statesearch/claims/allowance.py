"""How much testing a search has earned."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LEAST_STATES = 100

_SHARE = 0.07  # of the time spent searching
_SHARE_WITH_KERNEL = 0.002  # more would still cover next to nothing of what a kernel searches
_GRACE_SECONDS = 0.03  # so that each case of a small file is tested
_GRACE_SECONDS_IF_UNSOLVED = 0.3  # since that is how a false promise most often shows


class Allowance:
    """The account of searches that share their rules, such as those of one file."""

    def __init__(self) -> None:
        self._states = 0
        self._seconds_searched = self._seconds_spent = 0.0

    def earn(self, seconds: float) -> None:
        """Note the time of a search."""
        self._seconds_searched += seconds

    def spend(self, seconds: float, states: int) -> None:
        """Note some testing."""
        self._seconds_spent += seconds
        self._states += states

    def seconds_left(self, has_kernel: bool) -> float:
        """Return the time that has been earned, less that spent."""
        share = _SHARE_WITH_KERNEL if has_kernel else _SHARE
        return share * self._seconds_searched - self._seconds_spent

    def is_due(self, has_kernel: bool, is_unsolved: bool = False) -> bool:
        """Say whether another claim is to be tested."""
        grace = _GRACE_SECONDS_IF_UNSOLVED if is_unsolved else _GRACE_SECONDS
        is_early = not has_kernel and self._seconds_spent < grace
        return self._states < LEAST_STATES or is_early or self.seconds_left(has_kernel) > 0

    def demands_replay(self, has_kernel: bool) -> bool:
        """Say whether a path is to be replayed. With a kernel, only some of a file's are."""
        return not has_kernel or self.is_due(has_kernel)

    @contextmanager
    def shared(self) -> Iterator[None]:
        """Put the searches of the block on this account."""
        token = _shared.set(self)
        try:
            yield
        finally:
            _shared.reset(token)


_shared: ContextVar[Allowance | None] = ContextVar("shared_allowance", default=None)


def current_allowance() -> Allowance:
    """Return the account that is being shared, or else a new one."""
    return _shared.get() or Allowance()
