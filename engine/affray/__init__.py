"""Affray: an event-sourced round engine for tabletop melee.

The names here and in `affray.testing` are the public API. Every other module is private.
"""

from affray.core.dice import Dice
from affray.core.errors import AffrayError, AffrayWarning, CannotStageError, InputError, PluginError
from affray.core.events import (
    Corrected,
    Declared,
    Drawn,
    Event,
    Fell,
    FightBegan,
    FightEnded,
    Fled,
    Joined,
    Moved,
    Noted,
    Rolled,
    Rose,
    RoundBegan,
)
from affray.core.field import Cell, Field, find_path, reachable, squares_apart, squares_around
from affray.core.fight import Fight
from affray.core.parties import GM, Combatant, Profile, Side
from affray.core.parts import Act, Action, Menu, Modifier, Option, Phase, Step, Table, Value
from affray.core.questions import Choice, Confirm
from affray.core.records import Record
from affray.core.scene import Scene, Tiling
from affray.core.state import Board, Slice, State
from affray.core.tactics import Situation, View
from affray.core.terms import Sum, Term, at_least, at_most, exactly, plus, times, without
from affray.encounter.catalogue import ARMORS, WEAPONS
from affray.encounter.model import Encounter
from affray.encounter.schema import also
from affray.history.running import run
from affray.history.story import Story, replay
from affray.history.verifying import Verdict, verify
from affray.rulebook.hooks import hookimpl
from affray.rulebook.rules import Proceed, Rules, Terms
from affray.rulebook.ruleset import RuleSet, Sheet
from affray.rulebook.staging import load_encounter

__all__ = [
    "ARMORS", "GM", "WEAPONS", "Act", "Action", "AffrayError", "AffrayWarning", "Board",
    "CannotStageError", "Cell", "Choice", "Combatant", "Confirm", "Corrected", "Declared", "Dice",
    "Drawn", "Encounter", "Event", "Fell", "Field", "Fight", "FightBegan", "FightEnded", "Fled",
    "InputError", "Joined", "Menu", "Modifier", "Moved", "Noted", "Option", "Phase", "PluginError",
    "Proceed", "Profile", "Record", "Rolled", "Rose", "RoundBegan", "RuleSet", "Rules", "Scene",
    "Sheet", "Side", "Situation", "Slice", "State", "Step", "Story", "Sum", "Table", "Term",
    "Terms", "Tiling", "Value", "Verdict", "View", "also", "at_least", "at_most", "exactly",
    "find_path", "hookimpl", "load_encounter", "plus", "reachable", "replay", "run",
    "squares_apart", "squares_around", "times", "verify", "without",
]  # fmt: skip
