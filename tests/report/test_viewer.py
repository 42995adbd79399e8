"""The viewer, driven in a real browser."""

import math
import re
from functools import cache

import pytest

import affray
from affray import Drawn, Fell, Rolled, RoundBegan
from affray.report.explanations import sums_in
from support import RULESETS, SKIRMISH, duel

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
    story = next(each for each in stories if each.rounds > 1 and each.winner and each.of(Fell))
    return story, affray.to_html(story)


def narrated(story):
    return ["The sides take the field.", *(each.text for each in story.events if not each.minor)]


def now(page):
    """The current line, on which the caption, the narration and the working must agree."""
    caption, line, subject = page.evaluate(
        """["#now", "#lines [aria-current]", ".subject"]
            .map((each) => document.querySelector(each).firstChild.textContent)"""
    )
    assert caption == line == subject
    return caption


def click_line(page, text):
    page.locator("#lines").get_by_text(text, exact=True).first.click()


@every_rule_set
def test_buttons_keys_and_scrubber_move_through_the_narration(visit, rules, fits_a_phone):
    story, html = fought(rules)
    page, lines = visit(html), narrated(story)
    assert page.locator("#lines li").all_text_contents() == lines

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
    assert page.locator("#chances .curve").count() == 2
    assert f"{story.winner} 100%" in page.locator("#odds").text_content()
    assert fits_a_phone(page)


@every_rule_set
def test_a_line_and_its_roll_explain_themselves(visit, rules):
    story, html = fought(rules)
    page = visit(html)
    told = [each for each in story.events if not each.minor]
    event = [each for each in told if any(number.terms for _, number in sums_in(each))][-1]
    terms = [term for _, number in sums_in(event) for term in number.terms]
    cited = [term.rule or event.rule for term in terms]

    page.locator("#lines button").nth(1 + told.index(event)).click()
    assert now(page) == event.text
    assert page.locator(".term summary code").all_text_contents() == cited
    page.locator(".term summary").first.click()
    assert page.locator(".term[open] .rule code").inner_text() == cited[0].rpartition(".")[0]
    assert page.locator(".term[open] .source").inner_text() in ("printed", "companion", "assumed")

    page.locator("#working .link:has(.thrown)").last.click()
    assert page.is_checked("#detailed")
    assert now(page) in [each.text for each in story.of(Rolled | Drawn) if each.seq < event.seq]
    assert page.locator("#working .subject :is(.die, .card)").count() > 0


def test_a_roll_shows_the_terms_and_the_declaration_behind_it(visit):
    story, html = fought(SKIRMISH)
    page = visit(html)
    page.keyboard.press("d")
    roll = next(each for each in story.of(Rolled) if each.purpose == "damage")
    declaration, hurt = story.events[roll.cause - 1], story.events[roll.seq]
    click_line(page, roll.text)
    assert page.locator(".term summary").all_text_contents() == [
        f"+{roll.total}weaponskirmish.weapon"
    ]
    assert page.locator("#working .link").all_text_contents() == [hurt.text, declaration.text]


def test_it_plays_to_the_end_and_can_be_paused(visit):
    story, html = fought(SKIRMISH)
    page, lines = visit(html), narrated(story)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    page.clock.run_for(1_500)
    page.get_by_label("Pause").click()
    page.clock.run_for(5_000)
    assert now(page) == lines[2]
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(2_000 * len(lines))
    assert now(page) == lines[-1]
    assert page.get_attribute("#play", "aria-label") == "Play"


def test_a_rule_set_that_draws_nothing_shows_its_numbers(visit):
    story, html = fought(SKIRMISH)
    page = visit(html)
    assert page.locator(".tags li").all_text_contents() == ["health 6", "health 6"]
    page.keyboard.press("End")
    healths = [f"health {each.health}" for each in story.board.combatants]
    assert page.locator(".tags li:not(.out)").all_text_contents() == healths


def test_hexes_walls_facing_and_a_blow_are_drawn(visit):
    ground = {"map": "....\n.#..\n...."}
    encounter = duel({"at": [2, 0]}, {"at": [3, 0]}, field=ground, max_rounds=1)
    story = affray.run(encounter, "melee-phase", seed=1)
    page = visit(affray.to_html(story))
    (wall,) = re.findall("M[^Z]+", page.get_attribute(".wall", "d"))
    assert len(wall.split("L")) == 6
    assert page.get_attribute(".floor", "d").count("M") == 11
    assert page.locator(".nose:not(.absent)").count() == 2

    blow = next(each for each in story.events if not each.minor and getattr(each, "target", ""))
    click_line(page, blow.text)
    assert page.text_content(".token.acting title") == story[blow.who].name
    assert page.text_content(".token.targeted title") == story[blow.target].name
    assert page.locator(".arrow").count() == 1
    assert page.get_attribute(".links", "d").count("M") == 1


def test_a_rival_hand_lies_face_down(visit):
    story = affray.replay(fought("versus")[0], viewer="Ansa", round=1)
    hands = [each for each in story.of(Drawn) if each.audience]
    page = visit(affray.to_html(story))
    page.locator("#lines button", has_text="wagers").first.click()
    ansa, brand = page.locator("#table section").all()
    assert ansa.locator(".card.back").count() == 0
    assert ansa.locator(".card").count() >= len(hands[0].cards) > 0
    assert brand.locator(".card.back").count() > 0
    assert page.locator("#table .chip").count() > 0


def test_names_stay_text(visit, fits_a_phone):
    sides = [{"name": name, "side": name + "x" * 60} for name in NAMES]
    story = affray.run(duel(*sides, name=NAMES[0], max_rounds=1), SKIRMISH, seed=1)
    page = visit(affray.to_html(story))
    assert page.text_content("h1") == NAMES[0]
    assert page.locator(".sheet .name").all_text_contents() == NAMES
    assert page.locator("#lines li").all_text_contents() == narrated(story)
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert fits_a_phone(page)


def test_a_long_fight_lists_one_round_at_a_time(visit):
    crowd = duel({"count": 40}, {"count": 40}, max_rounds=6)
    story = affray.run(crowd, f"{SKIRMISH}(needed=7)", seed=1)
    page = visit(affray.to_html(story))
    page.keyboard.press("d")
    click_line(page, "Round 4")
    listed = [each.text for each in story.events if each.round == 4 or type(each) is RoundBegan]
    assert page.locator("#lines li").all_text_contents() == listed


def test_a_story_that_stops_before_round_one_still_opens(visit):
    page = visit(affray.to_html(affray.replay(fought(SKIRMISH)[0], round=0)))
    page.keyboard.press("Shift+ArrowRight")
    assert now(page) == "The sides take the field."
    assert page.locator(".token").count() == 2


def test_two_in_one_cell_are_both_seen_and_the_fled_are_marked(visit, house_rule):
    body = """
        @rules.phase()
        def scuffle(fight):
            fight.emit(Moved("ansa", fight["brand"].at, text="Ansa closes in."))
            fight.emit(Fled("brand"))
    """
    story = affray.run(duel(), f"{SKIRMISH}(needed=7)+{house_rule('scuffle', body)}", seed=1)
    page = visit(affray.to_html(story))
    click_line(page, "Ansa closes in.")
    one, other = (each.bounding_box() for each in page.locator(".token .body").all())
    apart = math.dist((one["x"], one["y"]), (other["x"], other["y"]))
    assert one["width"] < apart < 2 * one["width"]
    page.keyboard.press("End")
    assert page.text_content(".token.fled title") == "Brand"
    assert page.text_content(".sheet.fled .out") == "fled"
