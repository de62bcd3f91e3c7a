"""The `statesearch` command: finding subcommands, and turning every ending into an exit code."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

import statesearch
from statesearch.cli.output import Exit, tell, tell_once
from statesearch.cli.puzzle_command import registry_of
from statesearch.errors import StateSearchError
from statesearch.notices import notices_to
from statesearch.text import brief, choose_from, printable

# Each is the `command` of the module of that name, imported only if it is run.
COMMANDS = (
    "solve",
    "verify",
    "compare",
    "census",
    "count",
    "generate",
    "replay",
    "play",
    "list",
    "reference",
    "new",
    "check",
    "cache",
)


class _Commands(click.Group):
    """The core's commands and the plugins'. If both have a name, the core's is `core-NAME`."""

    def _core_commands(self, ctx: click.Context) -> dict[str, str]:
        taken = registry_of(ctx)._names("command")
        return {f"core-{name}" if name in taken else name: name for name in COMMANDS}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._core_commands(ctx), *registry_of(ctx)._names("command")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower()
        if module := self._core_commands(ctx).get(name):
            command: click.Command = import_module(f"statesearch.cli.{module}").command
        elif name in self.list_commands(ctx):
            command = registry_of(ctx)._get("command", name)
        else:
            advice = choose_from(name, self.list_commands(ctx))
            raise click.UsageError(f"there is no command {brief(cmd_name)} ({advice})", ctx)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = []
        for name in self.list_commands(ctx):
            try:
                rows.append((name, self.get_command(ctx, name).get_short_help_str(100)))
            except StateSearchError as error:
                rows.append((name, f"({error})"))
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # Leave while the traceback still holds the search: freeing it can take seconds.
            tell("interrupted")
            _leave(Exit.INTERRUPTED)
        except BrokenPipeError:  # the reader has seen enough
            os._exit(Exit.ANSWERED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--plugin",
    multiple=True,
    is_eager=True,
    metavar="FILE.py",
    help="Load a plugin from this file; may be repeated.",
)
@click.version_option(statesearch.__version__, message="statesearch %(version)s")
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
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        with notices_to(tell_once):
            code = cli.main(prog_name="statesearch", standalone_mode=False)
    except click.ClickException as error:
        _as_plain_text(error).show()
        code = error.exit_code
    except click.Abort:
        code = Exit.INTERRUPTED
    except StateSearchError as error:
        tell(str(error))
        code = Exit.BAD_INPUT
    except OSError as error:  # a full disk, say
        tell(f"{error.filename or 'statesearch'}: {error.strerror or error}")
        _leave(Exit.BAD_INPUT)
    except MemoryError:
        tell("stopped: the system refused more memory")
        code = Exit.STOPPED
    except Exception as error:
        for line in _describe_fault(error):
            tell(line)
        code = Exit.BAD_INPUT
    sys.exit(code if isinstance(code, int) else Exit.ANSWERED)


def _as_plain_text(error: click.ClickException) -> click.ClickException:
    """Click's errors may quote what the user typed, terminal escapes included."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error
    return click.UsageError(printable(error.format_message()), getattr(error, "ctx", None))


def _describe_fault(error: Exception) -> list[str]:
    """Return a traceback of the plugin's own frames; with none of those, the fault is ours."""
    import traceback

    ours = tuple(os.path.dirname(module.__file__ or "") + os.sep for module in (statesearch, click))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((*ours, "<frozen"))]
    where = "".join(f"{note}: " for note in getattr(error, "__notes__", ()))
    lines = "".join(traceback.format_list(theirs or frames[-1:])).splitlines()
    return [f"{where}{type(error).__name__}: {error}", *lines]


def _leave(code: Exit) -> NoReturn:
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)
