"""The `play` command, with its entries piped in."""

import io
import json
import shlex

import pytest

import affray
from support import duel


@pytest.fixture
def play(cli, write, monkeypatch):
    ivo = {"name": "Ivo", "weapon": "long sword", "hp": 20}
    encounter = duel(ivo, {"name": "Orc", "count": 2, "weapon": "club", "hp": 20})
    encounter["combatants"].append({"name": "Aldra", "side": "red", "weapon": "mace", "hp": 20})
    write("fight.json", json.dumps(encounter))

    def play(*entries, flags=("fight.json", "--log", "log", "--seed", 98765)):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in entries)))
        ran = cli("play", *flags)
        assert ran.status == 0, ran.err
        return ran

    return play


def test_a_signed_number_is_relative(play):
    told = play("set Ivo hp 12", "set Ivo hp +3", "undo", "set Ivo hp -3", "set Ivo ac =-2").out
    assert [line.split(": ")[1] for line in told.splitlines() if line.startswith("  The GM")] == [
        "hp is now 12.",
        "hp +3, and is now 15.",
        "hp -3, and is now 9.",
        "ac is now -2.",
    ]


def test_healing_the_fallen_says_how_to_stand_them_up(play):
    told = play("set Ivo hp -30", "set Ivo hp +3").out
    assert told.count("To stand them up: set Ivo standing yes") == 1
    play("set Ivo standing yes", flags=["log"])
    assert (affray.replay("log")["Ivo"].standing, affray.replay("log")["Ivo"].hp) == (True, 3)


@pytest.mark.parametrize("more", [[], ["--json"]])
def test_only_the_gm_is_shown_the_seed(play, more):
    assert "98765" in play().out
    ran = play("status", "map", flags=["log", "--control", "red", *more])
    assert "98765" not in ran.out + ran.err


def test_a_refusal_reads_well(play):
    told = play("set Aldra at 999,999", "set Aldra at 999,998").out
    assert "\n  at: 999 is too high; the limit is 500\n" in told
    assert "998 is too high" in told
    assert "\\n" not in told


def test_the_command_to_go_on_works_for_a_log_named_like_a_flag(play):
    told = play("note First.", flags=["fight.json", "--log=-x.jsonl"]).out
    _, _, *flags = shlex.split(told.rpartition("To go on: ")[2])
    assert "The GM notes: First." in play(flags=flags).out


def test_a_parry_is_for_someone(play):
    play("parry Aldra", "parry", "Aldra", "auto")
    declared = [each.text for each in affray.replay("log").events if "has declared" in each.text]
    assert "Ivo has declared: parry for Aldra." in declared
    assert not [text for text in declared if "parry at" in text]


def test_menus_status_orders_and_advice_are_shown(play):
    told = play("set Orc 2 hp 3", "Aldra: attack orc 2", "status", "advise", "help").out
    assert " 1 Orc 1 (hp 20/20)    2 Orc 2 (hp 3/20)" in told
    assert [line.split()[:2] for line in told.splitlines() if "attack Orc 2" in line][-1] == [
        "Aldra",
        "red",
    ]
    assert "Chances that red wins, from 200 fights for each option" in told
    assert "95% interval" in told
    assert "the tactics play everyone" in told


def test_the_gm_adds_by_name_block_or_keys(play, write):
    write("my beasts.csv", "name,hd\nGrue,2\n")
    told = play(
        "add 2 gnolls for blue at 5,5",
        "add Ogre: AC 5, HD 4+1, #AT 1, D 1d10 for blue",
        'add name=Bo weapon="long sword" d3.hp=9 for red',
        "add grue for red from my beasts.csv",
        "add a wolf",
        'add name="Bo for red',
    ).out
    story = affray.replay("log")
    assert [each.name for each in story.board.combatants[4:]] == [
        "Gnoll",
        "Gnoll 2",
        "Ogre",
        "Bo",
        "Grue",
    ]
    assert (story["gnoll"].at, story["Bo"].hp) == ((5, 5), 9)
    assert "write add WHAT for SIDE" in told
    assert "cannot read those keys" in told


def test_turn_order_needs_no_typed_cards(play):
    told = play(flags=["fight.json", "--log", "log", "--rules", "versus", "--dice", "ask"]).out
    assert "Draw" not in told
    assert "What do you do?" in told


def test_a_logged_fight_is_taken_over_in_a_log_of_its_own(play, cli):
    cli("run", "fight.json", "--seed", 1, "--log", "old")
    assert "add --log FILE" in cli("play", "old", "--round", 2).err
    assert "add --round N" in cli("play", "old", "--log", "new").err
    assert "is not a log" in cli("play", "fight.json", "--round", 2, "--log", "new").err
    assert "To go on: affray play new" in play(flags=["old", "--round", 2, "--log", "new"]).out
    assert (affray.replay("new").rounds, bool(affray.verify("new"))) == (2, True)
