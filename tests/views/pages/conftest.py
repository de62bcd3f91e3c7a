"""A real browser. A test that visits a page fails on a console error or a network request."""

import shutil

import pytest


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
