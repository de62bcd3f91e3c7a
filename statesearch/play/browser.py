"""Opening the game in the user's browser, without telling its secret to other users.

Every user can read a process's command line. So the browser is given the name of a private file,
and the page in that file sends it on to the game.
"""

import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from threading import Thread

_PAGE = """<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={address}">
<title>statesearch play</title>
<a href="{address}">Go to the game</a>
"""


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Send the browser to `address`. The file lasts as long as the block, for a slow browser."""
    with TemporaryDirectory(prefix="statesearch-", ignore_cleanup_errors=True) as folder:
        descriptor, name = mkstemp(".html", dir=folder)  # only their owner can read either
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(_PAGE.format(address=address))
        Thread(target=webbrowser.open, args=[Path(name).as_uri()], daemon=True).start()
        yield
