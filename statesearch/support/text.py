"""Small pieces of wording that messages share."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """Return `text` as one line that cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(value: object, most: int = 80) -> str:
    """Return the `repr` of a value, cut to a length that suits a message."""
    try:
        text = repr(value)
    except ValueError:  # an integer with more digits than Python will write
        return f"<a huge {type(value).__name__}>"
    return text if len(text) <= most else text[: most - 3] + "..."


def counted(number: int, noun: str) -> str:
    """Return "1 move" or "2,048 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def choose_from(name: str, known: Iterable[str]) -> str:
    """Return advice for someone who typed the unknown `name`."""
    from difflib import get_close_matches

    names = sorted(known)
    transposed = [known for known in names if sorted(known) == sorted(name.lower())]
    if close := transposed or get_close_matches(name.lower(), names, n=1):
        return f"did you mean {close[0]}?"
    return "choose from " + ", ".join(names) if names else "there are none"


def format_bytes(size: float) -> str:
    """Return a size in powers of 1000, as in "16.8 MB"."""
    for unit in ("B", "kB", "MB", "GB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:,.1f} TB"


def format_seconds(seconds: float) -> str:
    """Return a time to three digits, as in "12.5 ms"."""
    if seconds >= 99.95:
        return f"{seconds:,.0f} s"
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{round(seconds * 1000, 2):.3g} ms"
