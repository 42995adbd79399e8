"""For play at the table: what the GM can set by hand, and what the map shows."""

from affray import Board, DescendingAC, Fight, GearName, Scene, foes_in_reach, hookimpl, refit_like
from affray_bx.combatant import Cover, Fighter
from affray_bx.events import Surprised
from affray_bx.registry import rules

_DOING = {"withdraw": "withdrawing", "retreat": "retreating", "charge": "charging"}


@rules.correction("shield", bool)
def correct_shield(fight: Fight[Fighter], fighter: Fighter, shield: bool) -> None:
    """Give a shield, or take it away."""
    fight.refit(fighter, shield=shield)


@rules.correction("ac", DescendingAC)
def correct_ac(fight: Fight[Fighter], fighter: Fighter, ac: int) -> None:
    """Set armour class from the front, with any shield and Dexterity. Lower is better."""
    fight.refit(fighter, ac=ac + fighter.uses_shield)


@rules.correction("armor", GearName)
def correct_armor(fight: Fight[Fighter], fighter: Fighter, armor: str) -> None:
    """Put on other armour, or `none`. A stat block's armour class no longer counts."""
    fields = ["ac"] if fighter.mounted else ["ac", "move"]
    refit_like(fight, fighter, fight.with_gear(fighter, armor=armor), fields)


@rules.correction("weapon", GearName)
def correct_weapon(fight: Fight[Fighter], fighter: Fighter, weapon: str) -> None:
    """Hand over a weapon, which replaces the whole routine. A bow replaces only a bow."""
    armed = fight.with_gear(fighter, weapon=weapon)
    if armed.bow and armed.bow.name == armed.profile.weapon:
        fight.refit(fighter, bow=armed.bow)
    else:
        refit_like(fight, fighter, armed, ["blows"])


@rules.correction("surprised", bool)
def correct_surprised(fight: Fight[Fighter], fighter: Fighter, surprised: bool) -> None:
    """Make it surprised until the round ends, or alert."""
    fight.emit(Surprised(fighter.id, surprised, minor=True))


@rules.correction("cover", Cover)
def correct_cover(fight: Fight[Fighter], fighter: Fighter, cover: Cover) -> None:
    """Set its cover against missiles: 0 to 4, or `full`."""
    fight.refit(fighter, cover=cover)


@rules.correction("broken", bool)
def correct_broken(fight: Fight[Fighter], fighter: Fighter, broken: bool) -> None:
    """Break its morale, or rally it."""
    fight.refit(fighter, broken=broken, running=False)


@hookimpl
def affray_draw_scene(board: Board[Fighter], scene: Scene) -> None:
    for fighter in board.combatants:
        scene.gauge(fighter, "hp", fighter.hp, fighter.max_hp)
    for fighter in board.standing:
        tags = {
            "surprised": fighter.surprised,
            "broken": fighter.broken,
            "mounted": fighter.mounted,
            "in cover": fighter.cover,
            "casting": fighter.is_casting and not fighter.disturbed,
            "no shield": fighter.profile.shield and not fighter.shield,
            _DOING.get(fighter.declared, ""): fighter.declared in _DOING,
        }
        for tag in filter(tags.get, tags):
            scene.tag(fighter, tag)
        for foe in foes_in_reach(board, fighter):
            scene.link(fighter, foe)
