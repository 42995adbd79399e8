"""Chromium, for the tests of pages."""

import os
import shutil
from contextlib import contextmanager

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


def _do_without(why):
    if os.environ.get("AFFRAY_REQUIRE_BROWSER"):
        pytest.fail(f"AFFRAY_REQUIRE_BROWSER is set, but {why}")
    pytest.skip(f"the pages need a browser, and {why}")


@contextmanager
def chromium():
    """Keep it for less than the session: Playwright's event loop gets in the way of Dask's."""
    if not (program := shutil.which("chromium")):
        _do_without("there is no `chromium` on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _do_without("Playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()
