"""Each way in which work could be lost, in a browser. The logic is in js/keeping.test.js."""

import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from affray.core.errors import InputError
from affray.web.jobs import handle
from affray.web.revisions import Revisions
from support import ROOT
from workbenches import LocalServer

FROZEN = ROOT / "fixtures/workbench"  # The release made these. Never make them again.
LINK = (FROZEN / "release-2-link.txt").read_text().strip()
RELEASED = "# Saved.\n# Typed since, at Å.\n"
DRAFT = "(await import('./scripts/draft.js'))"
SLOW = {"timeout": 90_000}


@contextmanager
def window(browser, script=""):
    """A browser of its own, which may log that a server has gone, but nothing uncaught."""
    with browser.new_context(reduced_motion="reduce") as context:
        faults = []
        context.on("weberror", lambda failure: faults.append(failure.error.stack))
        context.set_default_timeout(SLOW["timeout"])
        context.add_init_script(script)
        yield context.new_page()
    assert faults == []


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def editor(page):
    return page.get_by_role("textbox", name="The text of")


def write_rule(page, text, recipe="React to an event"):
    page.get_by_role("button", name=recipe).click()
    editor(page).fill(text)


def exchange(*pages):
    for page in pages:
        page.evaluate(f"async () => {DRAFT}.exchange()")
        page.evaluate("async () => (await import('./scripts/consent.js')).exchangeConsent()")


def is_trusted(page):
    return page.evaluate(
        "async () => (await import('./scripts/places/rule/rules.js')).current().mayRun"
    )


def restore(page, name, text):
    press(page, "Earlier work")
    press(page.get_by_role("dialog").get_by_role("listitem").filter(has_text=name).first, "Restore")
    expect(editor(page)).to_have_value(text, **SLOW)


def downloaded(page, name):
    press(page, "Download my work")
    with page.expect_download() as download:
        press(page.get_by_role("dialog").get_by_role("listitem").filter(has_text=name), "Download")
    press(page.get_by_role("dialog"), "Close")
    return Path(download.value.path()).read_text()


def test_revisions_stay_in_their_folder(tmp_path):
    revisions = Revisions(tmp_path / "kept")
    assert (revisions.ids(), revisions.read("a-1")) == ([], None)
    revisions.write("a-1", b"one")
    (tmp_path / "private.json").write_text("private")
    (tmp_path / "kept/b-1.json").symlink_to(tmp_path / "private.json")
    assert (revisions.ids(), revisions.read("a-1")) == (["a-1"], b"one")
    for name in ("b-1", "../private", ""):
        with pytest.raises(InputError):
            revisions.read(name)
    with pytest.raises(InputError, match="cannot write it"):
        Revisions(tmp_path / "private.json/kept").write("a-1", b"one")


def test_a_link_of_the_release_opens_whole():
    replies = []
    handle(json.dumps({"operation": "links.unpack", "arguments": {"packed": LINK}}), replies.append)
    draft = json.loads((FROZEN / "release-2-folder.json").read_text())
    assert json.loads(replies[-1])["result"] == {
        "encounter": draft["encounter"]["value"],
        "compare": draft["compare"]["value"],
        "files": {"last_words.py": RELEASED},
        "rule": {"name": "last_words.py", "ruleset": "d3"},
    }


@pytest.mark.parametrize("where", ["folder", "browser"])
def test_a_draft_of_the_release_opens(where, tabs, local):
    page = tabs(local.address + "#rule")
    page.get_by_role("heading", name="Write a house rule").wait_for()
    if where == "folder":
        shutil.copy(FROZEN / "release-2-folder.json", local.folder / ".affray-workbench.json")
    else:
        page.evaluate(
            """async (stored) => {
                const { storageKey } = await import("./scripts/site.js");
                for (const key in stored) localStorage.setItem(storageKey(key), stored[key]);
            }""",
            json.loads((FROZEN / "release-2-browser.json").read_text()),
        )
    page.reload()
    expect(editor(page)).to_have_value(RELEASED, **SLOW)
    assert is_trusted(page) == (where == "browser")
    restore(page, "last_words.py", "# Removed, and so under Earlier work.\n")


def test_two_browsers_on_two_servers_keep_each_others_rules(browser, local):
    with LocalServer(local.folder) as second, window(browser) as one, window(browser) as other:
        one.goto(local.address + "#rule")
        other.goto(second.address + "#rule")
        other.get_by_role("heading", name="Write a house rule").wait_for()
        other.context.set_offline(True)
        write_rule(one, "# One's.")
        other.evaluate(f"async () => {DRAFT}.setFile('b.py', '# B.')")
        other.evaluate(f"async () => {DRAFT}.setFile('last_words.py', '# The other.')")
        other.context.set_offline(False)
        exchange(one, other, one)
        for page in (one, other):
            expect(page.get_by_text("last_words.py was changed in two windows")).to_be_visible()
        one.reload()
        expect(editor(one)).to_have_value("# The other.", **SLOW)
        assert one.evaluate(f"async () => {DRAFT}.get('files')")["b.py"] == "# B."
        restore(one, "last_words.py", "# One's.")
        assert is_trusted(one)


def test_typing_while_the_server_is_stopped(browser, local):
    with window(browser) as page:
        page.goto(local.address + "#rule")
        write_rule(page, "# Before.")
        exchange(page)
        local.kill()
        editor(page).fill("# While it was stopped.")
        port = urlsplit(local.address).port
        expect(page.locator(".unkept")).to_contain_text(
            re.compile(f"has stopped.*not in the folder.*--port {port}"), **SLOW
        )
        assert downloaded(page, "last_words.py") == "# While it was stopped."
        with LocalServer(local.folder) as elsewhere:
            page.goto(elsewhere.address + "#rule")
            expect(editor(page)).to_have_value("# Before.", **SLOW)
            assert is_trusted(page)
        with LocalServer(local.folder, port) as again:
            page.goto(again.address + "#rule")
            expect(editor(page)).to_have_value("# While it was stopped.", **SLOW)
            assert is_trusted(page)


def test_a_folder_from_someone_else_brings_no_consent(browser, local, tmp_path):
    with window(browser) as page:
        page.goto(local.address + "#rule")
        write_rule(page, "# Theirs.")
        exchange(page)
        with LocalServer(shutil.copytree(local.folder, tmp_path / "copy")) as copy:
            page.goto(copy.address + "#rule")
            expect(editor(page)).to_have_value("# Theirs.", **SLOW)
            assert not is_trusted(page)


def test_a_blocked_store_and_a_damaged_draft_are_told_of(browser, local):
    (local.folder / ".affray-workbench.json").write_text('{"files": {"at": 1, "value": {"a.py": "#')
    blocking = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Blocked") } })"""
    with window(browser, blocking) as page:
        page.goto(local.address + "#rule")
        expect(page.get_by_text("work in progress is damaged")).to_be_visible(**SLOW)
        write_rule(page, "# Mine.")
        expect(page.locator(".unkept")).to_contain_text(re.compile("blocked.*only the folder"))
        local.kill()
        editor(page).fill("# Nowhere.")
        expect(page.locator(".unkept")).to_contain_text("is not being kept")
        assert downloaded(page, "last_words.py") == "# Nowhere."


def test_ones_own_rule_outlasts_a_link_and_comes_back_as_ones_own(tabs, local):
    page = tabs(local.address + "#rule")
    write_rule(page, "# Mine.")
    page.goto(f"{local.address}#link={LINK}")
    page.get_by_text("This is the link's setup").wait_for()
    page.get_by_role("link", name="House rule").click()
    expect(editor(page)).to_have_value(RELEASED, **SLOW)
    assert not is_trusted(page)
    press(page, "Remove")
    write_rule(page, "# Another of that name.")
    restore(page, re.compile(r"^last_words.py|, last_words.py"), RELEASED)
    assert not is_trusted(page)
    press(page, "Earlier work")
    press(page.get_by_role("dialog").get_by_role("listitem").last, "Restore")
    expect(editor(page)).to_have_value("# Mine.")
    assert is_trusted(page)

    press(page, "Earlier work")
    rows = page.get_by_role("dialog", name="Earlier work").get_by_role("listitem")
    count = rows.count()
    press(rows.last, "Discard")
    press(page, "Discard it")
    expect(rows).to_have_count(count - 1)
    assert is_trusted(page)


def test_a_change_outside_is_noticed_in_any_place_and_neither_text_is_lost(tabs, local):
    page, file = tabs(local.address + "#rule"), local.folder / "last_words.py"
    write_rule(page, "# Saved here.")
    press(page, "Save")
    press(page.get_by_role("dialog"), "Save")
    page.get_by_text("Saved last_words.py").wait_for()
    page.get_by_role("link", name="Encounter").click()
    file.write_text("# Saved there.")
    page.get_by_text("last_words.py has changed in the folder").wait_for()
    page.get_by_role("link", name="House rule").click()
    expect(editor(page)).to_have_value("# Saved there.")
    assert not is_trusted(page)
    restore(page, "last_words.py", "# Saved here.")
    assert is_trusted(page) and file.read_text() == "# Saved there."


def test_a_link_from_house_rule_opens_at_the_rule(browser, tabs, address):
    page = tabs(address + "#rule")
    write_rule(page, "# Look at this.")
    page.evaluate("async () => void (await import('./scripts/setups.js')).shareLink()")
    link = page.get_by_role("dialog").get_by_label("Link").input_value()
    with window(browser) as other:
        other.goto(link)
        expect(editor(other)).to_have_value("# Look at this.", **SLOW)
        expect(editor(other)).to_be_visible()


@pytest.mark.exported
def test_the_exported_site_says_how_safe_its_storage_is(browser, exported):
    asking = "if (navigator.storage) navigator.storage.persist = async () => window.isGranted"
    with window(browser, asking) as page:
        page.goto(exported + "#rule")
        write_rule(page, "# Mine.")
        expect(page.get_by_text("Download what you want to keep")).to_be_visible()
        press(page, "Save")
        press(page.get_by_role("dialog"), "Save")
        expect(page.get_by_text("Saved last_words.py here, for now")).to_be_visible(**SLOW)
        page.evaluate("window.isGranted = true")
        press(page, "Save")
        expect(page.get_by_text("Saved last_words.py in this browser.")).to_be_visible(**SLOW)

        page.evaluate("""() => {
            for (let size = 1 << 22, key = 0; size; key++)
                try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
        }""")
        editor(page).fill("# No room for this.")
        expect(page.locator(".unkept")).to_contain_text(re.compile("no room.*not being kept"))
        assert downloaded(page, "last_words.py") == "# No room for this."
