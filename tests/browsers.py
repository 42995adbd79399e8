"""Chromium and Firefox, for the tests of pages."""

import os
import shutil
import subprocess
import time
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


@contextmanager
def firefox(profile):
    """By Mozilla's own driver, since Playwright drives only a Firefox of its own making."""
    if not (program := shutil.which("firefox-esr")):
        _do_without("there is no `firefox-esr` on the PATH")
    from marionette_driver.marionette import Marionette

    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')  # Any that is free.
    arguments = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 120
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(0.2)
            driver = Marionette("127.0.0.1", port=int(port.read_text()))
            driver.start_session()
            driver.timeout.implicit = 120
            driver.set_window_rect(width=1280, height=1000)
            yield driver
            driver.delete_session()
        finally:
            process.terminate()
