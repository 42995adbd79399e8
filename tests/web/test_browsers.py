"""One pass through the four places in Firefox, and what a browser that cannot start is told."""

import re

import pytest
from playwright.sync_api import expect

import affray
from browsers import firefox
from support import duel

pytestmark = pytest.mark.slow

LISTEN = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => {
  if (event.reason.constructor.name !== "Stopped") faults.push(`${event.reason}`);
});
"""


class Tab:
    """Each look waits for what it is looking for."""

    def __init__(self, driver):
        self.driver = driver

    def find(self, path):
        return self.driver.find_element("xpath", f"{path}[not(ancestor-or-self::*[@hidden])]")

    def press(self, words, within=""):
        self.find(f"{within}//*[self::button or self::a][contains(., '{words}')]").click()

    def run(self, script):
        return self.driver.execute_script(script, sandbox=None)


def test_the_four_places_work_in_firefox(address, tmp_path):
    with firefox(tmp_path / "profile") as driver:
        tab = Tab(driver)
        driver.navigate(address)
        tab.run(LISTEN)

        tab.press("Replace…", within="//*[@aria-label='bandits']")
        tab.press("Troll", within="//dialog")
        tab.find("//*[@id='notices']//*[contains(., 'Troll takes the place of')]")

        tab.press("Compare", within="//nav")
        assert re.search(
            r"\d%", tab.find("//*[contains(@class, 'headline')][contains(., '%')]").text
        )

        tab.press("House rule", within="//nav")
        tab.press("React to an event")
        tab.find("//*[contains(text(), 'It loads under d3.')]")
        tab.press("Test it")
        tab.find("//*[contains(text(), 'It passed')]")

        tab.press("Fight", within="//nav")
        tab.press("Just watch")
        driver.switch_to_frame(tab.find("//iframe[not(@inert)]"))
        tab.find("//*[@id='lines']//button[contains(., 'Troll')]").click()
        assert "Troll" in tab.find("//*[@class='subject']").text
        driver.switch_to_frame()
        assert tab.run("return window.faults") == []


def test_a_replay_opens_from_the_disk_in_firefox(tmp_path):
    story = affray.run(duel(), "d3", seed=1)
    (tmp_path / "fight.html").write_text(affray.to_html(story), encoding="utf-8")
    with firefox(tmp_path / "profile") as driver:
        driver.navigate((tmp_path / "fight.html").as_uri() + "#step=9999")
        assert Tab(driver).find("//*[@id='now']").text == story.events[-1].text
        assert not driver.find_element("class name", "too-old").is_displayed()


def test_a_browser_that_cannot_start_says_why(browser, local):
    old, cut_off = browser.new_page(), browser.new_page()
    old.add_init_script("delete Map.groupBy")
    old.goto(local.address)
    expect(old.locator("#loading")).to_contain_text("too old. It needs Chrome 117")
    cut_off.route("**/dom.js", lambda route: route.abort())
    cut_off.goto(local.address)
    expect(cut_off.locator("#loading")).to_contain_text("did not arrive")
