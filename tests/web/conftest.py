import os
import subprocess
from pathlib import Path

import pytest

from browsers import chromium
from support import command
from workbenches import LocalServer, hosting


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session", autouse=True)
def state_home(tmp_path_factory):
    """So that a test's consent is not kept among the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def local(tmp_path):
    (tmp_path / "folder").mkdir()
    with LocalServer(tmp_path / "folder") as server:
        yield server


@pytest.fixture(scope="session")
def exported_site(tmp_path_factory):
    """AFFRAY_SITE names one that is exported already, since exporting downloads Pyodide."""
    if ready := os.environ.get("AFFRAY_SITE"):
        return Path(ready)
    site = tmp_path_factory.mktemp("host") / "affray"
    subprocess.run(command("web", "--export", site), check=True)
    return site


@pytest.fixture
def exported(exported_site):
    with hosting(exported_site) as address:
        yield address


@pytest.fixture
def tabs(browser, request):
    """`tabs(address)` opens a tab of one browser. The test fails if any tab logs anything that is
    not in `tabs.expected`, or asks anything of an address other than those opened.
    """
    for server in {"local", "exported", "address"} & set(request.fixturenames):
        request.getfixturevalue(server)  # So that it outlives the tabs, which would miss it.
    context = browser.new_context(reduced_motion="reduce", viewport={"width": 1280, "height": 900})
    context.set_default_timeout(90_000)
    homes, faults = ["data:", "blob:"], []
    context.on("console", lambda message: faults.append(message.text))
    context.on("weberror", lambda failure: faults.append(failure.error.stack))
    context.on(
        "request", lambda asked: asked.url.startswith(tuple(homes)) or faults.append(asked.url)
    )

    def tabs(address):
        homes.append(address.partition("#")[0])
        page = context.new_page()
        page.goto(address)
        page.locator("#loading").wait_for(state="hidden")
        return page

    tabs.expected = []
    yield tabs
    context.close()
    assert [each for each in faults if not any(word in each for word in tabs.expected)] == []


@pytest.fixture(params=["local", pytest.param("exported", marks=pytest.mark.exported)])
def address(request):
    """For a test that is to hold both ways of running."""
    found = request.getfixturevalue(request.param)
    return found.address if request.param == "local" else found
