"""The commands `statesearch hanoi calc` and `statesearch hanoi table`."""

import json
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any

import click

import statesearch
from bundled_hanoi import mersenne
from bundled_hanoi.durations import DAY, HOUR, MINUTE, YEAR, describe_duration
from bundled_hanoi.formats import MOST_DISCS, MOST_PEGS
from bundled_hanoi.frame_stewart import count_moves, is_proved

_DIFFICULTIES = {
    "easy": range(3, 5),
    "normal": range(5, 7),
    "hard": range(7, 9),
    "expert": range(9, 12),
    "legend": range(12, 16),
}
_MILESTONES = {
    "a minute": MINUTE,
    "an hour": HOUR,
    "a day": DAY,
    "a year": YEAR,
    "a lifetime": 80 * YEAR,
    "recorded history": 5_000 * YEAR,
    "the age of the universe": 13_800_000_000 * YEAR,
}
_DISCS = click.IntRange(1, MOST_DISCS)

_pegs_option = click.option(
    "--pegs",
    type=click.IntRange(3, MOST_PEGS),
    default=3,
    show_default=True,
    metavar="N",
    help="Number of pegs.",
)
_json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object per line."
)


@click.group()
def commands() -> None:
    """Count the moves of a Tower of Hanoi, and how long they take."""


# Unknown options pass as arguments, so that "-3" is refused as a number of discs.
@commands.command(context_settings={"ignore_unknown_options": True})
@click.argument("discs", type=_DISCS)
@_pegs_option
@click.option(
    "--rate",
    "rates",
    type=float,
    multiple=True,
    default=(1, 3),
    metavar="R",
    help="Moves a second; may be repeated.  [default: 1 and 3]",
)
@_json_option
def calc(discs: int, pegs: int, rates: tuple[float, ...], as_json: bool) -> None:
    """Print the moves and the time for a tower of DISCS discs."""
    for rate in rates:
        if not 0 < rate < inf:
            raise click.BadParameter(
                f"{rate:g} is not a finite number above 0.", param_hint="'--rate'"
            )
    tower = _tower(discs, pegs)
    moves = tower["moves"]
    times = [_time(moves, rate) for rate in rates]
    is_factored = pegs == 3 and discs <= mersenne.MOST_EXPONENT
    factors = mersenne.prime_factors(discs) if is_factored else None
    if as_json:
        prime = None if factors is None else len(factors) == 1
        click.echo(json.dumps({**tower, "times": times, "prime": prime, "factors": factors}))
        return
    caveat = "" if tower["optimal"] else " (Frame-Stewart; not proved least)"
    click.echo(f"{_counted(discs, 'disc')} on {pegs:,} pegs: {_counted(moves, 'move')}{caveat}")
    for time in times:
        click.echo(f"At {_counted(time['rate'], 'move')} a second: {time['duration']}")
    if factors is not None:
        click.echo(_describe_factors(moves, factors))


@commands.command()
@_pegs_option
@click.option(
    "--to", "last", type=_DISCS, default=64, show_default=True, metavar="N", help="Most discs."
)
@_json_option
def table(pegs: int, last: int, as_json: bool) -> None:
    """List the moves, and the time at one move per second, for each number of discs."""
    rows = list(_rows(pegs, last))
    for line in map(json.dumps, rows) if as_json else _aligned(rows):
        click.echo(line)
    if unproved := next((row["discs"] for row in rows if not row["optimal"]), None):
        statesearch.notice(f"from {unproved:,} discs, the Frame-Stewart count is not proved least")


def _tower(discs: int, pegs: int) -> dict[str, Any]:
    moves = count_moves(discs, pegs)
    return {"discs": discs, "pegs": pegs, "moves": moves, "optimal": is_proved(discs, pegs)}


def _time(moves: int, rate: float) -> dict[str, Any]:
    exact_rate = Fraction(str(rate))  # 0.1 is a tenth, not the float nearest to it
    seconds = moves // exact_rate
    return {
        "rate": int(exact_rate) if exact_rate.denominator == 1 else rate,
        "seconds": seconds,
        "duration": describe_duration(seconds),
    }


def _counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _describe_factors(number: int, factors: list[int]) -> str:
    if not factors:
        return "1 is neither prime nor composite"
    if len(factors) == 1:
        return f"{number:,} is a Mersenne prime"
    return f"{number:,} = " + " \N{MULTIPLICATION SIGN} ".join(f"{prime:,}" for prime in factors)


def _rows(pegs: int, last: int) -> Iterator[dict[str, Any]]:
    previous = 0
    for discs in range(1, last + 1):
        tower = _tower(discs, pegs)
        moves = tower["moves"]
        difficulties = (name for name, heights in _DIFFICULTIES.items() if discs in heights)
        passed = (name for name, seconds in _MILESTONES.items() if previous <= seconds < moves)
        yield {
            **tower,
            "duration": describe_duration(moves),
            "difficulty": next(difficulties, None),
            "milestone": next(passed, None),
        }
        previous = moves


def _aligned(rows: list[dict[str, Any]]) -> Iterator[str]:
    lines = [("Discs", "Moves", "Time", "Difficulty", "Passes")]
    for row in rows:
        words = row["duration"], row["difficulty"] or "", row["milestone"] or ""
        moves = f"{row['moves']:,}" if row["optimal"] else f"at most {row['moves']:,}"
        lines.append((f"{row['discs']:,}", moves, *words))
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = zip(line, ">><<<", widths, strict=True)
        yield "  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip()
