"""The `statesearch` command: finding subcommands, and turning every ending into an exit code."""

import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

import click

import statesearch
from statesearch.cli.arguments import QuickCommand, printing
from statesearch.cli.output import Exit, tell, tell_once
from statesearch.cli.puzzle_command import registry_of
from statesearch.cli.streams import ReaderLeftError, prepare_streams
from statesearch.errors import InvalidProblemError, StateSearchError
from statesearch.registry.plugins import heed_failures
from statesearch.registry.registry import catalog_of
from statesearch.support.notices import notices_to
from statesearch.support.text import brief, choose_from, printable


class _PlainHelp(click.HelpFormatter):
    """Help quotes plugins, whose text must not steer the terminal."""

    def getvalue(self) -> str:
        return "\n".join(map(printable, super().getvalue().expandtabs().split("\n")))


class _Commands(QuickCommand, click.Group):
    """The commands of the registry, each imported only if it is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return catalog_of(registry_of(ctx)).names("command")

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing:
            first_flag = next((word for word in args if word.startswith("-")), None)
            only_describes = args[0] == "list" or first_flag in ctx.help_option_names
            heed_failures(registry_of(ctx), by_name=not only_describes)
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        catalog = catalog_of(registry_of(ctx))
        if not catalog.has("command", cmd_name):
            advice = choose_from(cmd_name.lower(), self.list_commands(ctx))
            raise click.UsageError(f"there is no command {brief(cmd_name)} ({advice})", ctx)
        command: click.Command = catalog.load("command", cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heed_failures(registry_of(ctx), by_name=False)
        catalog = catalog_of(registry_of(ctx))
        rows = [(name, catalog.summary("command", name)) for name in self.list_commands(ctx)]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # Leave while the traceback still holds the search: freeing it can take seconds.
            tell("interrupted")
            _leave(Exit.INTERRUPTED)
        except (BrokenPipeError, EOFError) as error:  # click would take these for the user's doing
            sys.exit(_report(error))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--plugin",
    multiple=True,
    is_eager=True,
    metavar="FILE.py",
    help="Load a plugin from this file; may be repeated.",
)
@click.option(
    "--version",
    help="Show the version and exit.",
    **printing(lambda _: f"statesearch {statesearch.__version__}"),
)
def cli(plugin: tuple[str, ...]) -> None:
    """Find provably shortest solutions of puzzles.

    \b
    Examples:
      statesearch solve hanoi --pegs 4 input.txt
      statesearch solve hanoi --pegs 3 --discs 5 --moves
      statesearch --plugin jugs.py solve jugs input.txt
      statesearch list
    """


def main() -> None:
    """Run the command line, and exit."""
    if sys.stdout is None:
        tell("standard output is closed")
        sys.exit(Exit.BAD_INPUT)
    prepare_streams()
    sys.set_int_max_str_digits(0)  # states, costs and counts may have any number of digits
    click.Context.formatter_class = _PlainHelp
    # Tab offers nothing after a mistake, and must not write over the line that is being typed.
    is_completing = "_STATESEARCH_COMPLETE" in os.environ
    unspoken = (click.ClickException, StateSearchError) if is_completing else ()
    code = None
    try:
        with notices_to(tell_once), suppress(*unspoken):
            code = cli.main(prog_name="statesearch", standalone_mode=False)
    except click.ClickException as error:
        _as_plain_text(error).show()
        code = error.exit_code
    except click.Abort:
        code = Exit.INTERRUPTED
    except InvalidProblemError as error:
        tell(f"{_where(error)}{error}")
        code = Exit.BAD_INPUT
    except StateSearchError as error:
        tell(str(error))
        code = Exit.BAD_INPUT
    except MemoryError:
        tell("stopped: the system refused more memory")
        code = Exit.STOPPED
    except Exception as error:
        code = _report(error)
    sys.exit(code if isinstance(code, int) else Exit.ANSWERED)


def _as_plain_text(error: click.ClickException) -> click.ClickException:
    """Click's errors may quote what the user typed, terminal escapes included."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error
    return click.UsageError(printable(error.format_message()), getattr(error, "ctx", None))


def _report(error: Exception) -> Exit:
    """Show a traceback of the plugin's own frames. With none, the fault is the system's or ours."""
    if isinstance(error, ReaderLeftError):
        os._exit(Exit.ANSWERED)
    from traceback import format_list

    from statesearch.support.tracebacks import blamed_frame, users_frames

    if isinstance(error, OSError) and not users_frames(error):  # a full disk, say
        tell(f"{error.filename or 'statesearch'}: {error.strerror or error}")
        _leave(Exit.BAD_INPUT)
    lines = "".join(format_list(users_frames(error) or [blamed_frame(error)])).splitlines()
    for line in [f"{_where(error)}{type(error).__name__}: {error}", *lines]:
        tell(line)
    return Exit.BAD_INPUT


def _where(error: Exception) -> str:
    """Return the case that an error arose in, as a prefix."""
    return "".join(f"{note}: " for note in getattr(error, "__notes__", ()))


def _leave(code: Exit) -> NoReturn:
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)
