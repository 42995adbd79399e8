"""The Fight place: watching, playing, branching and taking over, with the command line's logs."""

import io
import json
import re
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

import affray
from affray import Declared, Drawn, Rolled
from affray.web.api.fighting import logs
from affray.web.jobs import handle
from support import FIXTURES, RULESETS, duel
from workbenches import LocalServer

BRIDGE = dict(affray.load_encounter("bridge").data)
SEED = 918273
SHOUT = """from affray import Fell, hookimpl

@hookimpl
def affray_register_rules(rules):
    @rules.on(Fell)
    def shout(fight, event):
        fight.note(fight[event.who], "Aargh!")
"""


def reply_to(operation, content=None, files=None, **arguments):
    request = {"operation": f"fights.{operation}", "arguments": arguments, "files": files or {}}
    if content is not None:
        request["uploads"] = {"f.jsonl": b64encode(content).decode()}
        arguments["log"] = {"name": "f.jsonl", "plugins": list(files or ())}
    replies = []
    handle(json.dumps(request), replies.append)
    return json.loads(replies[-1])


def ask(*request, **arguments):
    reply = reply_to(*request, **arguments)
    assert "error" not in reply, reply["error"]
    result = reply["result"]
    if isinstance(result, dict) and "content" in result:
        result["content"] = b64decode(result["content"])
    return result


def started(rules="d3", control=("party",), dice="seed", files=None, encounter=BRIDGE):
    given = {"rules": rules, "control": list(control), "dice": dice, "seed": str(SEED)}
    return ask("look", ask("start", None, files, encounter=encounter, **given)["content"], files)


def after(view, kind, files=None, **fields):
    return ask("enter", view["content"], files, entry={"kind": kind, **fields})


def until(view, words):
    while words not in view["table"]["question"]["prompt"]:
        view = after(view, "answer")
    return view


@pytest.fixture
def logged(cli, write, monkeypatch):
    """The log that a command writes, with these lines typed at it."""
    write("bridge.json", json.dumps(BRIDGE))

    def logged(*arguments, typed=(), log="cli.jsonl"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        ran = cli(*arguments, "--log", log, "--force")
        assert ran.status == 0, ran.err
        return Path(log).read_bytes()

    return logged


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("dice", ["seed", "ask"])
def test_answers_make_the_commands_log_whether_or_not_the_fight_was_kept(logged, rules, dice):
    view = started(rules, dice=dice)
    for number in range(7):
        if number % 3 == 0:
            logs._kept.clear()
        view = after(view, "answer")
    view = after(after(view, "undo"), "auto", dice=True)
    flags = ("--rules", rules, "--seed", SEED, "--control", "party", "--dice", dice)
    typed = [*[""] * 7, "undo", "auto all"]
    assert view["content"] == logged("play", "bridge.json", *flags, typed=typed)
    assert affray.verify("cli.jsonl").ok


def test_orders_and_the_gms_tools_make_the_commands_log(logged):
    entries = {
        "set Aldra hp 9": {"kind": "correct", "who": "aldra", "what": "hp", "value": "9"},
        "set Aldra hp -2": {
            "kind": "adjust",
            "who": "aldra",
            "what": "hp",
            "value": "2",
            "lower": True,
        },
        "set Cass ac 2": {"kind": "correct", "who": "cass", "what": "ac", "value": " 2"},
        "set Cass weapon mace": {
            "kind": "correct",
            "who": "cass",
            "what": "weapon",
            "value": "mace",
        },
        "set Cass condition wet 2": {
            "kind": "correct",
            "who": "cass",
            "what": "condition",
            "value": "wet 2",
        },
        "add 2 gnolls for orcs at 12,3": {
            "kind": "add",
            "what": "2 gnolls",
            "side": "orcs",
            "at": "12,3",
        },
        "note It rains.": {"kind": "note", "text": "It rains."},
        "Borin: attack Orc 2": {"kind": "order", "who": "borin", "orders": "attack Orc 2"},
    }
    view = started()
    for entry in entries.values():
        view = after(view, **entry)
    flags = ("--seed", SEED, "--control", "party")
    assert view["content"] == logged("play", "bridge.json", *flags, typed=entries)
    assert affray.replay("cli.jsonl")["Aldra"].hp == 7
    orders = {each["name"]: each["orders"] for each in view["table"]["fighters"]}
    assert (orders["Borin"], orders["Gnoll 2"]) == ("attack Orc 2", "")


def test_a_log_is_judged_only_when_it_is_not_the_one_that_was_kept(monkeypatch):
    first = started()
    resumed, resume = [], logs.resume
    monkeypatch.setattr(logs, "resume", lambda *a, **k: resumed.append(a) or resume(*a, **k))
    second = after(first, "answer")
    wrong = reply_to("enter", second["content"], entry={"kind": "answer", "text": "fly"})
    assert "fly" in wrong["error"]
    after(second, "answer")
    assert not resumed
    # As when the page could not store an answer, and gives it again.
    assert after(first, "answer") == second
    assert len(resumed) == 1


def test_a_kept_fight_is_not_used_with_another_text_of_its_plugin():
    view = started("d3+./shout.py", files={"shout.py": SHOUT})
    edited = {"shout.py": SHOUT.replace("Aargh", "Ouch")}
    while view["table"]:
        view = after(view, "auto", edited)
    assert b"Ouch" in view["content"] and b"Aargh" not in view["content"]


def test_a_click_gives_the_action_and_its_target_or_cell(write):
    view = started()
    question = view["table"]["question"]
    assert question["marks"]["combatants"] == ["orc-1", "orc-2", "orc-3", "orc-4"]
    assert "to charge" in question["hint"]
    assert question["declarations"] == {f"orc-{n}": f"charge: Orc {n}" for n in (1, 2, 3, 4)}
    assert (
        "not one of"
        in reply_to("enter", view["content"], entry={"kind": "click", "spot": "0,0"})["error"]
    )
    Path("a.jsonl").write_bytes(after(view, "click", spot="orc-3")["content"])
    given = [each.answer for each in affray.replay("a.jsonl").of(Declared) if each.given]
    assert given == ["charge", "orc-3"]

    view = until(started("melee-phase"), "How do you move?")
    question = view["table"]["question"]
    column, row = question["marks"]["cells"][-1]
    Path("b.jsonl").write_bytes(after(view, "click", spot=f"{column},{row}")["content"])
    assert affray.replay("b.jsonl")[question["who"]].at == (column, row)


def test_players_of_one_side_get_no_secret_and_no_seed(write):
    view = until(started("versus", ["red"], encounter=duel()), "wager")
    content = view.pop("content")
    Path("a.jsonl").write_bytes(content)
    drawn = affray.replay("a.jsonl").of(Drawn)
    hidden = [
        card for each in drawn if each.who == "brand" and each.audience for card in each.cards
    ]
    assert hidden and view["has_secrets"]

    def secrets_in(text):
        return [each for each in (*hidden, str(SEED)) if re.search(rf"[\" ]{each}[\" .,]", text)]

    assert secrets_in(json.dumps(view) + ask("page", content)) == []
    whole = ask("look", content, everything=True)
    assert whole["table"] is None
    assert secrets_in(f"{whole['details'][-1]} {ask('page', content, everything=True)}") == [
        *hidden,
        str(SEED),
    ]


def hidden_cards(content, who):
    Path("cards.jsonl").write_bytes(content)
    drawn = affray.replay("cards.jsonl").of(Drawn)
    return [card for each in drawn if each.who == who and each.audience for card in each.cards]


def test_with_real_cards_the_foes_hidden_ones_are_dealt_for_them_and_kept_from_a_copy(write):
    view, asked = started("versus", ["red"], "ask", encounter=duel()), []
    while "wager" not in (question := view["table"]["question"])["prompt"]:
        asked.append(question)
        view = after(view, "answer")
    content = view["content"]
    theirs, mine = hidden_cards(content, "brand"), hidden_cards(content, "ansa")
    purposes = {
        (each.who, each.purpose.replace("_", " "))
        for each in affray.replay("cards.jsonl").of(Drawn)
        if each.audience
    }
    typed = {who for who, why in purposes for q in asked if q["who"] == who and why in q["prompt"]}
    assert theirs and typed == {"ansa"}
    copy = ask("players_copy", content)
    assert [each for each in (*theirs, *mine) if f'"{each}"' in copy] == mine
    assert str(SEED) not in copy
    for question in reversed(asked):
        view = after(view, "undo")
        assert view["table"]["question"] == question


@pytest.mark.parametrize("control", [["red", "blue"], ["gm"]])
def test_whoever_sees_every_secret_types_every_card(control, write):
    view = started("versus", control, "ask", encounter=duel())
    while not hidden_cards(view["content"], "brand"):
        last, view = view["table"]["question"], after(view, "answer")
    assert (last["kind"], last["who"]) == ("cards", "brand")


def test_the_fight_to_watch_is_the_first_in_which_the_side_loses_someone():
    given = {"encounter": duel({"hp": 12}, {"hp": 4}), "rules": "d3", "seed": 2}
    first = next(
        number
        for number in range(200)
        if any(each.who == "ansa" for each in affray.run(**given, fight=number).of(affray.Fell))
    )
    assert first > 0
    assert ask("run", loss_for="red", **given) == ask("run", fight=first, **given)


def test_advice_is_the_librarys():
    fight = affray.play(BRIDGE, "d3", seed=SEED, control=["party"])
    wins = fight.advise(fights=10).wins
    advice = ask("advise", started()["content"], fights=10)
    assert {row["label"]: row["chance"] for row in advice["rows"]} == {
        fight.pending.options[key]: f"{10 * won}%" for key, won in wins.items()
    }
    assert "10 fights" in advice["basis"] and "From what Aldra knows" in advice["basis"]


def test_a_branch_has_the_commands_log_and_chances_and_offers_the_options(logged, cli):
    original = logged("run", "bridge.json", "--seed", 3, log="a.jsonl")
    choice = affray.replay("a.jsonl").of(Declared)[0]
    asked = ask("alternatives", original, at=choice.seq)
    assert {"charge", "parry"} <= {each["key"] for each in asked["options"]}
    change = {"at": choice.seq, "value": "parry"}
    flags = ("whatif", "a.jsonl", "--at", choice.seq, "--set", "parry", "--fights")
    branch = ask("branch", original, **change)
    assert branch["content"] == logged(*flags, 0)
    assert branch["was"]["ending"] == affray.replay("a.jsonl").events[-1].text
    assert branch["now"]["ending"] == affray.replay("cli.jsonl").events[-1].text
    expected = json.loads(cli(*flags, 10, "--json").out)["chances"]["difference"]["party"]
    row = ask("chances", original, **change, fights=10)["rows"][0]
    assert (row["side"], float(row["change"][0])) == ("party", round(100 * expected["estimate"], 1))


def test_a_log_opens_without_its_loose_plugin_and_says_which_it_wants():
    files = {"shout.py": SHOUT}
    content = started("d3+./shout.py", files=files)["content"]
    view = ask("look", content)
    assert (view["wanted"], view["table"]) == ([["shout.py", "affray_shout.py"]], None)
    assert view["has_secrets"] and "cannot be loaded" in ask("page", content)
    assert ask("look", content, files)["table"]
    edited = reply_to("look", content, {"shout.py": SHOUT + "\nx = 1"})
    assert edited["warnings"] == ["shout has been edited since this fight was logged."]


def test_a_torn_log_is_played_on_and_one_that_the_rules_deny_is_only_watched():
    view = after(started(), "answer")
    torn = reply_to("look", view["content"] + b'{"type":"aff')
    assert "cut short" in torn["warnings"][0]
    assert b64decode(torn["result"]["content"]) == view["content"]
    forged = reply_to("look", view["content"].replace(b'"answer":"charge"', b'"answer":"fly"'))
    assert forged["result"]["table"] is None
    assert "watched, but not played on" in forged["warnings"][0]


@pytest.mark.parametrize("path", sorted((FIXTURES / "logs").glob("*.jsonl")), ids=lambda p: p.stem)
def test_every_released_log_opens(path):
    assert ask("look", path.read_bytes())["title"]


def test_the_form_offers_each_spec_once_and_bad_input_is_named():
    rule = {"name": "my (best) rule.py", "ruleset": "versus"}
    offered = ask("choices", encounter=BRIDGE, specs=["d3", "d3+crits"], rule=rule)
    assert offered["specs"] == [*RULESETS, "d3+crits", 'versus+"./my (best) rule.py"']
    assert [each["size"] for each in offered["sides"]] == ["3 combatants", "4 combatants"]
    assert "the seed is" in reply_to("run", encounter=BRIDGE, rules="d3", seed="x")["error"]
    assert "f.jsonl" in reply_to("look", b"no log\n")["error"]
    assert "will not do" in reply_to("look", log={"name": "../f.jsonl"})["error"]
    large = ask("run", encounter=duel(name="CON"), rules="d3", seed=str(2**53 + 1))
    assert (large["seed"], large["stem"]) == (str(2**53 + 1), "con-fight")


# In a browser.


@pytest.fixture(autouse=True)
def _patience():
    expect.set_options(timeout=90_000)


def give(page, **parts):
    page.get_by_role("button", name="Just watch").wait_for()
    page.evaluate(
        """async (parts) => {
            const draft = await import("./scripts/draft.js");
            for (const [key, value] of Object.entries(parts)) draft.set(key, value);
        }""",
        parts,
    )
    expect(page.get_by_role("heading", name="A new fight")).to_contain_text(
        parts["encounter"]["name"]
    )


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def viewer(page):
    return page.frame_locator("iframe:not([inert])")


def settle(page):
    expect(page.locator(".fight-table[aria-busy=true]")).to_have_count(0)


def downloaded(page, copy=None):
    settle(page)
    with page.expect_download() as download:
        page.locator(".fight-bar").get_by_role("button", name="Download").click()
        if copy:
            press(page, copy)
    return Path(download.value.path()).read_bytes()


def test_a_fight_is_watched_branched_taken_over_and_played(tabs, address, logged):
    page = tabs(address + "#fight")
    give(page, encounter=BRIDGE)
    page.get_by_label("Seed, to get").fill("3")
    press(page, "Just watch")
    original = logged("run", "bridge.json", "--seed", 3, log="a.jsonl")
    assert downloaded(page) == original

    roll = next(each for each in affray.replay("a.jsonl").of(Rolled) if each.purpose == "attack")
    viewer(page).get_by_label("Rolls and declarations").check()
    viewer(page).locator("#lines").get_by_text(roll.text).first.click()
    viewer(page).get_by_role("button", name="Change this").click()
    page.locator("dialog input").fill("21")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .problem")).to_contain_text("1 to 20")
    page.locator("dialog input").fill("1")
    page.keyboard.press("Enter")
    expect(viewer(page).locator("#lines [aria-current]")).to_contain_text("Changed from")
    flags = ("--at", roll.seq, "--set", 1, "--fights", 0)
    assert downloaded(page) == logged("whatif", "a.jsonl", *flags)
    endings = [affray.replay(name).events[-1].text for name in ("a.jsonl", "cli.jsonl")]
    expect(page.locator(".fight-result")).to_have_text(endings)

    press(page, "Back to the original")
    expect(viewer(page).locator("#now")).to_have_text(roll.text)
    viewer(page).get_by_role("button", name="Take over from round 1").click()
    page.locator("dialog").get_by_label("orcs").uncheck()
    page.locator("dialog").get_by_label("I type in real ones").check()
    press(page, "Take over")
    expect(page.locator(".fight-title")).not_to_contain_text("seed")
    viewer(page).locator(".token[data-offered]", has_text="O3").click()
    expect(page.locator(".fight-proposal")).to_contain_text("charge: Orc 3")
    expect(page.locator("#fight-prompt")).to_contain_text("Aldra")
    viewer(page).locator(".token[data-offered]", has_text="O3").click()
    expect(page.locator("#fight-prompt")).to_contain_text("Borin")
    expect(page.locator(".fight-about")).to_be_visible()
    page.get_by_role("button", name=re.compile("^nothing")).click()
    expect(page.locator("#fight-prompt")).to_contain_text("Cass")
    press(page, "Auto-play round")
    expect(page.locator("#fight-prompt")).to_contain_text("Roll")
    page.get_by_label("Type what you rolled").fill("4")
    page.keyboard.press("Enter")
    settle(page)

    page.reload()
    page.get_by_text("Write a note").click()
    page.get_by_label("For all to read").fill("It rains.")
    press(page, "Write it")
    expect(viewer(page).locator("#lines")).to_contain_text("It rains.")
    typed = ["charge", "orc-3", "nothing", "auto", "4", "note It rains."]
    flags = ("--round", 1, "--control", "party", "--dice", "ask")
    assert downloaded(page, "The whole log") == logged("play", "a.jsonl", *flags, typed=typed)
    assert affray.verify("cli.jsonl").ok


def test_quick_hands_make_the_log_that_careful_ones_would(tabs, local, logged, write):
    encounter = duel({"hp": 90}, {"hp": 90}, name="Long")
    write("long.json", json.dumps(encounter))
    page = tabs(local.address + "#fight")
    give(page, encounter=encounter, newFight={"seed": "3", "dice": "ask", "leftOut": ["blue"]})
    press(page, "Play")
    page.get_by_role("button", name="Auto-play, dice and all").dblclick(delay=400)
    settle(page)
    press(page, "Auto-play round")
    expect(page.locator("#fight-prompt")).to_contain_text("Roll")
    page.keyboard.type("2\n")
    settle(page)
    press(page, "Undo")
    page.keyboard.type("1\n3\n99\n4\n")
    expect(page.locator(".fight-unused")).to_have_text("Typed, but not entered: 99, 4.")
    flags = ("--seed", 3, "--dice", "ask", "--control", "red")
    typed = ["auto all", "auto", "2", "undo", "1", "3"]
    assert downloaded(page, "The whole log") == logged("play", "long.json", *flags, typed=typed)
    assert downloaded(page, "A player's copy").lower().startswith(b"<!doctype html>")


def test_no_answer_is_lost_to_a_second_tab_or_a_killed_server(tabs, local, logged):
    tabs.expected += ["412", "ERR_CONNECTION_REFUSED"]
    (local.folder / "bridge-fight.jsonl").write_text("Someone else's.")
    page = tabs(local.address + "#fight")
    give(page, encounter=BRIDGE, newFight={"seed": "3"})
    press(page, "Play")
    expect(page.get_by_role("button", name="charge suggested")).to_be_focused()
    other = tabs(local.address + "#fight")
    expect(other.locator("#fight-prompt")).to_contain_text("What do you declare?")
    page.keyboard.press("Enter")
    expect(page.locator("#fight-prompt")).to_contain_text("At whom?")
    press(other, "parry")
    expect(other.locator(".fight-notes")).to_contain_text("another tab")
    expect(other.locator("#fight-prompt")).to_contain_text("At whom?")
    other.get_by_role("button", name=re.compile("^Orc 4")).click()
    expect(other.locator("#fight-prompt")).to_contain_text("Borin")
    page.close()

    local.kill()
    press(other, "parry")
    expect(other.locator(".fight-table .problem").first).to_contain_text("has stopped")
    other.close()
    with LocalServer(local.folder) as again:
        page = tabs(again.address + "#fight")
        expect(page.locator("#fight-prompt")).to_contain_text("Borin")
        page.close()
    expected = logged("play", "bridge.json", "--seed", 3, typed=["", "orc-4"])
    assert (local.folder / "bridge-fight-2.jsonl").read_bytes() == expected
    assert (local.folder / "bridge-fight.jsonl").read_text() == "Someone else's."


def test_a_strangers_log_stays_text_on_a_phone_and_its_code_waits_for_a_yes(tabs, local, write):
    name, ran = "<img src=x onerror=alert(1)>" + "W" * 60, local.folder / "ran"
    code = f"{SHOUT}\nopen({str(ran)!r}, 'w').close()\n"
    encounter = duel({"name": name, "side": name}, name=name)
    affray.play(encounter, f"d3+./{write('shout.py', code)}", seed=1, log="theirs.jsonl")
    ran.unlink()
    (local.folder / "shout.py").write_text(code)
    page = tabs(local.address + "#fight")
    page.set_viewport_size({"width": 360, "height": 740})
    press(page, "Open a log…")
    page.get_by_label("From your computer").set_input_files("theirs.jsonl")
    expect(page.locator(".fight-title h2")).to_have_text(name)
    page.get_by_role("button", name="Use shout.py from the folder").click()
    expect(page.locator("dialog pre")).to_contain_text("Aargh")
    assert not ran.exists()
    press(page, "Run it")
    expect(page.locator("#fight-prompt")).to_contain_text(name)
    assert ran.exists()
    page.get_by_text("Correct health").click()
    assert page.locator("#place-fight img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert (local.folder / "theirs.jsonl").read_bytes() == Path("theirs.jsonl").read_bytes()
