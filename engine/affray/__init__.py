"""Affray: an event-sourced round engine for tabletop melee.

The names here and in `affray.testing` are the public API. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from affray.core.diagnostics import enable_diagnostics
from affray.core.errors import AffrayError, AffrayWarning, CannotStageError, InputError, PluginError
from affray.core.fight import Fight
from affray.core.model.arrivals import Awaited
from affray.core.model.combatants import GM, Combatant, Profile, Side
from affray.core.model.conditions import Afflicted, Relieved
from affray.core.model.counters import Counted
from affray.core.model.dice import Dice
from affray.core.model.events import (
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
from affray.core.model.field import Cell, Field
from affray.core.model.health import Health, Landed
from affray.core.model.questions import Choice, Confirm
from affray.core.model.records import Record
from affray.core.model.refits import Refitted
from affray.core.model.scene import Scene, Tiling
from affray.core.model.stat_block import StatBlock, Strike
from affray.core.model.state import Board, Slice, State
from affray.core.model.terms import Sum, Term, at_least, at_most, exactly, plus, times, without
from affray.core.recording.why import Why
from affray.core.rules.parts import (
    TURN,
    Act,
    Action,
    Condition,
    Correction,
    Counter,
    Dial,
    Menu,
    Modifier,
    Option,
    Part,
    Phase,
    Stat,
    Step,
    Table,
    Trait,
    Value,
)
from affray.core.rules.view import Situation, View
from affray.encounter.catalogue import ARMORS, WEAPONS, Item
from affray.encounter.model import Encounter
from affray.encounter.schema import also
from affray.fights.run import run
from affray.kit.gear import DescendingAC, GearName, refit_like
from affray.kit.grid import Grid
from affray.kit.hexes import HEXES
from affray.kit.paths import find_path, reachable
from affray.kit.saves import Save, saving_by
from affray.kit.squares import SQUARES
from affray.kit.tactics import add_badly_hurt, add_cautious_tactic, sturdier_friends
from affray.log.story import Story, replay
from affray.rulebook.declaring.patches import Proceed
from affray.rulebook.plugins.hooks import hookimpl
from affray.rulebook.rules import Rules, Terms
from affray.rulebook.ruleset import RuleSet
from affray.rulebook.sheet import Sheet
from affray.rulebook.stage import load_encounter

if TYPE_CHECKING:
    from affray.fights.replay.verify import Verdict, verify
    from affray.fights.table.advice import Advice
    from affray.fights.table.live import LiveFight
    from affray.fights.table.pending import Offer, Pending
    from affray.fights.table.starting import play, resume
    from affray.fights.table.status import Status
    from affray.fights.table.takeover import take_over
    from affray.report.csv import to_csv
    from affray.report.markdown import to_markdown
    from affray.report.svg import to_svg
    from affray.rulebook.descriptions import Description, describe
    from affray.rulebook.outline import Inventory, Outline, inventory, outline
    from affray.study.bestiary import Creatures, bestiary
    from affray.study.comparison import Comparison, compare
    from affray.study.intervals import Interval
    from affray.study.odds import Odds, odds
    from affray.study.results import Result
    from affray.study.sensitivity import Sensitivity, sensitivity
    from affray.study.sheets import Sheets, sheet
    from affray.study.sweep import Sweep, sweep
    from affray.study.tuning import Tuning, tune
    from affray.study.whatif import Branch, whatif
    from affray.viewer.exports import to_html

# These are imported on first use, so that one fight does not wait for the studies to load.
_ON_DEMAND = {
    "affray.fights.table.live": "LiveFight",
    "affray.fights.table.starting": "play resume",
    "affray.fights.table.takeover": "take_over",
    "affray.fights.table.advice": "Advice",
    "affray.fights.table.pending": "Offer Pending",
    "affray.fights.table.status": "Status",
    "affray.fights.replay.verify": "Verdict verify",
    "affray.viewer.exports": "to_html",
    "affray.report.csv": "to_csv",
    "affray.report.markdown": "to_markdown",
    "affray.report.svg": "to_svg",
    "affray.rulebook.descriptions": "Description describe",
    "affray.rulebook.outline": "Inventory Outline inventory outline",
    "affray.study.bestiary": "Creatures bestiary",
    "affray.study.comparison": "Comparison compare",
    "affray.study.intervals": "Interval",
    "affray.study.odds": "Odds odds",
    "affray.study.results": "Result",
    "affray.study.sensitivity": "Sensitivity sensitivity",
    "affray.study.sheets": "Sheets sheet",
    "affray.study.sweep": "Sweep sweep",
    "affray.study.tuning": "Tuning tune",
    "affray.study.whatif": "Branch whatif",
}

__all__ = [
    "ARMORS",
    "GM",
    "HEXES",
    "SQUARES",
    "TURN",
    "WEAPONS",
    "Act",
    "Action",
    "Advice",
    "Afflicted",
    "AffrayError",
    "AffrayWarning",
    "Awaited",
    "Board",
    "Branch",
    "CannotStageError",
    "Cell",
    "Choice",
    "Combatant",
    "Comparison",
    "Condition",
    "Confirm",
    "Corrected",
    "Correction",
    "Counted",
    "Counter",
    "Creatures",
    "Declared",
    "DescendingAC",
    "Description",
    "Dial",
    "Dice",
    "Drawn",
    "Encounter",
    "Event",
    "Fell",
    "Field",
    "Fight",
    "FightBegan",
    "FightEnded",
    "Fled",
    "GearName",
    "Grid",
    "Health",
    "InputError",
    "Interval",
    "Inventory",
    "Item",
    "Joined",
    "Landed",
    "LiveFight",
    "Menu",
    "Modifier",
    "Moved",
    "Noted",
    "Odds",
    "Offer",
    "Option",
    "Outline",
    "Part",
    "Pending",
    "Phase",
    "PluginError",
    "Proceed",
    "Profile",
    "Record",
    "Refitted",
    "Relieved",
    "Result",
    "Rolled",
    "Rose",
    "RoundBegan",
    "RuleSet",
    "Rules",
    "Save",
    "Scene",
    "Sensitivity",
    "Sheet",
    "Sheets",
    "Side",
    "Situation",
    "Slice",
    "Stat",
    "StatBlock",
    "State",
    "Status",
    "Step",
    "Story",
    "Strike",
    "Sum",
    "Sweep",
    "Table",
    "Term",
    "Terms",
    "Tiling",
    "Trait",
    "Tuning",
    "Value",
    "Verdict",
    "View",
    "Why",
    "add_badly_hurt",
    "add_cautious_tactic",
    "also",
    "at_least",
    "at_most",
    "bestiary",
    "compare",
    "describe",
    "enable_diagnostics",
    "exactly",
    "find_path",
    "hookimpl",
    "inventory",
    "load_encounter",
    "odds",
    "outline",
    "play",
    "plus",
    "reachable",
    "refit_like",
    "replay",
    "resume",
    "run",
    "saving_by",
    "sensitivity",
    "sheet",
    "sturdier_friends",
    "sweep",
    "take_over",
    "times",
    "to_csv",
    "to_html",
    "to_markdown",
    "to_svg",
    "tune",
    "verify",
    "whatif",
    "without",
]  # fmt: skip


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Or else a type checker would accept any misspelt name.

    def __getattr__(name: str) -> object:
        for module, names in _ON_DEMAND.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'affray' has no attribute {name!r}")
