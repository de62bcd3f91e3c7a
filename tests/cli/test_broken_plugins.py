"""While an installed plugin fails to load, nothing of ours answers in its place."""

import pytest

from statesearch import Source, StateSearchError, load_problem, load_registry, make_problem, solve
from statesearch.cases.recipe import Recipe
from statesearch.cases.setup import Setup
from statesearch.registry import plugins

SKIP = "STATESEARCH_SKIP_PLUGINS"
ERROR = f"the plugin burnt failed to load: RuntimeError: half way.*{SKIP}=burnt"


@pytest.fixture
def install(plugin, tmp_path, monkeypatch):
    """Install a plugin called `burnt`, whose hook replaces `pancake` and then does `more`."""

    def install(more=""):
        module = plugin(f'registry.add_puzzle("pancake", Counting)\n{more}', f"{tmp_path.name}.py")
        (record := tmp_path / "burnt-1.dist-info").mkdir()
        (record / "METADATA").write_text("Name: burnt\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[statesearch]\nburnt = {module.stem}\n")
        monkeypatch.syspath_prepend(tmp_path)
        plugins._installed_without.cache_clear()

    yield install
    plugins._installed_without.cache_clear()


@pytest.fixture
def broken(install):
    install('raise RuntimeError("half way")')


@pytest.mark.parametrize(
    "words", ["solve pancake", "solve count", "hanoi calc 3", "cache", "solve pancake -- -h"]
)
def test_no_command_answers(run, broken, words):
    done = run(*words.split(), stdin="2 1 3")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("the plugin burnt failed to load: RuntimeError: half way (")
    assert f"{SKIP}=burnt" in done.stderr


@pytest.mark.parametrize("words", ["list", "--help", "solve --help", "solve pancake -h"])
def test_lists_and_help_are_given_with_the_failure(run, broken, words):
    done = run(*words.split())
    assert (done.returncode, done.stderr.count("burnt failed to load")) == (0, 1)
    assert done.stdout
    assert "Count up" not in done.stdout


def test_a_plugin_can_be_skipped(run, broken, monkeypatch):
    with pytest.raises(StateSearchError, match=ERROR):
        load_problem("pancake", "2 1 3")
    monkeypatch.setenv(SKIP, "other, burnt")
    done = run("solve", "pancake", stdin="2 1 3")
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "")
    assert solve(load_problem("pancake", "2 1 3"), "astar").cost == 1


def test_python_is_refused_only_what_it_asks_for_by_name(broken):
    line = make_problem(start=0, goal=3, successors=lambda n: [n + 1])
    assert solve(line).cost == 3
    for call in load_registry, lambda: solve(line, "bfs"):
        with pytest.raises(StateSearchError, match=ERROR):
            call()


@pytest.mark.parametrize(
    ("variable", "value", "error"),
    [("IS_WORKER", "1", ERROR), (SKIP, "burnt", "a worker has another puzzle called pancake")],
)
def test_a_worker_without_the_plugin_makes_no_problem(install, monkeypatch, variable, value, error):
    install('import os\nif "IS_WORKER" in os.environ: raise RuntimeError("half way")')
    recipe = Recipe(Setup(load_registry(), "pancake", {}), Source(text="3"))
    assert recipe.make()[0][0].target == 3
    monkeypatch.setenv(variable, value)
    with pytest.raises(StateSearchError, match=error):
        recipe.make()
