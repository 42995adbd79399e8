"""The viewer's Why, in a real browser. What it should show is worked out from the events."""

from functools import cache

import pytest

import affray
from affray import Declared, Fell, Rolled
from affray.viewer import viewer_page
from support import FIXTURES, RULESETS, SKIRMISH, duel

ARMED = {"weapon": "long sword", "skill": "veteran"}
HITS = {
    "d3": "d3.attacked",
    "melee-phase": "melee-phase.hit",
    "versus": "versus.hit",
    "bx": "kit.attack_rolled",
}
SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def first(rules, wanted, encounter=None):
    """The first story with such an event, and the event."""
    encounter = encounter or duel(ARMED, ARMED, distance=5, max_rounds=3)
    for seed in range(300):
        story = affray.run(encounter, rules, seed=seed)
        if event := next((each for each in story.events if wanted(each)), None):
            return story, event
    raise AssertionError("no fight had one")


@cache
def a_hit(rules):
    return first(rules, lambda each: each.type == HITS[rules] and getattr(each, "hit", True))


def before(story, event, kind, **fields):
    """The earlier events of a class or type that have these values, the latest first."""
    return [
        each
        for each in reversed(story.events)
        if each.seq < event.seq
        and kind in (each.type, type(each))
        and all(getattr(each, name) == value for name, value in fields.items())
    ]


def numbers(page):
    """Each number's name, with its total and each term's effect, label and dice."""
    found = page.locator(".sum").evaluate_all(
        """all => all.map((sum) => {
            const texts = (within, parts) =>
                [...within.querySelectorAll(parts)].map((each) => each.firstChild.data);
            const [total, name] = texts(sum, "h3 > *");
            const terms = [...sum.querySelectorAll(".term")].map((term) =>
                [...texts(term, "summary > span"), texts(term, ".die").map(Number)]);
            return [name, Number(total), terms];
        })"""
    )
    return {name: (total, terms) for name, total, terms in found}


def dice_of(number):
    return [face for _, _, faces in number[1] for face in faces]


def links(page, title):
    return page.locator(f".part:has(h3:text-is('{title}')) u").all_text_contents()


def test_a_d3_attack_gives_thac0_and_the_number_needed_and_how_they_follow(view):
    story, attack = a_hit("d3")
    page = view(story, attack)
    thac0, armour = story[attack.who].thac0, attack.armor_class.total
    needed = thac0 - armour - attack.bonus.total
    assert f"rolled {attack.natural} and needed {needed} or more" in page.text_content(".verdict")
    shown = numbers(page)
    assert dice_of(shown["The roll"]) == [attack.natural]
    total, (of_thac0, of_armour, *_) = shown["Needed"]
    assert (total, int(of_thac0[0]), int(of_armour[0])) == (needed, thac0, -armour)
    assert "THAC0" in of_thac0[1]

    page.locator(".term summary", has_text="base").click()
    assert page.inner_text(".term [open] .rule b") == "protection"
    assert page.inner_text(".term [open] .source") in ("printed", "companion", "assumed")


@pytest.mark.parametrize(
    ("kind", "threshold", "said"),
    [("melee-phase.wounded", 4, "is a Wound"), ("affray.fell", 7, "Downs outright")],
    ids=["Wounded", "Downed"],
)
def test_a_wound_gives_the_damage_and_the_threshold_and_links_to_the_hit(
    view, kind, threshold, said
):
    one_round = duel(ARMED, ARMED, distance=5, max_rounds=1)
    story, event = first(
        "melee-phase", lambda each: each.type == kind and not each.minor, one_round
    )
    (hit,) = before(story, event, "melee-phase.hit", target=event.who)
    page = view(story, event)
    damage = hit.damage.total
    assert damage >= threshold
    assert f"{damage} damage, and {threshold} or more {said}" in page.text_content(".verdict")
    assert page.locator("#working .die").count() == 0

    page.locator(".link", has_text=hit.text).click()
    (roll, *_) = before(story, hit, Rolled, who=hit.who, purpose="damage")
    assert dice_of(numbers(page)["Damage"]) == list(roll.faces)


def test_a_versus_hit_gives_the_cards_the_win_its_level_and_this_fighters_choice(view):
    story, hit = a_hit("versus")
    page = view(story, hit)

    def cards(selector):
        return page.locator(selector).evaluate_all("all => all.map(each => each.ariaLabel)")

    def spelt(names):
        return [f"{rank.replace('T', '10')} of {SUITS[suit]}" for rank, suit in names]

    shared = before(story, hit, "versus.shared", round=hit.round)[::-1]
    assert cards(".common .card") == spelt(card for each in shared for card in each.cards)
    for place, who in enumerate((hit.who, hit.target)):
        dealt = before(story, hit, affray.Drawn, who=who, round=hit.round)
        own = spelt(card for each in dealt for card in each.cards)
        assert sorted(cards(f".held >> nth={place} >> .card")) == sorted(own)
    wager = before(story, hit, "versus.wagered", who=hit.who)[0].wager
    assert numbers(page)["The Win, which sets how hard"][0] == wager
    assert f"{hit.level} damage" in page.text_content(".verdict")
    assert {each.partition(":")[0] for each in links(page, "The choice")} == {story[hit.who].name}


def test_a_critical_hit_shows_its_damage_die_and_not_the_d20(view):
    def is_critical(event):
        return event.type == "d3.damaged" and any(
            term.label == "critical hit" for term in event.damage.terms
        )

    story, damaged = first("d3+crits(lowest=17)", is_critical)
    page = view(story, damaged)
    (roll, *_) = before(story, damaged, Rolled, purpose="damage")
    assert page.locator("#working .die").all_text_contents() == list(map(str, roll.faces))
    assert page.locator(".term summary code").all_text_contents() == ["crits"]


def test_the_second_target_of_a_cleave_shows_the_one_attack_roll(view):
    combatants = [
        {"name": "Ansa", "side": "red", "at": [2, 2]} | ARMED,
        {"name": "Brand", "side": "blue", "at": [3, 2]},
        {"name": "Cole", "side": "blue", "at": [2, 1]},
    ]
    encounter = {"combatants": combatants, "max_rounds": 1}
    story, cleaves = first(
        "melee-phase+cleave", lambda each: each.text == "Ansa cleaves.", encounter
    )
    blows = [
        each
        for each in story.events[cleaves.seq :]
        if each.type in ("melee-phase.hit", "melee-phase.missed") and each.who == "ansa"
    ]
    page = view(story, blows[1])
    (roll,) = before(story, blows[1], Rolled, who="ansa", purpose="attack")
    assert dice_of(next(iter(numbers(page).values()))) == list(roll.faces)
    page.locator(".roll").first.click()
    assert links(page, "Led to") == [each.text for each in blows[:2]]


def test_a_link_leads_to_a_roll_its_command_and_back(view):
    story, attack = a_hit("d3")
    (roll, *_) = before(story, attack, Rolled, purpose="attack")
    page = view(story, attack)
    choice = links(page, "The choice")[0]
    assert choice in [each.text for each in before(story, attack, Declared, who=attack.who)]

    page.locator(".roll").first.click()
    assert links(page, "Led to") == [attack.text]
    command = f"affray whatif LOG --at {roll.seq} --set {roll.total}"
    assert page.text_content(".command code") == command
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == command

    page.click("#return")
    assert (page.text_content("#now"), page.is_checked("#detailed")) == (attack.text, False)
    page.locator(".link", has_text=choice).click()
    assert attack.text in links(page, "Led to")
    page.keyboard.press("b")
    assert (page.text_content("#now"), page.is_visible("#return")) == (attack.text, False)


def test_a_rule_set_that_explains_nothing_still_has_its_dice_beside_their_term(view):
    story, fell = first(SKIRMISH, lambda each: isinstance(each, Fell), duel())
    hurt = story.events[story.events.index(fell) - 1]
    (roll, *_) = before(story, hurt, Rolled, purpose="damage")
    (number,) = numbers(view(story, hurt)).values()
    assert number == (roll.total, [[f"+{roll.total}", "weapon", [roll.total]]])


def test_a_log_of_the_first_release_says_that_its_dice_are_not_tied(view):
    story = affray.replay(FIXTURES / "logs" / "format-1-d3.jsonl", round=2)
    attack = next(each for each in story.events if each.type == "d3.attacked")
    page = view(story, attack)
    assert "Dice were not tied to lines" in page.text_content("#working")
    assert f"natural {attack.natural}, needed {attack.needed}" in page.text_content("#working")
    assert page.locator("#working :is(.die, .verdict)").count() == 0


def test_a_roll_that_was_given_as_a_total_shows_no_faces(data_in):
    story, hit = a_hit("melee-phase")
    (roll, *_) = before(story, hit, Rolled, purpose="attack")
    branch = affray.whatif(story, at=roll.seq, set=str(sum(roll.faces) % 11 + 2), fights=0).story
    (step,) = [
        each for each in data_in(viewer_page(branch, chances=False))["steps"] if "change" in each
    ]
    assert step["dice"] == roll.dice
    assert "faces" not in step


@pytest.mark.parametrize("rules", RULESETS)
def test_on_a_phone_the_field_the_verdict_and_the_buttons_share_one_screen(view, rules):
    story, hit = a_hit(rules)
    page = view(story)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#lines").get_by_text(hit.text, exact=True).first.click()
    boxes = page.evaluate(
        """["#field", ".verdict", ".why", "#lines", "#forward"]
            .map((each) => document.querySelector(each).getBoundingClientRect().toJSON())"""
    )
    field, verdict, why, lines, button = boxes
    assert page.evaluate("scrollY") == 0
    assert 0 <= field["top"] < field["bottom"] <= why["top"] < field["bottom"] + 20
    assert verdict["bottom"] <= why["bottom"] <= lines["top"] < lines["bottom"] <= button["top"]
    assert button["bottom"] <= 640
    assert page.locator(".untied").count() == 0
