"""Commands of the form `COMMAND PUZZLE [puzzle options] [FILE] [options]`.

Such a command is a click group with a subcommand for each puzzle, made when it is asked
for. The subcommand has the puzzle's options and the command's own, which must not share a flag.
"""

from collections.abc import Iterable
from inspect import cleandoc
from typing import Any

import click

from statesearch.cases.setup import Setup
from statesearch.cli.arguments import Handler, QuickCommand
from statesearch.errors import StateSearchError
from statesearch.inputs.source import refuse_if_output, writing_to
from statesearch.registry.plugins import load_despite_failures
from statesearch.registry.registry import Registry, catalog_of
from statesearch.support.options import Option, options_of

_PREFIX = "puzzle_"
_OUTPUTS = ("out", "plot")  # the options that name a file to write


def puzzle_command(handler: Handler) -> click.Command:
    """Make a command of `handler`, which gets a `Setup` and its own click parameters."""
    return _PuzzleGroup(click.command()(handler))


def registry_of(context: click.Context) -> Registry:
    """Return the registry of this invocation, with the plugin files that it names."""
    root = context.find_root()
    if root.obj is None:
        root.obj = load_despite_failures(root.params.get("plugin") or ())
    registry: Registry = root.obj
    return registry


class _PuzzleGroup(QuickCommand, click.Group):
    def __init__(self, template: click.Command) -> None:
        arguments = (p for p in template.params if isinstance(p, click.Argument))
        names = (
            p.metavar or p.human_readable_name if p.required else f"[{p.human_readable_name}]"
            for p in arguments
        )
        super().__init__(
            template.name,
            help=template.help,
            options_metavar=None,
            subcommand_metavar=" ".join(["PUZZLE [OPTIONS]", *names]),
        )
        self._template = template

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(argument.partition("=")[0] == "--plugin" for argument in args):
            ctx.fail("put --plugin before the command: statesearch --plugin FILE.py COMMAND ...")
        if args and args[0].startswith("-") and args[0] not in ctx.help_option_names:
            ctx.fail(f"name the puzzle first: {ctx.command_path} PUZZLE {args[0]} ...")
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(registry_of(ctx).puzzles)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self._template.format_options(ctx, formatter)
        catalog = catalog_of(registry_of(ctx))
        names = self.list_commands(ctx)
        rows = [(name, catalog.summary("puzzle", name)) for name in names]
        with formatter.section(f"Puzzles (see {ctx.command_path} PUZZLE --help)"):
            formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        registry, template = registry_of(ctx), self._template
        puzzle = registry.puzzle(cmd_name)
        options = options_of(puzzle)

        def run(**values: Any) -> Any:
            settings = {name: values.pop(_PREFIX + o.field.lower()) for name, o in options.items()}
            given = {name: str(text) for name, text in settings.items() if text is not None}
            assert template.callback is not None
            with writing_to([values[name] for name in _OUTPUTS if values.get(name)]):
                for file in catalog_of(registry).plugin_files:
                    refuse_if_output(file)
                return template.callback(Setup(registry, cmd_name.lower(), given), **values)

        flags = [_flag(option) for option in options.values()]
        taken = _spellings(template.params) | set(ctx.help_option_names)
        for option, flag in zip(options.values(), flags, strict=True):
            if shared := taken & _spellings([flag]):
                raise StateSearchError(
                    f"the option {option.field} of the puzzle {cmd_name} clashes with the flag"
                    f" {min(shared)} of {ctx.command_path} (rename that field of {puzzle.__name__})"
                )
        return QuickCommand(
            cmd_name,
            callback=run,
            params=[*flags, *template.params],
            help=cleandoc(template.help or "").split("\n\n")[0]
            + "\n\n"
            + _keep_layout(cleandoc(puzzle.__doc__ or "")),
        )


def _keep_layout(text: str) -> str:
    """Stop click from refilling a paragraph with an indented line, such as a board."""
    paragraphs = text.split("\n\n")
    return "\n\n".join("\b\n" * ("\n " in f"\n{p}" and p[0] != "\b") + p for p in paragraphs)


def _flag(option: Option) -> click.Option:
    """Values stay text here: `options.configure` reads them, for every caller alike."""
    name, text = _PREFIX + option.field.lower(), option.help
    if option.kind is bool:
        return click.Option([f"--{option.name}/--no-{option.name}", name], default=None, help=text)
    if option.default is not None:
        text += f"  [default: {option.default}]"
    metavar = {int: "N", float: "NUMBER"}.get(option.kind, "TEXT")
    return click.Option(
        [f"--{option.name}", name],
        metavar=f"[{'|'.join(option.choices)}]" if option.choices else metavar,
        required=option.required,
        help=text.strip(),
    )


def _spellings(parameters: Iterable[click.Parameter]) -> set[str]:
    return {name for parameter in parameters for name in parameter.opts + parameter.secondary_opts}
