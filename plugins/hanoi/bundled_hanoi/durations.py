"""Lengths of time in words, however long."""

from decimal import ROUND_HALF_UP, Context

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 36_525 * DAY // 100

_UNITS = ((YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
_POWER_NAMES = {6: "million", 9: "billion", 12: "trillion"}
_THREE_DIGITS = Context(prec=3, rounding=ROUND_HALF_UP)


def describe_duration(seconds: int) -> str:
    """Round down to the largest unit or, from a million years, to the nearest three digits.

    >>> describe_duration(1023), describe_duration(2**64 - 1)
    ('17 minutes', '585 billion years')
    """
    if seconds >= 1_000_000 * YEAR:
        years = _THREE_DIGITS.create_decimal(seconds // YEAR)
        power = years.adjusted() // 3 * 3
        if power in _POWER_NAMES:
            return f"{years.scaleb(-power):f} {_POWER_NAMES[power]} years"
        return f"{years:.2e} years".replace("+", "")
    for size, unit in _UNITS:
        if count := seconds // size:
            return f"{count:,} {unit}{'s' * (count != 1)}"
    return "less than a second"
