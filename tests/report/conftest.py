import json
import os
import re
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


def do_without_a_browser(why):
    if os.environ.get("AFFRAY_REQUIRE_BROWSER"):
        pytest.fail(f"AFFRAY_REQUIRE_BROWSER is set, but {why}")
    pytest.skip(f"the pages need a browser, and {why}")


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright's event loop would get in the way of Dask's."""
    if not (chromium := shutil.which("chromium")):
        do_without_a_browser("there is no `chromium` on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        do_without_a_browser("Playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page from a file. The test fails if it logs anything or asks for anything else."""
    context = browser.new_context(reduced_motion="reduce", offline=True)
    context.set_default_timeout(15_000)
    page, path, faults = context.new_page(), tmp_path / "page.html", []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def visit(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def fits_a_phone():
    def fits_a_phone(page):
        page.set_viewport_size({"width": 360, "height": 740})
        page.evaluate("() => new Promise(requestAnimationFrame)")
        return page.evaluate("document.documentElement.scrollWidth") <= 360

    return fits_a_phone


@pytest.fixture
def data_in():
    """What a viewer's page hands to its scripts."""
    return lambda html: json.loads(re.search(r'id="fight">(.*?)</script>', html, re.DOTALL)[1])
