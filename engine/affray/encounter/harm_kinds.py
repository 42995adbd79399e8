"""The kinds of harm that a weapon or a natural attack does, which no rule set need know."""

from affray.core.model.combatants import Profile
from affray.core.names import fold, singulars
from affray.encounter.catalogue import Catalogue, Item, is_missile

# An item that is not listed goes by the basic one that stands in for it.
_BY_KIND = {
    "edged": (
        "small knife", "knife", "dagger", "short sword", "hand axe", "scimitar", "long sword",
        "battle axe", "halberd", "two-handed sword", "claw", "talon", "rake", "pincer",
    ),
    "piercing": (
        "small knife", "knife", "dagger", "spear", "pike", "halberd", "longbow", "morning star",
        "pick", "rapier", "dart", "bite", "beak", "horn", "gore", "tusk", "sting", "fang", "spike",
    ),
    "blunt": (
        "unarmed", "club", "hammer", "quarterstaff", "mace", "flail", "morning star", "bottle",
        "stool", "bench", "maul", "sling", "fist", "slam", "hoof", "hooves", "kick", "tail", "butt",
        "hug", "trample",
    ),
}  # fmt: skip


def kinds_of(profile: Profile, weapon: str, catalogue: Catalogue) -> frozenset[str]:
    """`weapon` is as a rule set calls it, which may be by the item that stands in for it."""
    block = profile.block
    if any(each.kind == "natural" and each.name == weapon for each in block.strikes):
        return frozenset({"natural", *_shape(weapon, *singulars(weapon))})
    if weapon in ("spell", "touch"):
        return frozenset({"magic"})
    if (item := _carried(profile, weapon, catalogue)) is None:
        return frozenset()
    plus = dict(block.magic).get(item.name, 0)
    further = {
        "natural": item.basic == "unarmed",
        "missile": is_missile(item) or item.like == "javelin",
        "silver": "silver" in fold(item.name),
        "magic": plus != 0,
    }
    pluses = (f"+{each}" for each in range(1, plus + 1))
    return frozenset([*_shape(item.like, item.basic), *filter(further.get, further), *pluses])


def _carried(profile: Profile, weapon: str, catalogue: Catalogue) -> Item | None:
    named = catalogue.find(weapon)
    carried = list(filter(None, map(catalogue.find, (profile.weapon, *profile.sidearms))))
    alike = (each for each in carried if named and named.name in (each.name, each.like, each.basic))
    return named if named in carried else next(alike, named)


def _shape(*names: str) -> list[str]:
    """The kinds of the first of these names that is listed."""
    found = ([kind for kind, listed in _BY_KIND.items() if name in listed] for name in names)
    return next(filter(None, found), [])
