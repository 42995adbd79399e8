"""The viewer, driven in a real browser."""

import math
import re
from functools import cache
from itertools import takewhile

import pytest

import affray
from affray import Drawn, Fell, Rolled, RoundBegan
from support import RULESETS, SKIRMISH, SKIRMISH_FILE, duel

every_rule_set = pytest.mark.parametrize(
    "rules", [*RULESETS, SKIRMISH], ids=[*RULESETS, "stranger"]
)
ARMED = {"weapon": "long sword", "skill": "veteran"}
NAMES = ["</script><script>alert(1)</script>", "{{x}} <!-- <img src=x> &amp;"]


@cache
def fought(rules):
    """A duel that someone wins, in more than one round but not in many."""
    encounter = duel(ARMED, ARMED, distance=15, max_rounds=4)
    stories = (affray.run(encounter, rules, seed=seed) for seed in range(200))
    return next(each for each in stories if each.rounds > 1 and each.winner and each.of(Fell))


def narrated(story):
    told = (each for each in story.events if not each.minor or each.simultaneity == "begins")
    return ["The sides take the field.", *(each.text for each in told)]


def listed(page):
    return page.locator("#lines button").evaluate_all(
        "all => all.map(each => each.firstChild.data)"
    )


def now(page):
    """The current line, on which the caption, the narration and the working must agree."""
    caption, line, subject = page.evaluate(
        """["#now", "#lines [aria-current] button", ".subject"]
            .map((each) => document.querySelector(each).firstChild.textContent)"""
    )
    assert caption == line == subject
    return caption


def click_line(page, text):
    page.locator("#lines").get_by_text(text, exact=True).first.click()


@every_rule_set
def test_buttons_keys_and_scrubber_move_through_the_narration(view, rules, fits_a_phone):
    story = fought(rules)
    page, lines = view(story), narrated(story)
    assert listed(page) == lines

    page.click("#forward")
    assert now(page) == lines[1]
    for key, line in [
        ("ArrowRight", lines[2]),
        ("ArrowLeft", lines[1]),
        ("Shift+ArrowRight", story.of(RoundBegan)[1].text),
        ("End", lines[-1]),
        ("ArrowRight", lines[-1]),
        ("Home", lines[0]),
    ]:
        page.keyboard.press(key)
        assert now(page) == line
    assert page.locator(".token.fallen").count() == 0

    page.locator("#scrubber").fill("3")
    assert now(page) == lines[3]
    box = page.locator("#scrubber").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    assert now(page) == lines[-1]
    fallen = [each.name for each in story.board.combatants if not each.standing]
    assert page.locator(".token.fallen title").all_text_contents() == fallen
    assert page.locator(".sheet.fallen .name").all_text_contents() == fallen
    assert page.locator("#chances").count() == 0
    assert fits_a_phone(page)


def test_the_chances_are_charted(visit, fits_a_phone):
    story = fought(SKIRMISH)
    page = visit(affray.to_html(story))
    page.keyboard.press("End")
    assert page.locator("#chances .curve").count() == 2
    assert f"{story.winner} 100%" in page.locator("#odds").text_content()
    assert fits_a_phone(page)


def test_keys_do_as_the_help_says_after_a_control_is_clicked(view, clock):
    story = fought(SKIRMISH)
    page, lines = view(story), narrated(story)
    for control in ("#forward", "#close-up", "#speed"):
        page.keyboard.press("Home")
        page.click(control)
        if control == "#speed":
            page.keyboard.press("Escape")
        at = lines.index(now(page))
        page.keyboard.press("Space")
        assert (page.get_attribute("#play", "aria-label"), now(page)) == ("Pause", lines[at])
        page.keyboard.press("ArrowRight")
        assert (page.get_attribute("#play", "aria-label"), now(page)) == ("Play", lines[at + 1])
    assert (page.is_checked("#close-up"), page.input_value("#speed")) == (True, "1")

    # Someone with no mouse can still press a button.
    page.keyboard.press("Home")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    assert now(page) == "Round 1"


def test_the_address_holds_the_place_across_a_reload(view):
    story = fought(SKIRMISH)
    page, lines = view(story), narrated(story)
    page.locator("#scrubber").fill("3")
    page.keyboard.press("d")
    page.wait_for_url("**&rolls")
    page.reload()
    assert (now(page), page.is_checked("#detailed")) == (lines[3], True)
    for mistyped, line in [("step=99999", lines[-1]), ("step=x", lines[0])]:
        page.evaluate("(hash) => { location.hash = hash }", mistyped)
        page.locator("#now", has_text=line).wait_for()


def test_a_step_is_shown_as_simultaneous_under_its_name(view):
    story = fought("melee-phase")
    began = next(each for each in story.events if each.type == "melee-phase.step_began")
    rest = story.events[story.events.index(began) + 1 :]
    step = takewhile(lambda each: each.type != "melee-phase.rolls_ended", rest)
    attacks = [each for each in step if not each.minor]
    assert {each.who for each in attacks} == {"ansa", "brand"}

    page = view(story, attacks[0])
    heading = page.locator("#lines .heading").first
    assert heading.text_content() == "Attacks in Optimal Reach.all at once"
    following = heading.locator("~ li").evaluate_all(
        "all => all.map(each => [each.textContent, each.matches('.at-once:not(.heading)')])"
    )
    assert following[: len(attacks)] == [[each.text, True] for each in attacks]
    assert following[len(attacks)][1] is False
    assert page.text_content("#when").endswith("Attacks in Optimal Reach")
    assert page.locator(".arrow").count() == 2


@cache
def three_hands():
    """A round of three separate duels, of which the last has a winner."""
    pairs = [
        {"name": f"{side.title()} {row}", "side": side, "at": [column, 6 * row]} | ARMED
        for row in (1, 2, 3)
        for column, side in enumerate(("red", "blue"))
    ]
    for seed in range(100):
        story = affray.run({"combatants": pairs, "max_rounds": 1}, "versus", seed=seed)
        hands = [each for each in story.events if each.type == "versus.hand_began"]
        hits = [each for each in story.events if each.type == "versus.hit"]
        if len(hands) == 3 and len(hits) > 1 and hits[-1].seq > hands[-1].seq:
            return story, hits[-1]
    raise AssertionError("no round went so")


@pytest.mark.parametrize("width", [1280, 360])
def test_the_table_shows_the_current_hand_of_three_and_its_winner(view, width):
    story, hit = three_hands()
    page = view(story, hit)
    page.set_viewport_size({"width": width, "height": 720})
    names = [story[each].name for each in (hit.who, hit.target)]
    assert sorted(page.locator("#table .name").all_text_contents()) == sorted(names)
    assert page.locator("#table .won .name").all_text_contents() == names[:1]
    assert page.locator("#table .winner").is_visible()
    assert page.locator("#table > .hand .card").count() == 5
    assert page.evaluate("table.scrollHeight <= table.clientHeight")
    lines_of_each_word = page.locator(".chips .label").evaluate_all(
        """all => all.map((each) => {
            const range = new Range();
            range.selectNodeContents(each);
            return range.getClientRects().length;
        })"""
    )
    assert max(lines_of_each_word) == 1


def test_tokens_are_labelled_from_the_name_in_any_script(view):
    combatants = [
        {"name": "Guard", "side": "red", "count": 30},
        {"name": "Goblin", "side": "blue", "count": 30},
        {"name": "Добрыня", "side": "red"},
    ]
    story = affray.run({"combatants": combatants, "max_rounds": 1}, SKIRMISH, seed=1)
    page = view(affray.replay(story, round=0))
    tokens = page.locator(".token").evaluate_all(
        """all => all.map((each) => {
            const [text, body] = ["text", ".body"].map((part) => each.querySelector(part));
            const fits = text.getBBox().width < body.getBBox().width;
            return [each.querySelector("title").textContent, text.textContent, fits];
        })"""
    )
    labels = {name: label for name, label, _ in tokens}
    assert [labels[name] for name in ("Guard 30", "Goblin 30", "Добрыня")] == ["Gu30", "Go30", "До"]
    assert len(set(labels.values())) == 61
    assert all(fits for _, _, fits in tokens)


def test_a_branch_shows_where_it_was_changed(view):
    story = fought(SKIRMISH)
    roll = next(each for each in story.of(Rolled) if each.purpose == "attack")
    other = 7 - roll.total
    page = view(
        affray.whatif(story, at=roll.seq, set=other, fights=0, plugins=[SKIRMISH_FILE]).story
    )
    said = f"Changed from {roll.total}."
    assert page.locator("#lines .change").all_text_contents() == [said]
    page.click("#rounds .changed")
    assert now(page).endswith(f"rolls 1d6 for attack: {other}.")
    assert page.text_content("#working .change") == said


def test_it_plays_to_the_end_and_can_be_paused(view, clock):
    story = fought(SKIRMISH)
    page, lines = view(story), narrated(story)
    page.keyboard.press("Space")
    clock.run_for(1_500)
    page.get_by_label("Pause").click()
    clock.run_for(5_000)
    assert now(page) == lines[2]
    page.get_by_label("Play", exact=True).click()
    clock.run_for(2_000 * len(lines))
    assert now(page) == lines[-1]
    assert page.get_attribute("#play", "aria-label") == "Play"


def test_a_rule_set_that_draws_nothing_shows_its_numbers(view):
    story = fought(SKIRMISH)
    page = view(story)
    assert page.locator(".tags li").all_text_contents() == ["health 6", "health 6"]
    page.keyboard.press("End")
    healths = [f"health {each.health}" for each in story.board.combatants]
    assert page.locator(".tags li:not(.out)").all_text_contents() == healths


def test_hexes_walls_facing_and_a_blow_are_drawn(view):
    ground = {"map": "....\n.#..\n...."}
    encounter = duel({"at": [2, 0]}, {"at": [3, 0]}, field=ground, max_rounds=1)
    story = affray.run(encounter, "melee-phase", seed=1)
    page = view(story)
    (wall,) = re.findall("M[^Z]+", page.get_attribute(".wall", "d"))
    assert len(wall.split("L")) == 6
    assert page.get_attribute(".floor", "d").count("M") == 11
    assert page.locator(".nose:not(.absent)").count() == 2

    blow = next(each for each in story.events if not each.minor and getattr(each, "target", ""))
    click_line(page, blow.text)
    assert page.text_content(".token.acting title") == story[blow.who].name
    assert page.text_content(".token.targeted title") == story[blow.target].name
    assert page.locator("#world > :not(.meanwhile) > .arrow").count() == 1
    assert page.get_attribute(".links", "d").count("M") == 1


def test_a_rival_hand_lies_face_down(view):
    story = affray.replay(fought("versus"), viewer="Ansa", round=1)
    hands = [each for each in story.of(Drawn) if each.audience]
    page = view(story)
    page.locator("#lines button", has_text="wagers").first.click()
    ansa, brand = page.locator("#table section").all()
    assert ansa.locator(".card.back").count() == 0
    assert ansa.locator(".card").count() >= len(hands[0].cards) > 0
    assert brand.locator(".card.back").count() > 0
    assert page.locator("#table .chip").count() > 0


def test_names_stay_text(view, fits_a_phone):
    sides = [{"name": name, "side": name + "x" * 60} for name in NAMES]
    story = affray.run(duel(*sides, name=NAMES[0], max_rounds=1), SKIRMISH, seed=1)
    page = view(story)
    assert page.text_content("h1") == NAMES[0]
    assert page.locator(".sheet .name").all_text_contents() == NAMES
    assert listed(page) == narrated(story)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert fits_a_phone(page)


def test_a_long_fight_lists_one_round_at_a_time(view):
    crowd = duel({"count": 40}, {"count": 40}, max_rounds=6)
    story = affray.run(crowd, f"{SKIRMISH}(needed=7)", seed=1)
    page = view(story)
    page.keyboard.press("d")
    click_line(page, "Round 4")
    expected = [each.text for each in story.events if each.round == 4 or type(each) is RoundBegan]
    assert listed(page) == expected


def test_a_story_that_stops_before_round_one_still_opens(view):
    page = view(affray.replay(fought(SKIRMISH), round=0))
    page.keyboard.press("Shift+ArrowRight")
    assert now(page) == "The sides take the field."
    assert page.locator(".token").count() == 2


def test_two_in_one_cell_are_both_seen_and_the_fled_are_marked(view, house_rule):
    body = """
        @rules.phase()
        def scuffle(fight):
            fight.emit(Moved("ansa", fight["brand"].at, text="Ansa closes in."))
            fight.emit(Fled("brand"))
    """
    story = affray.run(duel(), f"{SKIRMISH}(needed=7)+{house_rule('scuffle', body)}", seed=1)
    page = view(story)
    click_line(page, "Ansa closes in.")
    one, other = (each.bounding_box() for each in page.locator(".token .body").all())
    apart = math.dist((one["x"], one["y"]), (other["x"], other["y"]))
    assert one["width"] < apart < 2 * one["width"]
    page.keyboard.press("End")
    assert page.text_content(".token.fled title") == "Brand"
    assert page.text_content(".sheet.fled .out") == "fled"


def five_against_seven(one, other):
    rows = [("Guard", one, 5), ("Orc", other, 7)]
    keys = [{"name": name, "side": side, "count": count, **ARMED} for name, side, count in rows]
    return {"combatants": keys, "max_rounds": 2}


@pytest.mark.parametrize("rules", RULESETS)
def test_five_against_seven_can_be_read_on_a_phone(view, rules):
    page = view(affray.run(five_against_seven("red", "blue"), rules, seed=1))
    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    sizes = page.locator(".token text:not(.effects)").evaluate_all(
        "all => all.map(each => each.getAttribute('font-size') * each.getScreenCTM().a)"
    )
    assert len(sizes) == 12
    assert min(sizes) >= 9


def test_a_figure_stays_after_its_arabic_side(visit):
    page = visit(affray.to_html(affray.run(five_against_seven("الحراس", "اللصوص"), "d3", seed=1)))
    lefts = page.locator("#odds :is(.key, b)").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().left)"
    )
    assert len(lefts) == 4
    assert lefts == sorted(lefts)
    assert lefts[1] - lefts[0] > 30  # The name lies between its key and its figure.
