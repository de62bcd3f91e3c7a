"""Putting a page together, as one file that needs no network."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from statesearch.support.text import printable

BOARD = ("board/board.css", "board/motion.js", "board/viewport.js", "board/board.js")


def document(kind: str, parts: Sequence[str], data: object = None, **texts: str) -> str:
    """Return a page with its data and some plain texts. Only one without data may ask a server.

    `parts` are the files of its body, its styles and its scripts, in order.
    """
    parts = ("shared/page.css", "shared/page.js", *parts)
    body, style, script = (
        "".join(_read(part) for part in parts if part.endswith(suffix))
        for suffix in (".html", ".css", ".js")
    )
    texts = {name: escape(printable(text)) for name, text in texts.items()}
    return Template(_read("shared/page.html")).substitute(
        texts,
        kind=kind,
        connect="'self'" if data is None else "'none'",
        body=Template(body).substitute(texts, playback_buttons=_read("shared/playback.html")),
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def framed(page: str, title: str, height: int) -> str:
    """Return a page in a frame for a notebook."""
    return (
        f'<iframe title="{title}" sandbox="allow-scripts allow-downloads"'
        f' style="width:100%;height:{height}px;border:0" srcdoc="{escape(page)}"></iframe>'
    )


def _read(name: str) -> str:
    return (files("statesearch.views.pages") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Return the name by which the page's security policy allows this text, and no other."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
