"""Finding the levels of an SLC file, which is XML with a `Level` of `L` rows for each."""

from collections.abc import Iterator
from xml.parsers import expat

import statesearch
from bundled_sokoban.boards import Drawing

OPENING = r"\s*+<(?:[?!]|\w++\s++[\w:]++=|\w++>\s*+<)"


def drawings(source: statesearch.Source, marks: dict[int, str]) -> Iterator[Drawing]:
    """Give each level, with its `marks` translated. The encoding that it declares is ignored."""
    parser = expat.ParserCreate("utf-8")
    levels: list[tuple[list[str], list[int], str | None]] = []  # rows, lines of tags, and height
    text: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        text.clear()
        if tag == "Level":
            levels.append(([], [parser.CurrentLineNumber], attributes.get("Height")))

    def end(tag: str) -> None:
        if tag == "L" and levels:
            levels[-1][0].append("".join(text).replace("\n", "").rstrip() or "-")
            levels[-1][1].append(parser.CurrentLineNumber)

    def refuse_entity(*_: object) -> None:
        raise source.error("this declares an entity (remove it)", line=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entity
    try:
        parser.Parse(source.lenient_text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise source.error(f"bad XML: {expat.ErrorString(error.code)}", line=error.lineno) from None
    for rows, lines, height in levels:
        yield "\n".join(rows).translate(marks), lines[1:] or lines, height
