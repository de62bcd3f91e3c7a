"""The pages in a stock Firefox, which Selenium drives. The full tests are those for Chromium."""

import shutil
import subprocess
import sys

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
pytestmark = pytest.mark.slow

CSS = "css selector"


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    driver = shutil.which("geckodriver")
    if program is None or driver is None:
        pytest.skip("firefox and geckodriver are not both on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.implicitly_wait(10)
        yield browser


def wait_until(firefox, condition):
    from selenium.webdriver.support.wait import WebDriverWait

    WebDriverWait(firefox, 20, poll_frequency=0.05).until(lambda _: condition())


def discs(firefox):
    return sorted(firefox.find_elements(CSS, "#board .piece"), key=lambda disc: disc.text)


def pegs(firefox):
    """Return the third of the picture in which each disc comes to rest, from the smallest up."""
    wait_until(firefox, lambda: firefox.execute_script("return !document.getAnimations().length"))
    whole = firefox.find_element(CSS, "#board .picture").rect
    centres = [disc.rect["x"] + disc.rect["width"] / 2 for disc in discs(firefox)]
    return [1 + int(3 * (x - whole["x"]) / whole["width"]) for x in centres]


def test_a_replay_steps_and_outlasts_a_reload(firefox, cli, tmp_path):
    page = tmp_path / "page.html"
    assert cli("replay", "hanoi", "--pegs", 3, "--discs", 3, "--out", page).returncode == 0
    firefox.get(page.as_uri())
    assert pegs(firefox) == [1, 1, 1]
    firefox.find_element(CSS, "#forward").click()
    webdriver.ActionChains(firefox).send_keys(webdriver.Keys.ARROW_RIGHT).perform()
    assert pegs(firefox) == [3, 2, 1]
    assert firefox.find_element(CSS, "#move").text == "Disc 2 from peg 1 to peg 2"
    wait_until(firefox, lambda: firefox.current_url.endswith("#2"))
    firefox.refresh()
    assert pegs(firefox) == [3, 2, 1]
    firefox.find_element(CSS, "#last").click()
    assert pegs(firefox) == [3, 3, 3]


@pytest.fixture
def game_address():
    arguments = ["play", "hanoi", "--pegs", "3", "--discs", "3", "--web", "--no-open"]
    command = [sys.executable, "-m", "statesearch", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.kill()


def test_hanoi_is_won_by_dragging_and_an_illegal_move_springs_back(firefox, game_address):
    def drag(disc, peg):
        firefox.find_element(CSS, "body[aria-busy=false] #board .piece")
        pegs(firefox)
        picture = firefox.find_element(CSS, "#board .picture")
        hand = webdriver.ActionChains(firefox, duration=20).click_and_hold(discs(firefox)[disc - 1])
        hand.move_to_element_with_offset(picture, (peg - 2) * picture.rect["width"] // 3, 0)
        hand.release().perform()

    def sees(text):
        wait_until(firefox, lambda: text in firefox.find_element(CSS, "#remark").text)

    firefox.get(game_address)
    drag(1, 3)
    drag(2, 3)
    sees("cannot go there")
    assert pegs(firefox) == [3, 1, 1]
    for disc, peg in (2, 2), (1, 2), (3, 3), (1, 1), (2, 3), (1, 3):
        drag(disc, peg)
    sees("Solved in 7 moves")
    assert pegs(firefox) == [3, 3, 3]
    assert firefox.execute_script("return getSelection().toString()") == ""
