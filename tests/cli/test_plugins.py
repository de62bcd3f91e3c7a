import json

import click
import pytest

from statesearch import load_registry
from statesearch.cli.main import cli


def test_a_plugin_file_adds_a_puzzle_even_if_named_twice(run, plugin):
    file = plugin()
    assert run("--plugin", file, "--plugin", file, "solve", "count", stdin="3").stdout == "3\n"
    assert "Count up from 0" in run("--plugin", file, "list").stdout
    assert "Count up from 0" not in run("list").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, ": there is no such plugin file"),
        ("\ndef (", ":2: SyntaxError"),
        ("\n\n1 / 0", ":3: ZeroDivisionError"),
        ("raise SystemExit(0)", ":1: SystemExit"),
        ("def statesearch_register(registry): pass", ": it needs a function statesearch_register"),
    ],
)
def test_a_bad_plugin_file_is_one_line_of_error(run, tmp_path, text, message):
    file = tmp_path / "bad.py"
    if text:
        file.write_text(text)
    done = run("--plugin", file, "list")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"{file}{message}")


def test_a_name_taken_twice_is_an_error(run, plugin):
    done = run("--plugin", plugin(), "--plugin", plugin(name="second.py"), "list")
    assert done.returncode == 2
    assert "second.py:" in done.stderr
    assert "'count' is already taken" in done.stderr


def listed(run, *arguments):
    rows = map(json.loads, run(*arguments, "list", "--json").stdout.splitlines())
    return {(row["kind"], row["name"]): row for row in rows}


@pytest.mark.parametrize(
    ("field", "flag"), [("moves", "--moves"), ("time_limit", "--time-limit"), ("help", "--help")]
)
def test_an_option_that_clashes_with_a_flag_of_ours_is_an_error(run, plugin, field, flag):
    file = plugin(f"""
        @attrs.frozen(kw_only=True)
        class Clash:
            {field}: int = statesearch.option(1)

        registry.add_puzzle("clash", Clash)
    """)
    done = run("--plugin", file, "solve", "clash")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        f"the option {field} of the puzzle clash clashes with the flag {flag} of statesearch solve"
        " (rename that field of Clash)\n"
    )
    assert run("--plugin", file, "solve", "count", "--moves", stdin="1").stdout == "1\nup\n"


def test_no_bundled_puzzle_clashes_with_a_command():
    root = click.Context(cli, help_option_names=["-h", "--help"])
    commands = [cli.get_command(root, name) for name in cli.list_commands(root)]
    groups = [command for command in commands if isinstance(command, click.Group)]
    made = [group.get_command(root, name) for group in groups for name in group.list_commands(root)]
    assert {command.name for command in made} >= set(load_registry().puzzles)


def test_a_plugin_replaces_a_built_in_command(run, plugin):
    file = plugin("""
        import click
        mine = click.Command("cache", callback=lambda: print("mine"), help="My own cache.")
        registry.add_command("cache", mine)
    """)
    assert run("--plugin", file, "cache").stdout == "mine\n"
    assert "My own cache." in run("--plugin", file, "--help").stdout
    assert "My own cache. Replaces statesearch's own cache." in run("--plugin", file, "list").stdout


def test_a_puzzle_that_cannot_be_imported_spoils_only_itself(run, plugin):
    file = plugin('registry.add_puzzle("gone", "no_such_module:Gone")')
    lines = run("--plugin", file, "list", "--json").stdout.splitlines()
    descriptions = {row["name"]: row["description"] for row in map(json.loads, lines)}
    assert "failed to load" in descriptions["gone"]
    assert "Count up" in descriptions["count"]
    assert run("--plugin", file, "solve", "gone").returncode == 2


def test_a_plugin_replaces_bundled_names_and_list_says_so(run, plugin):
    file = plugin("""
        import click
        registry.add_puzzle("hanoi", Counting)
        registry.add_reference("hanoi3", lambda: [(Count(2, "up"), 2)])
        registry.add_command("hanoi", click.Command("hanoi", callback=lambda: print("mine")))
    """)

    def output(*arguments, stdin=""):
        return run("--plugin", file, *arguments, stdin=stdin).stdout

    assert output("solve", "hanoi", stdin="3") == "3\n"
    assert output("solve", "hanoi", "--jobs", 2, stdin="3") == "3\n"
    assert output("reference", "hanoi3").startswith("hanoi3: ok, 1 of 1 ")
    assert output("hanoi") == "mine\n"
    replaced = {key for key, row in listed(run, "--plugin", file).items() if row["replaces"]}
    assert replaced == {("puzzle", "hanoi"), ("reference", "hanoi3"), ("command", "hanoi")}
    assert " ".join(output("list").split()).count("Replaces statesearch's own hanoi") == 3
    assert not any(row["replaces"] for row in listed(run).values())


def test_a_reference_that_a_replaced_engine_gets_wrong_fails(run, plugin):
    file = plugin("""
        class Denier(statesearch.Engine):
            def search(self, run):
                run.give_up("no idea")

        registry.add_engine("bidirectional", Denier)
    """)
    done = run("--plugin", file, "reference", "hanoi4b")
    assert (done.returncode, "hanoi4b: FAILED, 0 of" in done.stdout) == (1, True)
