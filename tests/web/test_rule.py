"""The place House rule: its operations in this process, and then an author's work in a browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import affray
from affray.web.jobs import handle
from support import HOUSE_RULES, ROOT, duel

FUMBLES = """from affray import hookimpl
from affray_d3 import Attacked

@hookimpl
def affray_register_rules(rules):
    @rules.on(Attacked)
    def fumble(fight, event):
        if event.natural == 1:
            fight.hurt(fight[event.who], 2)
"""
LOOP = FUMBLES.replace("if event.natural == 1:", "while True:\n            pass\n        if True:")
DRAFT = "(await import('./scripts/draft.js'))"
SLOW = {"timeout": 120_000}


def ask(operation, files=(), **arguments):
    said = []
    request = {"operation": f"authoring.{operation}", "arguments": arguments, "files": dict(files)}
    handle(json.dumps(request), said.append)
    reply = json.loads(said[-1])
    return reply.get("result", reply)


def load(text, name="mine.py", ruleset="d3"):
    return ask("load", {name: text}, name=name, ruleset=ruleset)


def test_every_recipe_and_shipped_rule_is_offered_and_loads():
    starts = ask("starts")
    blocks = re.findall(r"file=(?!test_)(\S+)", (ROOT / "docs/recipes.md").read_text())
    assert [each["name"] for each in starts["recipes"]] == blocks
    shipped = {rule for rules in HOUSE_RULES.values() for rule in rules}
    # The editor holds one file, and these two are packages.
    assert {each["title"] for each in starts["installed"]} >= shipped - {"traits", "powers"}
    assert {each["ruleset"] for each in starts["simplest"]} == set(HOUSE_RULES)
    for each in (each for group in starts.values() for each in group):
        assert load(each["text"], each["name"], each["ruleset"] or "d3")["problem"] is None


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("mine.py", FUMBLES.replace("== 1:", "== 1"), [8]),
        ("a+b (2).py", FUMBLES.replace("import Attacked", "import Atacked"), [2]),
        ("mine.py", FUMBLES.replace("@hookimpl", ""), [5]),
        ("mine.py", FUMBLES.replace("on(Attacked)", "after('no_such_step')"), [6]),
        ("mine.py", "", []),
        ("mine.toml", 'about = "x"\n\n[options]\nfast_wepon = "off"\n', [4]),
    ],
)
def test_what_will_not_load_is_placed_at_its_line(name, text, lines):
    assert load(text, name)["problem"]["lines"] == lines


def test_a_rule_for_another_system_says_which():
    assert load(FUMBLES, ruleset="versus")["fits"] == ["d3"]


def test_a_failure_in_a_fight_is_placed_at_its_line():
    text = FUMBLES.replace("event.natural", "event.natrual")
    report = ask("check", {"mine.py": text}, name="mine.py", ruleset="d3", fights=1)
    assert [(each["kind"], each["lines"]) for each in report["problems"]] == [("crash", [8])]
    assert report["problems"][0]["message"].endswith("did you mean 'natural'?")


@pytest.mark.parametrize(
    ("said", "is_cut"), [("'\\x1b[2J', event.natural", False), ("'a' * 30_000", True)]
)
def test_what_a_rule_prints_comes_with_the_verdict_as_plain_text(said, is_cut):
    text = FUMBLES.replace("if event.natural == 1:", f"print({said})\n        if True:")
    report = ask("check", {"mine.py": text}, name="mine.py", ruleset="d3", fights=1)
    assert report["printout"]["is_cut"] == is_cut
    expected = "a{20000}" if is_cut else r"(\\x1b\[2J \d+\n?)+"
    assert re.fullmatch(expected, report["printout"]["text"])


@pytest.mark.parametrize("say", ["print", "import sys; sys.stdout.write"])
def test_what_was_printed_before_a_failure_is_kept(say):
    text = FUMBLES.replace("if event.natural", f"{say}('so far')\n        if event.natrual")
    report = ask("check", {"mine.py": text}, name="mine.py", ruleset="d3", fights=1)
    assert (report["ok"], report["printout"]["text"]) == (False, "so far")


@pytest.mark.parametrize("ruleset", HOUSE_RULES)
def test_a_patch_of_each_kind_can_be_added_twice_and_still_loads(ruleset):
    text = '"""Mine."""\n'
    for first, *_ in ask("parts", ruleset=ruleset).values():
        if first["kind"] in ("value", "event", "step", "phase", "menu"):
            assert ask("part", ruleset=ruleset, id=first["id"])["example"]
            for _ in range(2):
                before, text = text, ask("insert", ruleset=ruleset, id=first["id"], text=text)
                assert len(text) > len(before)
    assert text.startswith('"""Mine."""\n')
    assert load(text, ruleset=ruleset)["problem"] is None


def test_no_patch_is_offered_that_would_not_load():
    assert ask("part", ruleset="d3", id="FightEnded")["example"] == ""


def test_a_patch_is_not_added_to_a_text_that_cannot_be_read():
    assert "syntax" in ask("insert", ruleset="d3", id="d3.damage", text="def (")["error"]


def test_the_fight_to_watch_is_the_first_in_which_the_rule_mattered():
    def has_a_fumble(number):
        story = affray.run(duel(), "d3", seed=4, fight=number)
        return any(getattr(event, "natural", 0) == 1 for event in story.events)

    given = {"name": "mine.py", "ruleset": "d3", "encounter": duel(), "seed": 4}
    first = next(filter(has_a_fumble, range(50)))
    assert ask("sighting", {"mine.py": FUMBLES}, **given)["fight"] == first
    assert ask("sighting", {"mine.py": FUMBLES.replace("== 1", "== 21")}, **given)["fight"] is None


def test_specs_follow_a_file_that_is_renamed_or_removed():
    specs = ["d3", "d3+./a.py(side=red)+crits", "d3+./aa.py", "d3+a.py", "(("]
    renamed = ["d3", "d3+./b.py(side=red)+crits", "d3+./aa.py", "d3+./b.py", "(("]
    assert ask("respell", specs=specs, old="a.py", new="b.py") == renamed
    assert ask("respell", specs=specs, old="a.py", new=None) == ["d3", "d3+crits", specs[2], "(("]


def place_of(page, **draft):
    """The place, once the draft has these values, as it would after opening a link."""
    place = page.get_by_role("region", name="House rule", exact=True)
    place.get_by_role("heading", name="Write a house rule").wait_for()
    for key, value in {"compare": {"specs": [], "seed": 5, "fights": 40}, **draft}.items():
        page.evaluate(f"async ([key, value]) => {DRAFT}.set(key, value)", [key, value])
    return place, place.get_by_role("textbox")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_from_a_recipe_to_a_measured_rule(address, tabs, cli, write):
    page = tabs(address + "#rule")
    place, editor = place_of(page)
    place.get_by_role("button", name="React to an event").click()
    expect(place.get_by_text("It loads under d3.")).to_be_visible(**SLOW)

    editor.fill(FUMBLES.replace("== 1:", "== 1"))
    expect(place.get_by_role("button", name="Go to line 8")).to_be_visible(**SLOW)
    editor.fill(FUMBLES)
    editor.press("Control+Enter")
    expect(place.get_by_text("It passed, in 20 made-up fights.")).to_be_visible(**SLOW)
    expect(place.locator(".study")).to_have_attribute("data-state", "done", **SLOW)

    with page.expect_download() as download:
        press(place.locator(".toolbar"), "Download")
    assert Path(download.value.path()).read_text() == FUMBLES
    write("last_words.py", FUMBLES)
    specs = ("--rules", "d3", "--rules", "d3+./last_words.py")
    ran = cli("compare", "ford", *specs, "--fights", 40, "--seed", 5, "--workers", 1, "--json")
    patched = ran.json["results"][1]
    expect(place.locator(".report")).to_contain_text(f"{patched['flipped']} fights ended otherwise")
    for rate in patched["win_rates"].values():
        expect(place.locator(".report")).to_contain_text(f"{rate['estimate']:.0%}")

    press(place, "Watch it at work")
    expect(page.locator("#place-fight iframe").first).to_be_visible(**SLOW)
    page.get_by_role("link", name="House rule").click()

    press(place, "What can be patched")
    place.get_by_role("searchbox").fill("attack bonus value")
    place.locator("summary:visible").first.click()
    press(place, "Add this to my rule")
    expect(editor).to_have_value(re.compile(r"modifier\('d3.attack_bonus'\)"), **SLOW)
    press(place, "Results")
    expect(place.get_by_text("Something has changed since this verdict")).to_be_visible()
    expect(place.locator(".study")).to_have_attribute("data-state", "old")
    editor.press("Control+z")
    expect(editor).to_have_value(FUMBLES)
    press(place, "Send to Compare")
    expect(page.locator("#place-compare")).to_be_visible(**SLOW)
    assert page.evaluate(f"async () => {DRAFT}.get('compare').specs") == list(specs[1::2])


def test_a_failure_on_ones_own_encounter_stays_at_its_line_and_is_no_pass(local, tabs):
    page = tabs(local.address + "#rule")
    text = FUMBLES.replace("== 1", "== 1 or fight[event.who].name == 'Zed' and 1 / 0")
    place, editor = place_of(
        page,
        encounter=duel({"name": "Zed"}),
        compare={"specs": ["d3"], "seed": 1, "fights": 20},
    )
    place.get_by_role("button", name="React to an event").click()
    editor.fill(text)
    press(place, "Test it")
    effect = place.get_by_role("region", name="What does it change?")
    verdict = place.get_by_role("region", name="Does it work?")
    effect.get_by_role("button", name="Go to line 8").click(**SLOW)
    expect(effect.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(editor).to_have_attribute("aria-invalid", "true")
    expect(verdict).to_contain_text("It could not be tried on your encounter.")
    expect(verdict).not_to_contain_text("It passed")

    set_encounter = f"async (given) => {DRAFT}.set('encounter', given)"
    page.evaluate(set_encounter, duel({"weapon": "longswrod"}))
    press(effect, "Try again")
    expect(effect.get_by_role("alert")).to_contain_text("longswrod", **SLOW)
    expect(verdict).not_to_contain_text("It passed")

    page.evaluate(set_encounter, duel())
    press(effect, "Try again")
    expect(effect.locator(".study")).to_have_attribute("data-state", "done", **SLOW)
    expect(verdict).to_contain_text("It passed")


def test_an_author_sees_what_the_rule_prints(address, tabs):
    page = tabs(address + "#rule")
    place, editor = place_of(page)
    place.get_by_role("button", name="React to an event").click()
    editor.fill(FUMBLES.replace("if event", "print('<b>rolled', event.natural)\n        if event"))
    press(place, "Test it")
    printed = place.get_by_role("region", name="What it printed")
    expect(printed).to_contain_text(re.compile(r"^<b>rolled \d+"), **SLOW)


@pytest.mark.exported
def test_a_browser_stops_a_loop_and_names_its_line(exported, tabs):
    place, editor = place_of(tabs(exported + "#rule"))
    place.get_by_role("button", name="React to an event").click()
    editor.fill(LOOP)
    press(place, "Test it")
    verdict = place.get_by_role("region", name="Does it work?")
    expect(verdict).to_contain_text(re.compile(r"for ever \(last_words.py, line [89]\)"), **SLOW)
    expect(verdict).to_contain_text("not tested")


def test_a_strangers_code_waits_for_a_yes_and_the_keyboard_is_never_trapped(local, tabs):
    page, ran = tabs(local.address + "#rule"), local.folder / "ran"
    page.set_viewport_size({"width": 360, "height": 700})
    name, text = f"{'w' * 110}.py", f"open({str(ran)!r}, 'w')  # <img src=x>\n{FUMBLES}"
    place, editor = place_of(page, files={name: text}, rule={"name": name, "ruleset": "nonsense"})

    place.get_by_role("button", name="Remove").focus()
    for expected in (editor, place.get_by_role("button", name="Test it")):
        page.keyboard.press("Tab")
        expect(expected).to_be_focused()
    editor.press("Control+End")
    page.keyboard.type("if True:\nif True:\npass\n")
    for key in ("Backspace", "Shift+Tab", "Tab", "1", "Escape", "Tab"):
        page.keyboard.press(key)
    text += "if True:\n    if True:\n        pass\n    1"
    expect(editor).to_have_value(text)
    expect(place.get_by_role("button", name="Test it")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    press(place, "Rename")
    page.get_by_label("New name").fill("theirs")
    page.keyboard.press("Enter")
    expect(place.get_by_label("The text of theirs.py")).to_be_visible(**SLOW)
    press(place, "Remove")
    page.locator(".notice", has_text="out of the workbench").get_by_text("Undo").click()
    expect(editor).to_have_value(text)
    press(place, "Test it")
    press(page, "Not now")
    assert not ran.exists()
    press(place, "Review it and allow it…")
    press(page, "Run it")
    expect(place.get_by_text("It loads under d3.")).to_be_visible(**SLOW)
    assert ran.exists()


def test_a_followed_file_runs_on_each_save_and_a_clash_loses_neither_side(local, tabs):
    file, broken = local.folder / "mine.py", FUMBLES.replace("event.natural", "event.natrual")
    file.write_text(FUMBLES)
    page = tabs(local.address + "#rule")
    place, editor = place_of(page)
    press(place, "Open a file…")
    press(page, "mine.py")
    place.get_by_label("Follow the file").click()
    press(page, "Follow it")
    press(page, "Run it")
    expect(place.get_by_text("It loads under d3.")).to_be_visible(**SLOW)

    file.write_text(broken)
    expect(place.get_by_role("region", name="Does it work?")).to_contain_text("line 8", **SLOW)
    editor.fill("# Typed here.")
    file.write_text("# Saved there.")
    press(place, "The file's")
    expect(editor).to_have_value("# Saved there.")
    kept = page.evaluate(f"async () => {DRAFT}.get('files')")
    assert kept == {"mine.py": "# Saved there.", "mine_mine.py": "# Typed here."}

    editor.fill("# Typed again.")
    file.write_text("# Saved again.")
    press(place, "Mine")
    press(place, "Save")
    press(page.get_by_role("dialog"), "Save")
    expect(page.get_by_role("dialog", name="Replace mine.py?")).to_be_visible(**SLOW)
    assert file.read_text() == "# Saved again."
    press(page, "Replace it")
    expect(page.get_by_text("Saved mine.py")).to_be_visible(**SLOW)
    assert file.read_text() == "# Typed again."
