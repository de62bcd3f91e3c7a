"""Replays in a real browser. Every test also fails on a console error or a network request."""

import shutil
from types import SimpleNamespace

import pytest

from statesearch import Shape, solve
from statesearch.views.replay import replay_page

HOSTILE = "</script><img src=x onerror=alert(1)><!--$data\x1b[31m"
SHOWN = HOSTILE.replace("\x1b", r"\x1b")


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("there is no chromium on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    context = browser.new_context(reduced_motion="reduce", offline=True)
    page, faults = context.new_page(), []
    page.set_default_timeout(10_000)
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("pageerror", faults.append)
    page.on("request", lambda sent: sent.url.endswith("/page.html") or faults.append(sent.url))

    def visit(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield visit
    context.close()
    assert not faults


@pytest.fixture(scope="module")
def written(cli, tmp_path_factory):
    def written(*arguments):
        file = tmp_path_factory.mktemp("replay") / "page.html"
        assert cli("replay", *arguments, "--out", file).returncode == 0
        return file.read_text(encoding="utf-8")

    return written


@pytest.fixture(scope="module")
def three_discs(written):
    return written("hanoi", "--pegs", 3, "--discs", 3)


def walk(length=3, **abilities):
    return SimpleNamespace(
        start=0, is_goal=lambda n: n == length, successors=lambda n: [n + 1], **abilities
    )


def page_of(problem, title="Walk"):
    return replay_page(problem, solve(problem), title)


def pegs(page, board="#board"):
    """Return the third of the picture in which each disc is seen, from the smallest disc up."""
    whole = page.locator(f"{board} .picture").bounding_box()
    boxes = [piece.bounding_box() for piece in page.locator(f"{board} .piece").all()]
    boxes.sort(key=lambda box: box["width"])
    return [1 + int(3 * (b["x"] + b["width"] / 2 - whole["x"]) / whole["width"]) for b in boxes]


def downloaded(page, frame=None):
    with page.expect_download() as download:
        (frame or page).locator("#download").click()
    return download.value.path().read_text(encoding="utf-8").splitlines()


def test_stepping_and_scrubbing_lead_to_the_goal(visit, three_discs):
    page = visit(three_discs)
    assert (pegs(page), pegs(page, "#goal")) == ([1, 1, 1], [3, 3, 3])
    page.get_by_label("Step forward").click()
    page.keyboard.press("ArrowRight")
    assert pegs(page) == [3, 2, 1]
    assert page.locator("[aria-current]").all_inner_texts() == ["1 2"]
    assert page.get_by_role("status").text_content() == "Move 2 of 7: 1 2"
    page.keyboard.press("ArrowLeft")
    assert pegs(page) == [3, 1, 1]
    page.get_by_label("Position", exact=True).fill("7")
    assert pegs(page) == [3, 3, 3]
    page.locator("#moves li").nth(3).click()
    assert pegs(page) == [2, 2, 3]
    page.keyboard.press("Home")
    assert pegs(page) == [1, 1, 1]
    assert downloaded(page) == ["1 3", "1 2", "3 2", "1 3", "2 1", "2 3", "1 3"]


def test_playing_can_be_paused_and_stops_at_the_goal(visit, three_discs):
    page = visit(three_discs)
    page.get_by_label("Speed").select_option("0.5")
    page.get_by_label("Play", exact=True).click()
    page.get_by_label("Pause").click()
    assert page.inner_text("#count") != "7 of 7"
    for _ in range(6):
        page.keyboard.press("+")
    page.keyboard.press("Space")
    page.get_by_text("Goal reached").wait_for(state="attached")
    assert pegs(page) == [3, 3, 3]
    assert page.get_by_label("Play", exact=True).is_visible()


def test_only_keyed_shapes_glide_and_none_under_reduced_motion(visit):
    def picture(n):
        return [Shape(x=n, y=0, key=0, label="keyed"), *[Shape(x=n, y=1, label="loose")] * 2]

    page = visit(page_of(walk(picture=picture)))
    step = """() => {
        document.body.getAnimations({subtree: true});
        document.getElementById("forward").click();
        return [...new Set(document.getAnimations().map(each => each.effect.target.textContent))];
    }"""
    assert page.evaluate(step) == []
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(step) == ["keyed"]
    assert page.locator("#board .piece").count() == 3


def test_the_later_shape_lies_on_top_in_each_picture(visit):
    shapes = [Shape(x=0, y=0, key=name, label=name) for name in "ab"]
    page = visit(page_of(walk(picture=lambda n: shapes[::-1] if n % 2 else shapes)))
    box = page.locator("#board").bounding_box()
    centre = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    for key, top in ("Home", "b"), ("ArrowRight", "a"), ("ArrowRight", "b"), ("ArrowLeft", "a"):
        page.keyboard.press(key)
        assert page.evaluate("at => document.elementFromPoint(...at).textContent", centre) == top


def test_markup_and_escapes_stay_text(visit):
    problem = walk(
        picture=lambda n: [Shape(x=n, y=0, key=0, label=HOSTILE)], move_name=lambda *_: HOSTILE
    )
    page = visit(page_of(problem, HOSTILE))
    for selector in ("h1", "#board .piece", "#moves li"):
        assert page.locator(selector).first.text_content() == SHOWN
    assert page.locator("img").count() == 0
    assert downloaded(page) == [SHOWN] * 3


def test_a_notebook_plays_a_problem_without_pictures_as_text(visit):
    page = visit('<link rel="icon" href="data:,">' + solve(walk())._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_label("Step forward").click()
    assert frame.locator("pre").all_inner_texts() == ["1", "3"]
    assert downloaded(page, frame) == ["-> 1", "-> 2", "-> 3"]


def test_a_start_that_is_the_goal_has_a_page_which_fits_a_phone(visit):
    page = visit(page_of(walk(0, picture=lambda n: [])))
    page.set_viewport_size({"width": 360, "height": 700})
    page.keyboard.press("Space")
    assert page.inner_text("#count") == "0 of 0"
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_fifteen_discs_fit_a_small_page_whose_moves_are_only_a_download(visit, written):
    html = written("hanoi", "--pegs", 3, "--discs", 15)
    assert len(html.encode()) < 3_000_000
    page = visit(html)
    page.keyboard.press("End")
    assert pegs(page) == [3] * 15
    assert page.locator("#moves li").count() == 0
    assert len(downloaded(page)) == 2**15 - 1


def test_on_a_large_map_the_walker_and_its_trail_can_be_seen(visit, written, shared_data):
    html = written("grid", shared_data / "grid" / "random512-10-0.map.scen", "--case", 1660)
    assert len(html.encode()) < 3_000_000
    page = visit(html)
    inked = """canvas => canvas.getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""
    assert not page.locator("#board .trail").evaluate(inked)
    page.keyboard.press("End")
    assert page.locator("#board .trail").evaluate(inked)
    assert page.locator("#board .piece").bounding_box()["width"] >= 8
