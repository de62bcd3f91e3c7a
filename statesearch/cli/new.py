"""`statesearch new`."""

import click

from statesearch.cli.output import write_lines
from statesearch.registry.registry import Registry
from statesearch.scaffold import write_project


@click.command()
@click.argument("name")
@click.pass_obj
def command(registry: Registry, name: str) -> None:
    """Write an installable plugin project, around a small working puzzle.

    It goes in the folder NAME, and never overwrites anything.

    \b
    Example:
      statesearch new maze
    """
    folder = write_project(name, registry)
    write_lines(
        [
            f"Wrote a plugin project in {folder}. To try it:",
            f'  pip install -e "./{folder}[test]"',
            f"  statesearch solve {name.lower()} {folder / 'example.txt'} --moves",
        ]
    )
    if name.lower() in registry.puzzles:
        write_lines([f"While it is installed, it replaces the bundled puzzle {name.lower()}."])
