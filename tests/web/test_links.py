"""A link carries a whole setup to someone else's browser."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from affray.web import limits
from affray.web.jobs import handle
from support import duel

# People keep links. This one must open for ever: never make it again.
FROZEN = (
    "eNpdj0sKwkAMhq9S4tJShQrC7BS3nkC7SDtRC2Na5oFImaUn82JmtFRxmf_7H2QA4qYL7MmCGoDxSqBgF8hk6LPnA3"
    "JoumuNHtk7UIfJsmGHAl2r02VJQ8wnuLXI-ktrEwhiFd9dPVpKU66nJjWCLsWpy3mx6G5c9HeoJEhSqNY5nNrzJQ2v"
    "ln9bQgy5VDSmFMyyfct05ERtMPTz0Oj56I68SDIb4ws0_lEt"
)
SETUP = {
    "encounter": duel(name="Duel at Å"),
    "compare": {"specs": ["d3", "d3+./own.py"], "seed": 7, "fights": 40, "side": "red"},
    "files": {"own.py": "# Mine\n"},
    "rule": {"name": "own.py", "ruleset": "d3"},
}


def ask(operation, **arguments):
    replies = []
    handle(json.dumps({"operation": f"links.{operation}", "arguments": arguments}), replies.append)
    return json.loads(replies[-1])


def link_to(content):
    """Made without Affray, as anyone might."""
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def there_and_back(setup):
    return ask("unpack", packed=ask("pack", setup=setup)["result"])["result"]


def test_a_setup_comes_back_as_it_went():
    odd = duel(name="<img src=x> \u202e \U0001f5e1 'a' \"b\" #link=", anything=[1.5, None, {}])
    assert there_and_back(SETUP | {"encounter": odd}) == SETUP | {"encounter": odd}


def test_a_link_needs_no_escaping_in_an_address():
    packed = ask("pack", setup=SETUP)["result"]
    assert packed.isascii() and packed.replace("-", "").replace("_", "").isalnum()


def test_the_first_link_that_was_ever_made_still_opens():
    assert ask("unpack", packed=FROZEN)["result"] == SETUP


@pytest.mark.parametrize("packed", [FROZEN + ").", FROZEN[:50] + "\n" + FROZEN[50:], FROZEN + "=="])
def test_what_a_message_puts_round_a_link_does_no_harm(packed):
    assert ask("unpack", packed=packed)["result"] == SETUP


def test_a_link_may_have_fewer_parts_or_more():
    opened = ask("unpack", packed=link_to({"encounter": duel(), "from_a_later_affray": 1}))
    assert opened["result"]["compare"] == {"specs": [], "seed": 1, "fights": 1000, "side": None}


def test_a_link_gives_away_only_the_files_that_are_in_use():
    used = {"my_rule.py": "1", "crits.csv": "2", "edited.py": "3"}
    setup = {
        "encounter": duel(),
        "compare": {"specs": ["d3+crits(table=./crits.csv)+./my_rule.py", "not ( a spec"]},
        "files": used | {"rule.py": "private", "its.csv": "private", "d.py": "private"},
        "rule": {"name": "edited.py"},
    }
    assert there_and_back(setup)["files"] == used


def test_opening_a_link_runs_none_of_its_code(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert there_and_back(SETUP | {"files": {"own.py": code}})["files"] == {"own.py": code}
    assert not (tmp_path / "ran").exists()


def test_a_link_that_is_cut_short_anywhere_is_refused():
    for length in range(len(FROZEN)):
        assert "cut short" in ask("unpack", packed=FROZEN[:length])["error"]


def test_a_link_with_any_one_letter_wrong_never_opens_as_another_setup():
    for at, letter in enumerate(FROZEN):
        reply = ask("unpack", packed=FROZEN[:at] + "AB"[letter == "A"] + FROZEN[at + 1 :])
        assert reply.get("result") == SETUP or "damaged" in reply["error"]


@pytest.mark.parametrize(
    "packed",
    [
        "é",
        "%20",
        link_to(b"\xff"),
        link_to([]),
        link_to({}),
        link_to({"encounter": "ford"}),
        link_to(b'{"encounter": {"a": ' + b"[" * 200_000),
        link_to(SETUP | {"compare": {"seed": 2**53}}),
        link_to(SETUP | {"files": {"own.py": 1}}),
        link_to(SETUP | {"files": {f"{n}.py": "" for n in range(limits.FILES + 1)}}),
    ],
    ids=range(10),
)
def test_a_link_to_something_else_is_refused(packed):
    assert "this link is damaged" in ask("unpack", packed=packed)["error"]


@pytest.mark.parametrize(
    "name", ["../own.py", "/own.py", "a\\b.py", ".own.py", "own.exe", "nul.py"]
)
def test_a_file_with_a_bad_name_goes_neither_in_nor_out(name):
    setup = SETUP | {"files": {name: ""}, "rule": {"name": name}}
    assert "will not do as a file's name" in ask("pack", setup=setup)["error"]
    assert "will not do as a file's name" in ask("unpack", packed=link_to(setup))["error"]


def test_the_limit_is_on_what_a_link_unpacks_to():
    def padded_to(size):
        return link_to(b'{"encounter": {}}'.ljust(size))

    assert "result" in ask("unpack", packed=padded_to(10**6))
    for size in (10**6 + 1, 3 * 10**7):
        assert "the limit is 1 MB" in ask("unpack", packed=padded_to(size))["error"]
    too_much = SETUP | {"files": {"own.py": "#" * 10**6}}
    assert "the limit is 1 MB" in ask("pack", setup=too_much)["error"]


DRAFT = "(await import('./scripts/draft.js'))"
HOUSE_RULE = """from affray import *

@hookimpl
def affray_register_rules(rules):
    print("A rule may print.")

    @rules.phase()
    def rest(fight):
        pass
"""
WAS_COMPARED = """(code) => sent.some(({ operation, files }) =>
    operation === "studies.run" && files["own.py"] === code)"""
SOON = {"timeout": 120_000}


def finished_figures(page):
    expect(page.locator("#place-compare .study").first).to_have_attribute(
        "data-state", "done", **SOON
    )
    return page.locator("#place-compare .report").first.inner_text()


def allow_the_code(page, code):
    page.get_by_role("button", name="Look at the code").first.click()
    expect(page.get_by_role("dialog").locator("pre")).to_have_text(code)
    page.get_by_role("button", name="Run it").click()


@pytest.mark.exported
def test_a_link_gives_a_stranger_the_same_figures_and_takes_nothing_from_them(
    browser, tabs, exported
):
    setup = SETUP | {"files": {"own.py": HOUSE_RULE}}
    with browser.new_context() as elsewhere:
        elsewhere.set_default_timeout(SOON["timeout"])
        author = elsewhere.new_page()
        author.goto(f"{exported}#link={link_to(setup)}")
        allow_the_code(author, HOUSE_RULE)
        figures = finished_figures(author)
        author.get_by_role("button", name="Share").click()
        link = author.get_by_role("dialog").get_by_label("Link").input_value()
    assert link.startswith(f"{exported}#link=") and "own" in figures

    page = tabs(exported)
    page.clock.install()
    expect(page.locator("nav [aria-current]")).to_be_visible(**SOON)
    page.evaluate(f"async (mine) => {DRAFT}.set('encounter', mine)", duel(name="My own"))
    # Note every request that reaches a worker.
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        window.sent = [];
        Worker.prototype.postMessage = function (message) {
            if (typeof message === "string") sent.push(JSON.parse(message));
            post.call(this, message);
        };
    }""")
    page.goto(link)
    page.get_by_role("button", name="Look at the code").first.click()
    page.get_by_role("button", name="Not now").click()
    assert not page.evaluate("sent.some((request) => 'own.py' in request.files)")
    allow_the_code(page, HOUSE_RULE)
    assert finished_figures(page) == figures

    # Consent was to that text, and not to the file's name.
    looping = HOUSE_RULE.replace("pass", "while True: pass")
    page.goto(f"{exported}#link={link_to(setup | {'files': {'own.py': looping}})}")
    allow_the_code(page, looping)
    page.wait_for_function(WAS_COMPARED, arg=looping)
    page.clock.fast_forward(61_000)
    expect(page.get_by_text("a rule may loop for ever").first).to_be_visible()

    page.get_by_role("button", name="Earlier work").click()
    page.get_by_role("listitem").filter(has_text="My own").get_by_role(
        "button", name="Restore"
    ).click()
    expect(page.get_by_role("heading", name="My own").first).to_be_visible(**SOON)
