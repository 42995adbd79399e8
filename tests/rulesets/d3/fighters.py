"""Fighters, maps and scripted rounds that the tests of d3 share."""

from affray.testing import scripted
from affray_d3 import Attacked

TIED = {"red": {"initiative": 3}, "blue": {"initiative": 3}}
RED_FIRST = {"red": {"initiative": 6}, "blue": {"initiative": 1}}
DOOR = {"restricted": True, "map": ["....#.....", "..........", "....#....."]}
ROOM = {"restricted": True, "map": ["....."] * 3}
PASSAGE = {"restricted": True, "map": ["########", "........", "########"]}
LONG_PASSAGE = {"restricted": True, "map": ["#########", ".........", "#########"]}


def fighter(name, side, tactic="aggressive", d3=(), **keys):
    return {"name": name, "side": side, "tactic": tactic, "d3": {"hp": 500, **dict(d3)}, **keys}


def dummy(**keys):
    return fighter("Brand", "blue", "defensive", **keys)


def play(*combatants, rounds=({},), rules="d3", **keys):
    return scripted(rules, *rounds, encounter={"combatants": list(combatants), **keys})


def play_red_first(*combatants, rounds=(RED_FIRST,), **keys):
    return play(*combatants, rounds=rounds, **keys)


def events(story, kind, who):
    return [event for event in story.events if isinstance(event, kind) and event.who == who]


def attacks(story, who="ansa"):
    return events(story, Attacked, who)
