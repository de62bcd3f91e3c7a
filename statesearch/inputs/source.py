"""A puzzle's input: named text that is read only when needed."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from io import BufferedReader
from itertools import islice
from os import PathLike, curdir, fspath, stat
from os.path import dirname, join, samestat
from typing import BinaryIO, TypeVar, cast

from statesearch.errors import InputError
from statesearch.inputs.tokens import Tokens
from statesearch.support.notices import notice
from statesearch.support.text import counted

T = TypeVar("T")

MAX_BYTES = 32 << 20
_MOST_HEADINGS = 20
_LONGEST_HEADING = 4096
_PATIENCE = 0.25  # seconds for the program before us in a pipeline to begin writing
_NOT_UTF8 = "this is not UTF-8 text (save it as UTF-8)"
_NOT_SPACE = re.compile(r"\S")
_WORD_START = re.compile(r"[^\s,]")
# Few inputs need the rest, so they are compiled when first used.
_UNDECODED = r"[\udc80-\udcff]"
_BLANK_LINE = r"\n[^\S\n]*+(?:\n|\Z)"
_COMMENT = r"#(?!N/A|(?:DIV/0|NULL|NUM|REF|VALUE)!|NAME\?).*"  # not a cell in error
_LIST = r"[\[(][^][()]*+[])]"  # one with no other inside it
_OPENING = rf"[\[(]+(?=[\[(])|(?!{_LIST})[\[(]"  # the brackets of outer lists
_GAP = rf"""(?:[\s,;"'{{}}\])]++|{_OPENING})*+"""
_TAIL = r"[^\n\[(]*+(?![\[(])|[ ,;})\]]*+"  # the rest of the line, unless it has another list
_ROW = rf"{_GAP}((?:[^\n\[(]++|{_OPENING})*+(?:{_LIST}(?:{_TAIL}))?)"

_outputs: ContextVar[Sequence[str]] = ContextVar("outputs", default=())


class Source:
    """The text of the file at `path`, or of standard input if `path` is None or `"-"`.

    Give `text` to read that instead; `path` is then only its name.
    """

    _block_line: int | None = None  # if this is a block, the line of the file where it begins
    _is_table = False

    def __init__(self, path: str | PathLike[str] | None = None, *, text: str | None = None) -> None:
        self.path = None if path in (None, "-") else fspath(path or "")
        self.name = self.path or ("<stdin>" if text is None else "<text>")
        self._given, self._is_named = text, path is not None
        self._others: dict[str, Source] = {}  # so that another process can be sent them too

    @cached_property
    def text(self) -> str:
        """The whole text, with no byte-order mark and with `\\n` for every line end."""
        text = self.lenient_text
        if not text.isascii() and (byte := re.search(_UNDECODED, text)):
            line = (self._block_line or 1) + text.count("\n", 0, byte.start())
            raise self.error(_NOT_UTF8, line=line)
        return text

    @cached_property
    def lenient_text(self) -> str:
        """`text`, for a reader that skips titles. A byte that is not UTF-8 is a lone surrogate."""
        text = self._read() if self._given is None else self._given
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def has_input(self) -> bool:
        """Whether a file or `-` is named, or text is piped in. It waits only for a moment."""
        if self._is_named or self._given is not None:
            return self._is_named
        with suppress(OSError, ValueError, AttributeError):  # closed, or not a real file
            from select import select

            if not sys.stdin.isatty() and select([sys.stdin], [], [], _PATIENCE)[0]:
                return bool(cast(BufferedReader, sys.stdin.buffer).peek(1).strip())
        return False

    @property
    def line(self) -> int:
        """The number, in the file, of the first line that is not blank."""
        first = _NOT_SPACE.search(self.text)
        return self._block_line or 1 + self.text.count("\n", 0, first.start() if first else 0)

    def table(self, *, comments: bool = True) -> Source:
        """Return this text read as cells, as spreadsheets and programs write them.

        Brackets and quotes become spaces, semicolons become commas, and `#` begins a comment
        unless `comments` is false. Reading a line that has an empty cell is an error.
        """
        text = _uncommented(self.text) if comments else self.text
        for mark in "[](){}\"'":
            text = text.replace(mark, " ")
        table = self.part(text.replace(";", ","), self._block_line)
        table.text, table._is_table = table.lenient_text, True
        return table

    def sheet(self, is_heading: Callable[[str], bool] | None = None) -> tuple[list[Tokens], Source]:
        """Return the headings above a table of numbers, and the rest as a clean file has it.

        The rest has no comments or code fences, and `12.0` and `1.2E+01` become `12`. Headings and
        comments may be in any encoding. `is_heading` replaces the test of each opening line.
        """
        from statesearch.inputs import sheets

        text = sheets.without_fences(_uncommented(self.lenient_text))
        cells = self.part(text, self._block_line)
        cells.text = text
        headings = []
        for line in islice(cells.table().lines(), _MOST_HEADINGS):
            is_long = len(line.text) > _LONGEST_HEADING
            if is_long or not (is_heading or sheets.is_heading)(line.text):
                break
            if sheets.is_shuffled(line.text):
                raise line.error("the columns are not in the order of their names (reorder them)")
            headings.append(line)
        if headings:
            skipped = headings[-1].line - (self._block_line or 1) + 1
            text = "\n" * skipped + (text + "\n").split("\n", skipped)[-1]
        return headings, self.part(sheets.with_plain_numbers(text), self._block_line)

    def tokens(self) -> Tokens:
        """Return a reader of the words in the text, whatever lines they are on."""
        return Tokens(self.text, self._block_line or 1, self._whole, self.error, self._is_table)

    def lines(self) -> Iterator[Tokens]:
        """Give a reader for each line that has a word."""
        text, number, end = self.text, self._block_line or 1, 0
        while word := _WORD_START.search(text, end):
            start = text.rfind("\n", end, word.start()) + 1
            number += text.count("\n", end, start)
            if (end := text.find("\n", start)) < 0:
                end = len(text)
            yield Tokens(text[start:end].lstrip(), number, "line", self.error, self._is_table)

    def rows(self) -> Iterator[Tokens]:
        """Give the lines of `table()`, but with each list in brackets on a row of its own."""
        number = self._block_line or 1
        for text in self.row_texts():
            if word := _WORD_START.search(text):
                start = text.rfind("\n", 0, word.start()) + 1
                line = number + text.count("\n", 0, start)
                yield Tokens(text[start:].lstrip(), line, "line", self.error, is_table=True)
            number += text.count("\n")

    def row_texts(self) -> Iterator[str]:
        """Give the text of each of `rows()`, with the spaces and line ends that come before it."""
        text, table = _uncommented(self.text), self.table().text
        return (table[row.start() : row.end()] for row in re.finditer(_ROW, text) if row[1])

    def blocks(self) -> Iterator[Source]:
        """Give each run of lines between blank ones. Its errors name the lines of the file."""
        text, number, start, end = self.text, self._block_line or 1, 0, 0
        while first := _NOT_SPACE.search(text, end):
            previous, start = start, text.rfind("\n", end, first.start()) + 1
            number += text.count("\n", previous, start)
            blank = re.compile(_BLANK_LINE).search(text, first.start())
            end = blank.start() if blank else len(text)
            yield self.part(text[start:end], number)

    def grid(self, characters: str | None = None, *, pad: str | None = None) -> list[str]:
        """Return the lines as rows of one length, spaces and all. Row r is on line `line + r`.

        Blank lines before and after are left out. A character that is not among `characters` is
        an error. So are rows of different lengths, unless there is a `pad` to fill them out.
        """
        text, top = self.text, self.line
        if not (first := _NOT_SPACE.search(text)):
            raise self.error(f"the {self._whole} ends where a grid should be")
        end = text.find("\n", len(text.rstrip()))
        rows = text[text.rfind("\n", 0, first.start()) + 1 : end if end > 0 else None].split("\n")
        width = len(rows[0]) if pad is None else max(map(len, rows))
        if pad is not None and width * len(rows) > MAX_BYTES:
            raise self.error(f"the grid has more than {MAX_BYTES:,} cells", line=top)
        for number, row in enumerate(rows, top):
            if not row:
                cause = "there is an empty line inside the grid"
            elif characters is not None and (rest := row.lstrip(characters)):
                column = len(row) - len(rest) + 1
                cause = f"column {column} has {rest[0]!r}, which is not one of {characters!r}"
            elif pad is None and len(row) != width:
                cause = f"this row has {counted(len(row), 'character')}, but the first has {width}"
            else:
                continue
            raise self.error(cause, line=number)
        return rows if pad is None else [row.ljust(width, pad) for row in rows]

    def beside(self, name: str) -> Source:
        """Return the file called `name` in the same folder."""
        path = join(dirname(self.path or ""), name)
        return self.other(join(curdir, path) if path == "-" else path)

    def other(self, path: str | PathLike[str]) -> Source:
        """Return another file that this input depends on, such as one that an option names."""
        return self._others.setdefault(fspath(path), Source(path))

    def error(self, cause: str, *, line: int | None = None, case: int | None = None) -> InputError:
        """Return, for raising, an error in the form `input.txt:7: case 2: cause`."""
        line = self._block_line if line is None else line
        where = self.name if line is None else f"{self.name}:{line}"
        return InputError(f"{where}: {cause}" if case is None else f"{where}: case {case}: {cause}")

    def agreed(self, readings: Mapping[str, T], *, line: int, case: int | None = None) -> T:
        """Return what all the readings that fit agree on, or raise an error that names them.

        Each key describes a reading and the option that chooses it: "a length (give --extra last)".
        """
        first, *others = readings.values()
        if any(other != first for other in others):
            raise self.error(f"this may be {', or '.join(readings)}", line=line, case=case)
        return first

    def part(self, text: str, line: int | None) -> Source:
        """Return `text` as a part of this file that begins on `line`, which errors will name."""
        part = Source(self.path)
        part.lenient_text, part.name, part._others = text, self.name, self._others
        part._block_line, part._is_table = line, self._is_table
        return part

    @property
    def _whole(self) -> str:
        return "block" if self._block_line else "file"

    def _read(self) -> str:
        if self.path == "":
            raise InputError("the name of the input file is empty")
        try:
            if self.path is not None:
                with open(self.path, "rb") as file:
                    return self._decode(file)
            if sys.stdin is None:
                raise self.error("standard input is closed (name a file)")
            if sys.stdin.isatty():
                notice("reading from the keyboard: end with Ctrl-D, or Ctrl-Z on Windows")
            return self._decode(sys.stdin.buffer)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise self.error(f"cannot read it: {cause}") from None

    def _decode(self, file: BinaryIO) -> str:
        refuse_if_output(file)
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise self.error(f"the input is larger than {MAX_BYTES >> 20} MiB (split it)")
        if b"\0" in data and not data.isascii():  # as in UTF-16, or a spreadsheet's own format
            raise self.error(_NOT_UTF8, line=1)
        return data.decode(errors="surrogateescape")


def texts_read(source: Source) -> list[str]:
    """Return the text of a file and of those that it depends on, as far as they have been read."""
    own = [source.lenient_text] if "lenient_text" in vars(source) else []
    return own + [text for other in source._others.values() for text in texts_read(other)]


@contextmanager
def writing_to(outputs: Sequence[str]) -> Iterator[None]:
    """Make it an error, for the length of the block, to read any of these files as input."""
    token = _outputs.set(outputs)
    try:
        yield
    finally:
        _outputs.reset(token)


def refuse_if_output(file: str | BinaryIO) -> None:
    """Raise `InputError` if `file`, a path or an open file, is an output by any name or link."""
    for output in _outputs.get():
        with suppress(OSError):
            if samestat(stat(output), stat(file if isinstance(file, str) else file.fileno())):
                raise InputError(f"{output}: this command reads that file (write to another)")


def _uncommented(text: str) -> str:
    return re.sub(_COMMENT, "", text) if "#" in text else text
