import json
import re
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from affray.viewer import viewer_page
from browsers import chromium


class Chromium:
    """One browser and one tab for all these tests, since each takes a while to start."""

    def __init__(self):
        self._running, self._browser, self._page = ExitStack(), None, None

    def page(self):
        self._browser = self._browser or self._running.enter_context(chromium())
        if not self._page or self._page.is_closed():
            context = self._browser.new_context(offline=True)
            context.set_default_timeout(15_000)
            self._page = context.new_page()
        self._page.set_viewport_size({"width": 1280, "height": 720})
        self._page.emulate_media(color_scheme="light", reduced_motion="reduce", media="screen")
        return self._page

    def close(self):
        self._running.close()
        self._browser = self._page = None


CHROMIUM = Chromium()


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """Not for the whole session: Playwright's event loop would get in the way of Dask's."""
    if nextitem is None or nextitem.path.parent != Path(__file__).parent:
        CHROMIUM.close()


@pytest.fixture
def visit(tmp_path):
    """Open a page from a file. The test fails if it logs anything or asks for anything else."""
    page, path, faults = CHROMIUM.page(), tmp_path / "page.html", []
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error.stack),
        "request": lambda request: request.url == path.as_uri() or faults.append(request.url),
    }
    for name, listener in listeners.items():
        page.on(name, listener)

    def visit(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield visit
    for name, listener in listeners.items():
        page.remove_listener(name, listener)
    assert faults == []


@cache
def quick_page(story):
    return viewer_page(story, chances=False)


@pytest.fixture
def view(visit):
    """Open a story's viewer, without the chances, and click the line of any event given."""

    def view(story, event=None):
        page = visit(quick_page(story))
        if event:
            alike = [each for each in story.events if each.text == event.text and not each.minor]
            page.locator("#lines").get_by_text(event.text, exact=True).nth(
                alike.index(event)
            ).click()
        return page

    return view


@pytest.fixture
def clock(visit):
    """The browser's clock, stopped. It cannot be given back, so the next test gets a new tab."""
    page = CHROMIUM.page()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    yield page.clock
    page.context.close()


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
