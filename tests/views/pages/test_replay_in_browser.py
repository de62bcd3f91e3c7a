"""Replays in a real browser. Every test also fails on a console error or a network request."""

from itertools import combinations
from types import SimpleNamespace

import pytest

from statesearch import Shape, solve
from statesearch.views.pages.replay.page import replay_page

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)><!--$data\x1b[31m"
SHOWN = HOSTILE.replace("\x1b", r"\x1b")
SECOND_MOVE = "Disc 2 from peg 1 to peg 2"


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


def position(page):
    return int(page.input_value("#number"))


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
    assert page.locator("[aria-current] *").all_text_contents() == [SECOND_MOVE, "1 2"]
    assert page.get_by_role("status").text_content() == f"Move 2 of 7: {SECOND_MOVE}"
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
    assert position(page) != 7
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
    assert (position(page), page.inner_text("#total")) == (0, "of 0")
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


def overlap(a, b):
    sides = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1 for at, size in sides)


def frames_of_next_move(page, count=20):
    """Return the boxes of the pieces, by their labels, at even times through one move."""
    page.emulate_media(reduced_motion="no-preference")
    return page.evaluate(
        """count => {
            document.getElementById("forward").click();
            const running = document.getAnimations();
            return Array.from({length: count + 1}, (_, at) => {
                for (const each of running) {
                    each.currentTime = each.effect.getTiming().duration * at / count;
                }
                return Object.fromEntries([...document.querySelectorAll("#board .piece")].map(
                    piece => [piece.textContent, piece.getBoundingClientRect().toJSON()]));
            });
        }""",
        count,
    )


def test_the_keys_work_the_player_after_a_click_on_a_control(visit, three_discs):
    page = visit(three_discs)
    page.get_by_label("Speed").select_option("0.5")
    page.get_by_label("Speed").click()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert (position(page), page.input_value("#speed")) == (1, "0.5")
    page.get_by_label("Go to the start").click()
    page.keyboard.press("Space")
    assert page.get_by_label("Pause").is_visible()


def test_a_control_that_was_tabbed_to_keeps_its_keys(visit, three_discs):
    page = visit(three_discs)
    page.get_by_label("Step forward").click()
    for key in "Tab", "Space", "Tab", "ArrowRight":
        page.keyboard.press(key)
    assert (position(page), page.input_value("#speed")) == (7, "4")


def test_a_disc_goes_over_the_pegs_and_the_other_discs(visit, three_discs):
    page = visit(three_discs)
    page.locator("#moves li").nth(2).click()  # next, the largest disc passes the other two
    frames = frames_of_next_move(page)
    first, last = frames[0]["3"], frames[-1]["3"]
    peg_top = first["bottom"] - 4 * first["height"] / 0.94
    crossing = [f["3"] for f in frames if first["x"] + 1 < f["3"]["x"] < last["x"] - 1]
    assert crossing
    assert all(disc["bottom"] < peg_top for disc in crossing)
    assert all(disc["top"] >= page.locator("#board").bounding_box()["y"] for disc in crossing)
    assert not any(overlap(*two) for frame in frames for two in combinations(frame.values(), 2))


def test_pancakes_turn_over_as_one_pile_above_a_mark(visit, written, tmp_path):
    (stack := tmp_path / "stack.txt").write_text("3 2 1 4 5\n")
    page = visit(written("pancake", stack))
    frames = frames_of_next_move(page)
    mark = page.locator("#board .hinge").evaluate("line => line.getBoundingClientRect().y")
    assert frames[0]["1"]["bottom"] <= mark <= frames[0]["4"]["top"]
    assert all(frame[label]["bottom"] <= mark + 1 for frame in frames for label in "123")
    upright = frames[10]
    assert upright["1"]["x"] < upright["2"]["x"] < upright["3"]["x"]
    assert all(upright[label]["height"] > upright[label]["width"] for label in "123")


def test_dragging_on_the_board_selects_no_text(visit, three_discs):
    page = visit(three_discs)
    page.locator("#board .piece").first.drag_to(page.locator("#board .piece").last)
    page.locator("#board .piece").first.dblclick()
    assert page.evaluate("getSelection().toString()") == ""


def test_peg_numbers_can_be_read_on_a_phone(visit, written):
    page = visit(written("hanoi", "--pegs", 4, "--discs", 10))
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#board .badge").first.wait_for()
    assert page.locator("#board .badge:visible").all_inner_texts() == ["1", "2", "3", "4"]


@pytest.fixture(scope="module")
def corridor():
    """A walk between two walls, on a map with cells of about two pixels."""
    ground = [
        Shape(x=0, y=0, width=300, height=200, colour="white"),
        *(Shape(x=0, y=y, width=300, colour="black") for y in (99, 101)),
        *(Shape(x=x, y=100, label=label) for x, label in ((0, "S"), (299, "G"))),
    ]
    return page_of(
        walk(299, picture=lambda n: [Shape(x=n, y=100, key=0)], backdrop=lambda: ground),
    )


def trail_thickness(page):
    """Return how thick the trail is in the middle column, in pixels."""
    return page.locator("#board .trail").evaluate(
        """canvas => canvas.getContext("2d").getImageData(canvas.width / 2, 0, 1, canvas.height)
            .data.reduce((sum, value, at) => sum + (at % 4 === 3 ? value / 255 : 0), 0)"""
    )


def test_a_map_shows_its_ends_and_its_trail_leaves_the_walls_in_sight(visit, corridor):
    page = visit(corridor)
    page.keyboard.press("End")
    marks = page.locator("#board .badge:visible")
    assert marks.all_inner_texts() == ["S", "G"]
    assert marks.last.bounding_box()["width"] >= 16
    cell = page.locator("#board .picture").bounding_box()["width"] / 300
    assert 0 < trail_thickness(page) <= cell + 0.3 < 3


def test_a_map_zooms_and_pans_and_follows_the_walker(visit, corridor):
    page = visit(corridor)
    picture, board = page.locator("#board .picture"), page.locator("#board").bounding_box()
    whole = picture.bounding_box()
    for _ in range(3):
        page.get_by_label("Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(8 * whole["width"], abs=1)
    assert overlap(page.locator("#board .piece").bounding_box(), board)
    page.keyboard.press("End")
    assert overlap(page.locator("#board .piece").bounding_box(), board)
    before = picture.bounding_box()["x"]
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(400, 300)
    page.mouse.up()
    assert picture.bounding_box()["x"] == pytest.approx(before + 100, abs=1)
    page.mouse.wheel(0, 2000)
    page.locator("#board .zoomed").wait_for(state="detached")
    assert picture.bounding_box() == pytest.approx(whole, abs=1)


def test_one_move_leaves_no_trail(visit):
    page = visit(page_of(walk(1, picture=lambda n: [Shape(x=n, y=0, key=0)])))
    page.keyboard.press("End")
    assert trail_thickness(page) == 0


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (844, 390)])
def test_the_board_and_every_control_fit_a_phone(visit, three_discs, width, height):
    page = visit(three_discs)
    page.set_viewport_size({"width": width, "height": height})
    page.keyboard.press("ArrowRight")
    boxes = [part.bounding_box() for part in page.locator("#board, #controls > *").all()]
    assert not any(overlap(*two) for two in combinations(boxes, 2))
    assert all(b["x"] + b["width"] <= width and b["y"] + b["height"] <= height for b in boxes)


def test_a_wide_state_keeps_its_lines_and_a_long_name_is_whole(visit):
    rows, name = ["# ." * 40 + "\n" + end for end in "ab"], "carry the goat across " * 4
    problem = SimpleNamespace(
        start=rows[0],
        is_goal=rows[1].__eq__,
        successors=lambda _: [rows[1]],
        move_name=lambda *_: name,
    )
    page = visit(page_of(problem))
    page.set_viewport_size({"width": 320, "height": 568})
    page.keyboard.press("End")
    lines = """element => {
        const range = new Range();
        range.selectNodeContents(element);
        return new Set([...range.getClientRects()].map(line => line.top)).size;
    }"""
    assert page.locator("#board pre").evaluate(lines) == 2
    is_whole = "p => p.scrollWidth <= p.clientWidth && p.scrollHeight <= p.clientHeight"
    assert page.locator("#caption p").first.evaluate(is_whole)


def test_the_list_stays_under_a_double_click_and_takes_keys(visit):
    page = visit(page_of(walk(100)))
    page.locator("#moves li").nth(10).dblclick(delay=20)
    assert position(page) == 11
    for key in "ArrowDown", "ArrowDown", "ArrowUp":
        page.keyboard.press(key)
    assert position(page) == 12
    page.keyboard.press("PageDown")
    assert position(page) > 15


def test_the_list_can_be_scrolled_during_play(visit):
    page = visit(page_of(walk(1000)))
    page.keyboard.press("Space")
    page.locator("#moves").evaluate("list => { list.scrollTop = 20000 }")
    reached = position(page)
    while position(page) < reached + 3:
        page.wait_for_timeout(20)
    assert page.locator("#moves").evaluate("list => list.scrollTop") == 20000


def test_a_move_number_can_be_typed_and_outlasts_a_reload(visit, three_discs):
    page = visit(three_discs)
    for typed, wanted in ("99", 7), ("-1", 0), ("4", 4), ("", 4):
        page.get_by_label("Move number").fill(typed)
        page.keyboard.press("Enter")
        assert position(page) == wanted
    page.wait_for_url("**#4")
    page.reload()
    assert (position(page), pegs(page)) == (4, [2, 2, 3])


def test_the_page_says_how_to_play(visit, three_discs):
    note = visit(three_discs).inner_text("#note")
    assert "only for watching" in note
    assert "statesearch play hanoi --web" in note


def test_a_pinch_zooms_a_map(visit, corridor):
    page = visit(corridor)
    whole = page.locator("#board .picture").bounding_box()["width"]
    touch = page.context.new_cdp_session(page)
    for kind, columns in ("Start", (400, 450)), ("Move", (400, 500)), ("Move", (400, 550)):
        points = [{"x": x, "y": 300, "id": finger} for finger, x in enumerate(columns)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.locator("#board .picture").bounding_box()["width"] == pytest.approx(3 * whole, 0.01)
