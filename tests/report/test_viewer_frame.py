"""The viewer in a sandboxed frame, and the messages between it and the page that holds it."""

from functools import cache
from html import escape

import pytest

import affray
from affray import Rolled
from affray.viewer import viewer_page
from support import duel

PARENT = """<!doctype html><link rel="icon" href="data:,">
<script>heard = []; addEventListener("message", ({{data}}) => heard.push(data))</script>
<iframe sandbox="allow-scripts" width="1200" height="680" srcdoc="{page}"></iframe>"""


@cache
def fought(rules):
    ground = {"map": "\n".join(["......"] * 4)}
    encounter = duel({"at": [1, 1]}, {"at": [2, 1]}, field=ground, max_rounds=2)
    return affray.run(encounter, rules, seed=1)


class Framed:
    def __init__(self, visit, story):
        html = viewer_page(story, chances=False, masthead=False)
        self.parent = visit(PARENT.format(page=escape(html)))
        self.page = self.parent.frames[1]
        self.last_step = self.hear("ready")["lastStep"]

    def hear(self, kind):
        """The latest message of a kind, once there is one. All before it are forgotten."""
        return self.parent.wait_for_function(
            """(kind) => {
                const found = heard.findLast(({type}) => type === kind);
                if (found) heard = [];
                return found;
            }""",
            arg=kind,
        ).json_value()

    def say(self, **message):
        self.parent.evaluate("(message) => frames[0].postMessage(message, '*')", message)


@pytest.mark.parametrize("rules", ["d3", "melee-phase"], ids=["squares", "hexes"])
def test_the_parent_offers_cells_and_combatants_and_hears_of_clicks(visit, rules):
    framed = Framed(visit, fought(rules))
    page = framed.page
    for cell in ([4, 3], [0, 2]):
        framed.say(type="highlight", cells=[cell], combatants=["brand"])
        page.locator(".token[data-offered]").wait_for()
        page.click(".offered-cells")
        assert framed.hear("cell") == {"type": "cell", "cell": cell}
        framed.say(type="highlight")
        page.locator(".token[data-offered]").wait_for(state="detached")
        assert page.get_attribute(".offered-cells", "d") == ""

    framed.say(type="highlight", combatants=["brand"])
    page.locator(".token[data-offered]").wait_for()
    assert page.locator(".token[data-offered] title").all_text_contents() == ["Brand"]
    page.click(".token[data-offered] text")
    assert framed.hear("combatant") == {"type": "combatant", "id": "brand", "cell": [2, 1]}
    page.click(".sheet:not([data-offered])")
    assert framed.hear("combatant")["id"] == "ansa"


def test_the_parent_moves_the_place_and_is_asked_for_changes(visit):
    story = fought("d3")
    framed = Framed(visit, story)
    page = framed.page
    assert page.locator("h1").count() == 0
    for nonsense in ({"type": "go", "step": "x"}, {"type": "constructor"}, {}):
        framed.say(**nonsense)
    framed.say(type="go", step="end")
    assert framed.hear("place") == {
        "type": "place",
        "step": framed.last_step,
        "round": story.rounds,
    }
    assert page.text_content("#now") == story.events[-1].text

    roll = next(each for each in story.of(Rolled) if each.purpose == "attack")
    framed.say(type="go", step=framed.last_step - (story.events[-1].seq - roll.seq))
    page.get_by_text("Change this").click()
    change = {"type": "change", "seq": roll.seq, "value": str(roll.total), "text": roll.text}
    assert framed.hear("change") == change
    page.get_by_text("Take over").click()
    assert framed.hear("takeOver") == {"type": "takeOver", "round": roll.round}
    assert page.get_by_text("Copy").count() == 0

    framed.say(type="allow", takeOver=False)
    page.get_by_text("Take over").wait_for(state="hidden")
    assert page.get_by_text("Change this").is_visible()


def test_the_parent_carries_the_readers_arrangement_to_the_next_page(visit):
    framed = Framed(visit, fought("d3"))
    page = framed.page
    page.check("#detailed")
    assert framed.hear("arranged") == {"type": "arranged", "detailed": True}
    framed.say(type="arrange", playing=True, detailed=False, closeUp=True)
    framed.say(type="highlight", asked="brand")
    framed.say(type="go", step=0)  # It is there already, so `place` would not do as an answer.
    framed.hear("shown")
    assert (page.is_checked("#detailed"), page.is_checked("#close-up")) == (False, True)
    assert page.locator(".playing .token[data-asked] title").all_text_contents() == ["Brand"]
