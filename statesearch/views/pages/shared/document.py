"""Putting a page together, as one file that needs no network. Its parts lie beside this file."""

from __future__ import annotations

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from statesearch.errors import InputError
from statesearch.support.text import printable

BOARD_SCRIPTS = ("shared/labels.js", "board/motion.js", "board/viewport.js", "board/board.js")


def document(
    template: str, styles: Sequence[str], scripts: Sequence[str], data: object, **texts: str
) -> str:
    """Return the template with its parts, its data and some plain texts filled in."""
    style, script = "".join(map(_part, styles)), "".join(map(_part, scripts))
    return Template(_part(template)).substitute(
        {name: escape(printable(text)) for name, text in texts.items()},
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


def page_file(out: str, kind: str) -> Path:
    """Return where to write a page, or raise if `out` cannot be that."""
    page = Path(out)
    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{out}: a {kind}'s name must end in .html")
    if not page.parent.is_dir():
        raise InputError(f"{out}: there is no folder {page.parent}")
    return page


def _part(name: str) -> str:
    return (files("statesearch.views.pages") / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    """Return the name by which the page's security policy allows this text, and no other."""
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
