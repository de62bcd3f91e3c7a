"""Finding the levels of an SLC file, which is XML with a `Level` of `L` rows for each."""

from collections.abc import Iterator
from xml.parsers import expat

import statesearch
from bundled_sokoban.boards import Drawing

OPENING = r"(?x) \s*+ < (?: [?!] | \w++ \s++ [\w:]++ = | \w++ > \s*+ < )"  # but no title, as <One>


def drawings(source: statesearch.Source, marks: dict[int, str]) -> Iterator[Drawing]:
    """Give each level, with its `marks` translated. The encoding that it declares is ignored."""
    parser, text, ended = expat.ParserCreate("utf-8"), list[str](), list[Drawing]()
    begun = list[tuple[list[str], list[int], str | None]]()  # rows, lines of tags, and height

    def start(tag: str, attributes: dict[str, str]) -> None:
        text.clear()
        if (tag == "Level" and begun) or (tag == "L" and not begun):
            raise source.error("a <Level> or </Level> is missing", line=parser.CurrentLineNumber)
        if tag == "Level":
            begun.append(([], [parser.CurrentLineNumber], attributes.get("Height")))

    def end(tag: str) -> None:
        if tag == "L":
            begun[-1][0].append("".join(text).replace("\n", "").rstrip() or "-")
            begun[-1][1].append(parser.CurrentLineNumber)
        elif tag == "Level":
            rows, lines, height = begun.pop()
            ended.append(("\n".join(rows).translate(marks) or "-", lines[1:] or lines, height))

    def refuse_entity(*_: object) -> None:
        raise source.error("this declares an entity (remove it)", line=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entity
    try:
        parser.Parse(source.lenient_text.encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise source.error(f"bad XML: {expat.ErrorString(error.code)}", line=error.lineno) from None
    finally:
        yield from ended  # those before a fault can still be chosen
