"""The page of searches, in a real browser."""

import pytest

from statesearch import Limits, Shape, load_problem, make_problem, trace
from statesearch.questions.trace import explore
from statesearch.views.pages.watch.exploration import page_data
from statesearch.views.pages.watch.page import watch_page

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)><!--$data"
CELLS = 9
# The colour near the top of each cell of the first panel's one row, clear of lines and dots.
COLOURS = """cells => {
    const canvas = document.querySelector(".stage canvas");
    const cell = canvas.width / cells;
    return [...Array(cells).keys()].map(x => canvas.getContext("2d")
        .getImageData((x + 0.15) * cell, canvas.height / 2 - 0.35 * cell, 1, 1).data.join());
}"""


def page_of(problem, *engines, limits=None, title="Search"):
    return watch_page([explore(problem, engine, limits, None) for engine in engines], title)


def corridor(start=0, goal=CELLS - 1):
    return make_problem(
        start=start,
        goal=goal,
        successors=lambda x: [near for near in (x - 1, x + 1) if 0 <= near < CELLS],
        undirected=True,
        picture=lambda x: [Shape(x=x, y=0)],
        backdrop=lambda: [Shape(x=0, y=0, width=CELLS, colour="white")],
    )


def pattern(page):
    """Return a letter for each cell, the same for cells of the same colour."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    colours = page.evaluate(COLOURS, CELLS)
    return "".join("abcdefghi"[list(dict.fromkeys(colours)).index(one)] for one in colours)


def test_cells_shade_as_the_slider_moves_either_way(visit):
    page = visit(page_of(corridor(), "bfs"))
    for step, expected in (5, "aaaaabccc"), (2, "aabcccccc"), (0, "abbbbbbbb"):
        page.locator("#scrubber").fill(str(step))
        assert pattern(page) == expected


def test_each_direction_has_its_own_colours(visit):
    page = visit(page_of(corridor(1, 7), "bidirectional"))
    page.locator("#scrubber").fill("2")
    assert pattern(page) == "abacccded"


def test_one_slider_moves_every_engine_and_a_cut_is_told(visit):
    line = make_problem(
        start=0, goal=3, successors=lambda n: [n - 1, n + 1], heuristic=lambda n: abs(3 - n)
    )
    page = visit(page_of(line, "bfs", "astar", limits=Limits(expansions=4)))
    assert page.locator(".tally").all_inner_texts() == ["4 of 4 expanded", "3 of 3 expanded"]
    cut, solved = page.locator(".verdict").all_inner_texts()
    assert cut.startswith("Cut short: stopped by the expansion limit")
    assert solved == "Cost 3, proved the least."
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert page.locator(".values").all_inner_texts() == ["g = 1", "g = 1, h = 2, f = 3"]
    assert page.locator(".state").all_inner_texts() == ["-1", "1"]
    page.select_option("#speed", "100")
    page.click("#play")
    page.get_by_text("Step 4 of 4").wait_for()


def test_pointing_chooses_a_state_whose_text_stays_text(visit):
    chain = {HOSTILE: ["b"], "b": ["c"]}
    problem = make_problem(start=HOSTILE, goal="c", successors=chain.get)
    page = visit(page_of(problem, "bfs", title=HOSTILE))
    box = page.locator(".stage").bounding_box()
    assert page.inner_text(".state") == "b"
    page.mouse.move(box["x"] + box["width"] / 6, box["y"] + box["height"] / 2)
    page.locator(".state", has_text="onerror").wait_for()
    assert page.inner_text(".state") == page.inner_text("h1") == HOSTILE
    assert page.locator("img").count() == 0


def test_the_command_writes_a_page_that_fits_a_phone(visit, cli, tmp_path):
    options = ("--engines", "bfs,bidirectional", "--out", tmp_path / "out.html")
    assert cli("watch", "hanoi", "--pegs", 4, "--discs", 6, *options).returncode == 0
    page = visit((tmp_path / "out.html").read_text("utf-8"))
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.locator(".verdict").all_inner_texts() == ["Cost 17, proved the least."] * 2
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize("options", ["--engines nosuch", "--engines ,", "--out page.txt"])
def test_the_command_refuses_bad_options(cli, options):
    done = cli("watch", "hanoi", "--discs", 2, *options.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr


def test_the_path_is_marked_on_one_branch_though_an_engine_grows_several_trees():
    search = page_data([explore(load_problem("pancake"), "anytime", None, None)])["searches"][0]
    marked = search["pathNodes"]
    assert len(marked) == len(search["path"]) - 1
    assert [search["parent"][node] for node in marked[1:]] == marked[:-1]


def test_a_notebook_shows_a_search_that_expands_nothing(visit):
    there = trace(make_problem(start=0, goal=0, successors=lambda n: []))
    frame = visit(there._repr_html_()).frame_locator("iframe")
    assert frame.locator(".verdict").inner_text() == "Cost 0, proved the least."
