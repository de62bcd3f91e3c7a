"""Searches side by side under one slider, as one web page."""

from collections.abc import Sequence

from statesearch.views.pages.shared.document import document, framed
from statesearch.views.pages.watch.exploration import Exploration, page_data

_SCRIPTS = ("watch/searches.js", "watch/map.js", "watch/tree.js", "watch/watch.js")


def watch_page(explorations: Sequence[Exploration], title: str) -> str:
    """Return the page for searches of one problem."""
    parts = ("watch/watch.html", "watch/watch.css", "shared/playback.js", *_SCRIPTS)
    return document("search", parts, page_data(explorations), title=title)


def watch_frame(explorations: Sequence[Exploration]) -> str:
    """Return the page in a frame for a notebook."""
    rows = (len(explorations) + 1) // 2
    return framed(watch_page(explorations, "Search"), "The search, step by step", 200 + 440 * rows)
