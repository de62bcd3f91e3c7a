"""The public surface is a promise. Run this file as a module to rewrite surface.txt."""

import ast
import enum
import inspect
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import click

import statesearch
from statesearch.cli.main import cli
from statesearch.cli.output import Exit
from statesearch.registry.hooks import _Hooks
from statesearch.registry.registry import catalog_of
from statesearch.support.options import options_of
from tests.test_reference import members_of_run

LISTING = Path(__file__).with_name("surface.txt")
STORED = Path(__file__).with_name("stored")
RECEIVED = {  # the library makes these, so their constructors are private
    *("Census", "Comparison", "Distances", "Improvement", "Progress", "Result"),
    *("Run", "Stats", "Step", "Tokens", "Trace", "Trial"),
    *("BestFirst", "BreadthFirst", "DepthFirst", "ShortestPaths", "TwoQueues"),
}
JSON_COMMANDS = (
    "solve hanoi --discs 2 --moves",
    "compare hanoi --discs 2 --engines bfs",
    "census hanoi --discs 2",
    "count hanoi --discs 2",
    "list",
    "reference hanoi3",
    "cache",
    "hanoi calc 11",
    "hanoi table --to 1",
)


def signature(function):
    """Names, kinds and defaults; annotations print differently from one Python to the next."""
    own = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in own.parameters.values()]
    return re.sub(r"<object object at \w+>", "...", str(inspect.Signature(parameters)))


def python_names():
    for module in (statesearch, statesearch.jit, statesearch.testing):
        for name in sorted(module.__all__):
            value, title = getattr(module, name), f"{module.__name__}.{name}"
            if isinstance(value, enum.EnumType):
                yield from (f"{title}.{member.name} = {member.value}" for member in value)
            elif isinstance(value, type):
                yield from class_members(title, value)
            else:
                yield title + (signature(value) if inspect.isfunction(value) else "")
    yield "hook statesearch_register" + signature(_Hooks().statesearch_register)


def class_members(title, cls):
    own = [base for base in cls.__mro__ if base.__module__.startswith("statesearch")]
    public_bases = [base.__name__ for base in own[1:] if base.__name__ in statesearch.__all__]
    yield " < ".join([f"class {title}", *public_bases])
    is_made_by_users = cls.__name__ not in RECEIVED and not getattr(cls, "_is_protocol", False)
    if is_made_by_users and not issubclass(cls, Exception):
        yield title + signature(cls)
    members = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    if inspect.isfunction(cls.__init__) and not hasattr(cls, "__attrs_attrs__"):
        members |= set(re.findall(r"self\.(\w+)(?=[^\n(]* = )", inspect.getsource(cls)))
    if cls is statesearch.Run:
        assert members_of_run() <= members
        members = members_of_run()
    for name in sorted(name for name in members if not name.startswith("_")):
        member = getattr(cls, name, None)
        yield f"{title}.{name}" + (signature(member) if inspect.isfunction(member) else "")


def kernel_header():
    text = Path(statesearch.get_include(), "statesearch_kernel.h").read_text()
    text = re.sub(r"/\*.*?\*/|,\n +", lambda m: ", " * (m[0][0] == ","), text, flags=re.DOTALL)
    yield from (f"header {' '.join(line.split())}" for line in text.splitlines() if line.strip())


def flags(title, command):
    yield title
    for parameter in command.params:
        choices = "|".join(getattr(parameter.type, "choices", ()))
        for name in parameter.opts + parameter.secondary_opts:
            yield f"{title} {name} {choices}".strip()


def command_line():
    context = click.Context(cli)
    yield from flags("command statesearch", cli)
    for name in cli.list_commands(context):
        command = cli.get_command(context, name)
        yield from flags(f"command {name}", getattr(command, "_template", command))
        for subname, subcommand in getattr(command, "commands", {}).items():
            yield from flags(f"command {name} {subname}", subcommand)
    yield from (f"exit {code.value} {code.name}" for code in Exit)
    catalog = catalog_of(statesearch.load_registry())
    for kind in ("puzzle", "engine", "reference"):
        for name in catalog.names(kind):
            yield f"{kind} {name}"
            options = {} if kind == "reference" else options_of(catalog.load(kind, name))
            for option in options.values():
                values = "|".join(option.choices) or option.kind.__name__
                yield f"{kind} {name} {option.name}: {values} = {option.default}"


def json_keys():
    def keys(command):
        arguments = [sys.executable, "-m", "statesearch", *command.split(), "--json"]
        env = {**os.environ, "STATESEARCH_CACHE": str(STORED / "cache")}
        output = subprocess.check_output(arguments, env=env, stderr=subprocess.DEVNULL)
        name = re.match(r"hanoi \w+|\w+", command)[0]
        return [f"json {name} {key}" for key in json.loads(output.splitlines()[0])]

    with ThreadPoolExecutor(2) as pool:
        return [line for lines in pool.map(keys, JSON_COMMANDS) for line in lines]


@cache
def surface():
    return [*python_names(), *kernel_header(), *command_line(), *json_keys()]


def test_the_public_surface_is_the_one_listed():
    assert surface() == LISTING.read_text().splitlines()


def test_type_checkers_and_programs_see_the_same_public_names():
    tree = ast.parse(inspect.getsource(statesearch))
    imports = next(node for node in tree.body if isinstance(node, ast.If)).body
    declared = sorted((alias.name, node.module) for node in imports for alias in node.names)
    homes = statesearch._HOMES.items()
    loaded = [(name, f"statesearch.{home}") for home, names in homes for name in names.split()]
    assert declared == sorted(loaded)
    assert [name for name, _ in declared] == sorted(statesearch.__all__)


if __name__ == "__main__":
    LISTING.write_text("\n".join(surface()) + "\n")
