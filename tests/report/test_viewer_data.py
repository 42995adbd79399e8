"""What goes into a viewer's file, and what stays out. These need no browser."""

from bisect import bisect_right

import msgspec
import pytest

import affray
from affray import AffrayWarning, Drawn
from affray.report.palette import series_by_side
from affray.viewer import frames, odds, viewer_page
from support import SKIRMISH, SKIRMISH_FILE, duel

SEED = 918_273_645
WHISPERS = """
    @rules.phase_per_combatant()
    def whisper(fight, who):
        for _ in range({times} if who.id == "brand" else 0):
            word = fight.draw(who, ["{word}"], 1, "password", secret=True)
            fight.emit(Noted(who.id, text=f"Brand hears {{word}}.", audience=(who.id,)))
"""


def value_at(tracks, name, step):
    steps, values = tracks.get(name, ([], []))
    return values[place - 1] if (place := bisect_right(steps, step)) else None


def test_one_combatants_file_is_the_same_whatever_the_others_secrets(house_rule):
    def pages(word, times):
        rule = house_rule("whispers", WHISPERS.format(word=word, times=times))
        story = affray.run(duel(), f"{SKIRMISH}+{rule}", seed=SEED)
        return viewer_page(story, chances=False), affray.to_html(
            affray.replay(story, viewer="Ansa")
        )

    whole, known = pages("Swordfish", 1)
    assert all(secret in whole for secret in ("Swordfish", "whispers.whisper", str(SEED)))
    assert not any(secret in known for secret in ("Swordfish", "whispers.whisper", str(SEED)))
    assert '"seq"' in whole
    assert '"seq"' not in known
    assert "affray whatif" not in known
    # More secret events leave wider gaps in `seq`, and the bytes show nothing of them.
    assert pages("Marlin", 3)[1] == known


def test_cards_that_were_never_shown_are_not_in_a_rivals_file():
    encounter = duel({"skill": "master"}, {"skill": "master"}, distance=5, max_rounds=1)
    for seed in range(200):
        story = affray.run(encounter, "versus", seed=seed)
        known = affray.replay(story, viewer="Ansa")
        told = " ".join(each.text for each in known.events)
        held = [card for each in story.of(Drawn) if each.audience for card in each.cards]
        if unseen := [card for card in held if card not in told]:
            break
    whole, file = viewer_page(story, chances=False), affray.to_html(known)
    assert unseen
    for card in unseen:
        assert f'"{card}"' in whole
        assert f'"{card}"' not in file
    assert "from what Ansa knew" in file


@pytest.mark.parametrize("tokens", [10**6, 40], ids=["every change", "a battle"])
def test_the_changes_add_up_to_each_board(monkeypatch, tokens):
    monkeypatch.setattr(frames, "_MOST_TOKENS_DRAWN", tokens)
    story = affray.run(duel({"count": 4}, {"count": 4}), SKIRMISH, seed=2)
    shot = msgspec.json.decode(msgspec.json.encode(frames.film_of(story)))
    assert (shot["stride"] > 1) == (tokens == 40)
    last_of_a_round = {each.round: each.seq for each in story.events}.values()
    for event, board in story.moments():
        step = event.seq - 9  # The first step is the fight's beginning and eight arrivals.
        for tracks, each in zip(shot["combatants"], board.combatants, strict=False):
            if step >= 0:
                assert value_at(tracks, "at", step) == list(each.at)
                assert value_at(tracks, "out", step) == (None if each.standing else "fallen")
            if step >= 0 and (shot["stride"] == 1 or event.seq in last_of_a_round):
                assert value_at(tracks, "tags", step) == [f"health {each.health}"]
    assert all(len(tracks["at"][0]) == 1 for tracks in shot["combatants"])


def test_the_chances_are_those_of_the_odds_command(data_in):
    story = affray.run(duel(), SKIRMISH, seed=5)
    chances = data_in(affray.to_html(story))["chances"]
    assert [point["round"] for point in chances["points"]] == list(range(story.rounds + 1))
    assert f"{chances['fights']} fights" in chances["method"]
    for point in chances["points"]:
        odds = affray.odds(story, round=point["round"], fights=chances["fights"], seed=0)
        assert point["wins"] == list(odds.wins.values())


def test_the_turning_point_is_the_round_that_changed_everything(house_rule, data_in):
    bolt = """
        @rules.phase()
        def bolt(fight):
            if fight.round == 3:
                fight.emit(Fell("ansa" if fight.roll(GM, "1d2", "bolt") == 1 else "brand"))
    """
    story = affray.run(duel(), f"{SKIRMISH}(needed=7)+{house_rule('bolt', bolt)}", seed=1)
    chances = data_in(affray.to_html(story))["chances"]
    assert chances["turn"] == 3
    assert chances["verdict"].startswith(
        f"The turning point was round 3: the chances of {story.winner} rose"
    )


def test_a_foregone_conclusion_has_no_turning_point(data_in):
    story = affray.run(duel({"count": 8}, {"skirmish": {"health": 1}}), SKIRMISH, seed=1)
    chances = data_in(affray.to_html(story))["chances"]
    assert (chances["turn"], chances["verdict"]) == (None, "There was no clear turning point.")


def test_a_bigger_fight_gets_fewer_fights_then_fewer_points_then_none(monkeypatch):
    story = affray.run(duel(max_rounds=12), f"{SKIRMISH}(needed=7)", seed=1)
    # Playing on once from each of rounds 0 to 12 takes 2 x (12 + 11 + ... + 3 + 3 + 3 + 3) = 168.
    found = []
    for work in (168 * 30, 168 * 12, 100):
        monkeypatch.setattr(odds, "_USUAL_WORK", work)
        monkeypatch.setattr(odds, "_MOST_WORK", work)
        chances = odds.outlook(story)
        found.append((chances.fights, [point.round for point in chances.points]))
    assert found == [(30, list(range(13))), (20, [0, 2, 4, 6, 8, 10, 12]), (0, [])]
    assert "left out" in chances.method


def test_without_its_rules_a_log_is_still_told_and_explained(tmp_path, data_in):
    story = affray.run(duel(), SKIRMISH, seed=5, log=tmp_path / "fight.jsonl")
    with pytest.warns(AffrayWarning, match="skirmish"):
        html = affray.to_html(affray.replay(tmp_path / "fight.jsonl"))
    fight = data_in(html)
    assert "The chances are left out: skirmish cannot be loaded." in html
    assert fight["steps"] == data_in(viewer_page(story, chances=False))["steps"]
    assert fight["rules"]["skirmish.weapon"] == {"plugin": "skirmish", "name": "weapon"}
    assert str(tmp_path) not in html


def test_the_command_writes_a_page_up_to_a_round(cli, tmp_path, data_in):
    story = affray.run(duel(), SKIRMISH, seed=5, log="fight.jsonl")
    options = ["--plugin", SKIRMISH_FILE, "--round", 1, "--html", "fight.html"]
    assert cli("replay", "fight.jsonl", *options).status == 0
    html = (tmp_path / "fight.html").read_text(encoding="utf-8")
    fight = data_in(html)
    told = [step["text"] for step in fight["steps"][1:]]
    assert told == [each.text for each in story.events if each.round == 1]
    assert [point["round"] for point in fight["chances"]["points"]] == [0, 1]
    assert "default-src 'none'" in html
    assert str(SKIRMISH_FILE.parent) not in html


def test_a_side_named_for_a_colour_is_drawn_in_it():
    blue, red, green = 0, 1, 2
    assert series_by_side(["party", "orcs"]) == {"party": blue, "orcs": red}
    assert series_by_side(["Red", "wolves", "blue"]) == {"Red": red, "wolves": green, "blue": blue}


def test_with_no_winner_the_turning_point_is_the_greatest_swing(house_rule, data_in):
    flood = """
        @rules.phase()
        def flood(fight):
            if fight.round == 2:
                for key in ("ansa", "brand")[fight.roll(GM, "1d10", "flood") > 1 :]:
                    fight.emit(Fell(key))
    """
    spec = f"{SKIRMISH}(needed=7)+{house_rule('flood', flood)}"
    stories = (affray.run(duel(), spec, seed=seed) for seed in range(200))
    drawn = next(story for story in stories if story.outcome == "draw")
    verdict = data_in(affray.to_html(drawn))["chances"]["verdict"]
    assert verdict.startswith("The turning point was round 2: the chances of red fell")
