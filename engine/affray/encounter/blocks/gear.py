"""Reading a list of gear, such as `chain mail and shield, long sword +1`."""

import re
from collections.abc import Mapping

from msgspec import Struct

from affray.encounter.blocks.figures import Remarks, plain
from affray.encounter.catalogue import Catalogue, Item, Kind

_BETWEEN_ITEMS = re.compile(r"[,;/&]|\+(?! ?\d)|\b(?:and|with|plus)\b", re.IGNORECASE)
_MAGIC = re.compile(r"[+-] ?\d\b")
_NUMBER = re.compile(r"^(?:an?|\d+) ", re.IGNORECASE)
_COINS = re.compile(r"[\dd]+ ?[csegp]p", re.IGNORECASE)
_SHIELD = re.compile(r"(?:(?:small|medium|large|wooden|steel) )?shield|buckler", re.IGNORECASE)


class Kit(Struct):
    """What one combatant carries. The first weapon is the one in hand."""

    weapon: Item | None = None
    sidearms: list[Item] = []
    armor: Item | None = None
    shield: bool = False

    def add(self, item: Item, *, is_armor: bool, is_sidearm: bool = False) -> None:
        if is_armor:
            self.armor = self.armor if item.name == "none" else item
        elif item.name == "unarmed":
            return
        elif self.weapon or is_sidearm:
            self.sidearms.append(item)
        else:
            self.weapon = item


def read_kit(
    text: str, catalogues: Mapping[Kind, Catalogue], kit: Kit, remarks: Remarks
) -> list[str]:
    """Add each known item to `kit`, and return the rest."""
    unknown = []
    for listed in _BETWEEN_ITEMS.split(plain(text)):
        typed = listed.strip(" .")
        name = _NUMBER.sub("", _MAGIC.sub("", typed).strip())
        if not any(map(str.isalnum, name)) or _COINS.fullmatch(typed):
            continue
        if _SHIELD.fullmatch(name):
            kit.shield = True
        elif armor := catalogues["armor"].find(name):
            kit.add(armor, is_armor=True)
        elif weapon := catalogues["weapon"].find(name):
            kit.add(weapon, is_armor=False)
        else:
            unknown.append(typed)
            continue
        if _MAGIC.search(typed):
            remarks.left_out.append(f"the magic of {typed}")
    return unknown
