"""The arguments and options that commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from statesearch.backends import BACKENDS
from statesearch.inputs.tokens import MAX_CASES
from statesearch.limits import Limits
from statesearch.problem import Cost
from statesearch.support.text import brief

Handler = Callable[..., int]


def size(text: str) -> int:
    """Return a number of bytes. Help shows this function's name, and the next one's, as a type."""
    match = re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]+)?) *(?:([kmgt])i?)?b?", text.lower().strip())
    if match is None:
        raise click.BadParameter(f"{brief(text)} is not a size such as 64M or 2G")
    return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


def cost(text: str) -> Cost:
    """Return a number that is never rounded, however it is written."""
    from fractions import Fraction

    pattern = r"[0-9]+/0*[1-9][0-9]*|([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]{1,3})?"
    if not re.fullmatch(pattern, text.lower().strip()):
        raise click.BadParameter(f"{brief(text)} is not a cost such as 20, 2.5 or 7/3")
    exact = Fraction(text)
    return exact.numerator if exact.denominator == 1 else exact


def case_numbers(text: str) -> list[int]:
    """Return, in order, the numbers in a list such as `1,4-6`."""
    numbers: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r" *([0-9]{1,9})(?:-([0-9]{1,9}))? *", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last < first + MAX_CASES:
            raise click.BadParameter(f"{brief(text)} is not a case such as 3, or cases as in 1,4-6")
        numbers.update(range(first, last + 1))
    return sorted(numbers)


file_argument = click.argument("file", required=False)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object per line."
)
case_option = click.option(
    "--case",
    type=click.IntRange(1),
    default=1,
    metavar="N",
    help="Which case of FILE; by default 1.",
)
cases_option = click.option(
    "--case",
    "only",
    type=case_numbers,
    metavar="N",
    help="Read only this case of FILE, or several, as in 1,4-6.",
)
max_cost_option = click.option(
    "--max-cost", type=cost, help="Stop once it is clear that no solution costs this or less."
)
engine_option = click.option(
    "--engine",
    default="auto",
    show_default=True,
    metavar="NAME",
    help="An engine from `statesearch list`, with any options, as in astar:weight=2.",
)
backend_option = click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default="auto",
    show_default=True,
    help="Where the search runs; auto is native if it can be.",
)


def jobs_options(handler: Handler) -> Handler:
    """Add `jobs` and `scheduler`."""
    jobs = click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        default=1,
        metavar="N",
        help="How many work at once.",
    )
    scheduler = click.option(
        "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address instead."
    )
    return jobs(scheduler(handler))


def _plot_file(context: click.Context, parameter: click.Parameter, file: str | None) -> str | None:
    if file is not None:
        from statesearch.views.plots import check_plot_file

        check_plot_file(file)
    return file


plot_option = click.option(
    "--plot", metavar="FILE.svg|png|pdf", callback=_plot_file, help="Draw a plot in this file too."
)


def page_option(default: str) -> Callable[[Handler], Handler]:
    """Return the option `out`. It is None if not given, as only a given name replaces any file."""
    text = f"Where to write. By default {default}, unless that is a file of yours."
    return click.option("--out", metavar="FILE.html", help=text)


def limit_options(handler: Handler) -> Handler:
    """Add the three limits, and hand them over as one argument, `limits`."""

    @click.option(
        "--time-limit", type=click.FloatRange(0), metavar="SECONDS", help="The time for each case."
    )
    @click.option("--memory-limit", type=size, help="The memory for each case, as in 2G.")
    @click.option(
        "--expansion-limit", type=click.IntRange(0), metavar="N", help="The states for each case."
    )
    @wraps(handler)
    def with_limits(
        *args: Any,
        time_limit: float | None,
        memory_limit: int | None,
        expansion_limit: int | None,
        **kwargs: Any,
    ) -> int:
        limits = Limits(seconds=time_limit, memory_bytes=memory_limit, expansions=expansion_limit)
        return handler(*args, limits=limits, **kwargs)

    return with_limits


def printing(text: Callable[[click.Context], str]) -> dict[str, Any]:
    """Return the settings of a flag that prints some text and ends the command."""

    def show(context: click.Context, parameter: click.Parameter, is_given: bool) -> None:
        if is_given and not context.resilient_parsing:
            click.echo(text(context), color=context.color)
            context.exit()

    return {"is_flag": True, "is_eager": True, "expose_value": False, "callback": show}


class QuickCommand(click.Command):
    """A command with its own `--help`. Click's looks for translations, which slows every start."""

    _help_flag: click.Option | None = None

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if self._help_flag is None and (names := self.get_help_option_names(ctx)):
            settings = printing(click.Context.get_help)
            self._help_flag = click.Option(names, help="Show this message and exit.", **settings)
        return self._help_flag
