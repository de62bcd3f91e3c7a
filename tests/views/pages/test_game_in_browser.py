"""Games in a real browser, against the real command. Every test also fails on a script's error."""

import signal
import subprocess
import sys

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect
pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=alert(1)>"
PLUGIN = f"""
import statesearch
from statesearch import Shape, make_problem

NAME = {HOSTILE!r}

class Count:
    def read(self, source): return []
    def example(self):
        return make_problem(start=0, goal=2, moves=lambda n: [(n + 1, 1, NAME)] * (n < 2))

class Endless(Count):
    def example(self):
        return make_problem(
            start=0, goal=-1, successors=lambda n: [n + 1],
            picture=lambda n: [Shape(x=n, y=0, key=0, label="@")],
            backdrop=lambda: [Shape(x=0, y=0, width=4, colour="white")],
        )

class Lamps(Count):
    def example(self):
        return make_problem(
            start=0, goal=5, successors=lambda n: [n ^ 1, n ^ 2, n ^ 4],
            picture=lambda n: [
                Shape(x=x, y=0, label="abcABC"[x + 3 * (n >> x & 1)]) for x in range(3)
            ],
        )

@statesearch.hookimpl
def statesearch_register(registry):
    for puzzle in Count, Endless, Lamps:
        registry.add_puzzle(puzzle.__name__.lower(), puzzle)
"""


class Player:
    """Acts on what is seen: pieces are found by their labels, and places are counted in cells."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false] #board .stage > *", state="attached")

    def at(self, label, right=0, down=0):
        box = self.page.locator(f"#board .piece:text-is('{label}')").bounding_box()
        cell = min(box["width"], box["height"]) / 0.94
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return x + right * cell, y + down * cell

    def peg(self, number):
        box = self.page.locator("#board .picture").bounding_box()
        return box["x"] + box["width"] * (number - 0.5) / 3, box["y"] + box["height"] / 3

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()
        self.settle()

    def slide(self, label, right=0, down=0):
        self.drag(self.at(label), self.at(label, right, down))

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*point)
        self.settle()

    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def sees(self, text, where="#remark"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=10_000)

    def has_won(self, moves):
        self.sees(f"Solved in {moves:,} moves")
        self.sees("That is the")


@pytest.fixture
def play(browser, tmp_path):
    servers, faults = [], []
    context = browser.new_context(reduced_motion="reduce", has_touch=True)
    context.set_default_timeout(10_000)
    (plugin := tmp_path / "made.py").write_text(PLUGIN)

    def play(*arguments, text=None):
        if text:
            (file := tmp_path / "cases.txt").write_text(text)
            arguments += (file,)
        command = [sys.executable, "-m", "statesearch", "--plugin", plugin, "play", *arguments]
        command += ["--web", "--no-open"]
        servers.append(subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(servers[-1].stdout.readline().decode().strip())
        return Player(page, servers[-1])

    yield play
    context.close()
    for server in servers:
        server.kill()
        server.communicate()
    assert not faults


def test_hanoi_is_won_by_dragging_and_illegal_moves_spring_back(play):
    player = play("hanoi", "--pegs", 3, "--discs", 3)
    player.sees("fewest possible: 7", "#par")
    player.drag(player.at(1), player.peg(3))
    for disc, peg, refusal in (2, 3, "It cannot go there."), (3, 2, "That piece cannot move now."):
        home = player.at(disc)
        player.drag(home, player.peg(peg))
        player.sees(refusal)
        assert player.at(disc) == home
    player.page.reload()
    player.sees("1 move", "#count")
    for disc, peg in (2, 2), (1, 2), (3, 3), (1, 1), (2, 3), (1, 3):
        player.drag(player.at(disc), player.peg(peg))
    player.has_won(7)

    player.press("Restart")
    player.settle()
    player.type("Space", "ArrowRight", "ArrowRight", "Enter", "h")
    player.sees("(6 moves to go)")


def test_hanoi_is_won_by_touch(play):
    player = play("hanoi", "--pegs", 3, "--discs", 2)
    touch = player.page.context.new_cdp_session(player.page)
    for kind, points in ("Start", [player.at(1)]), ("Move", [player.peg(2)]), ("End", []):
        touched = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touched})
    player.sees("1 move", "#count")
    for peg in 1, 3, 2, 3:
        player.page.touchscreen.tap(*player.peg(peg))
        player.settle()
    player.has_won(3)


def test_tiles_are_won_by_clicks_and_another_case_by_arrows(play):
    player = play("tiles", text="1 2 0 3 4 5 6 7 8\n3 1 2 4 0 5 6 7 8\n")
    player.click(player.at(2))
    assert player.page.locator(".place").count() == 1
    player.click(player.at(2, right=1))
    player.click(player.at(1), player.at(1, right=1))
    player.has_won(2)
    player.page.get_by_label("case (of 2)").fill("2")
    player.press("Start")
    player.sees("case 2", "#summary")
    player.type("ArrowRight", "ArrowDown")
    player.has_won(2)


def test_a_pancake_is_dragged_to_where_a_flip_takes_it(play):
    player = play("pancake", text="3 4 2 1\n")
    player.slide(4, down=-1)
    player.slide(3, down=1)  # the second of four becomes the third only if all four are flipped
    player.has_won(2)


def test_a_burnt_pancake_is_dragged_onto_its_crust_to_turn_it_over(play):
    player = play("pancake", "--burnt", text="2 -1 3\n")
    player.slide(2, down=0.35)
    player.slide(-1, down=-1.6)
    player.has_won(2)


def test_a_car_goes_as_far_as_it_is_dragged(play):
    player = play("rushhour", text="...B..\n...B..\nAA.B..\n......\n......\n......\n")
    player.slide("A", right=4)
    player.sees("It cannot go there.")
    player.slide("B", down=1)
    player.slide("B", down=2)
    player.slide("A", right=4)
    player.sees("Solved in 3 moves. The fewest possible is 2.")
    player.press("Example")
    player.sees("example", "#summary")


def test_sokoban_is_won_by_mouse_and_by_keyboard_and_tells_a_dead_end(play):
    player = play("sokoban", text="#######\n#     #\n#@ $ .#\n#     #\n#######\n")
    player.click(player.at("@", right=1))
    player.slide("@", right=1)
    player.slide("$", right=1)
    player.has_won(3)
    player.type("u", "u", "ArrowUp", "ArrowRight", "ArrowDown")
    player.sees("This is a dead end")
    player.type(*"uuuuy", "ArrowRight", "ArrowRight")
    player.has_won(3)


def test_a_half_played_game_of_15_discs_is_solved_from_there(play):
    player = play("hanoi", "--pegs", 3)
    player.page.get_by_label("discs").fill("0")
    player.press("Start")
    player.sees("discs must be at least", "#refusal")
    player.page.get_by_label("discs").fill("15")
    player.press("Start")
    player.sees("32,767", "#par")
    for disc, peg in (1, 3), (2, 2), (1, 2):
        player.drag(player.at(disc), player.peg(peg))
    player.press("Solve from here")
    player.sees("Solving")
    player.press("Stop")
    player.press("Solve from here")
    player.press("Skip to the end")
    player.has_won(2**15 - 1)


def test_a_hint_that_never_comes_leaves_the_board_free_and_ctrl_c_is_noticed(play):
    player = play("endless")
    player.press("Hint")
    player.sees("Searching")
    player.press("Cancel")
    player.press("Hint")
    player.slide("@", right=1)
    player.sees("1 move", "#count")
    if sys.platform != "win32":
        player.server.send_signal(signal.SIGINT)
        assert player.server.wait(20) == 0
        player.type("u")
        player.sees("server has stopped", "#gone")


def test_without_a_picture_moves_are_buttons_whose_names_stay_text(play):
    player = play("count")
    for _ in range(2):
        player.press(HOSTILE)
        player.settle()
    player.has_won(2)


def test_a_move_that_shifts_nothing_is_made_by_a_click_on_what_it_changes(play):
    player = play("lamps")
    player.click(player.at("a"))
    player.click(player.at("c"))
    player.has_won(2)
