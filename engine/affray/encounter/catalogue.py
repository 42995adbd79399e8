"""The weapons and armour that any encounter can name, each with its other names."""

from collections.abc import Mapping

from affray.core.names import fold

WEAPON_NAMES: Mapping[str, tuple[str, ...]] = {
    "unarmed": ("fist", "fists", "none", "bare hands", "-"),
    "small knife": ("sm knife", "penknife", "pocket knife"),
    "knife": ("med knife", "medium knife"),
    "dagger": ("lg knife", "large knife", "bowie knife", "dirk"),
    "short sword": ("sword, short", "gladius"),
    "club": ("sm club", "small club", "cudgel"),
    "hand axe": ("hand ax", "axe, hand", "hatchet", "tomahawk"),
    "hammer": ("war hammer",),
    "quarterstaff": ("staff",),
    "scimitar": ("sabre", "saber", "cutlass"),
    "long sword": ("sword", "sword, long", "broadsword", "arming sword"),
    "spear": (),
    "battle axe": ("battle ax", "axe, battle", "axe"),
    "mace": ("lg club", "large club"),
    "flail": (),
    "morning star": (),
    "halberd": ("halbard", "poleaxe", "pole arm"),
    "two-handed sword": ("greatsword", "2h sword", "2-handed sword", "sword, two-handed"),
    "pike": (),
    "longbow": ("bow",),
    "bottle": ("sm blunt obj", "small blunt object", "tankard"),
    "stool": ("med blunt obj", "medium blunt object", "chair"),
    "bench": ("large blunt obj", "lg blunt obj", "large blunt object", "plank"),
}
ARMOR_NAMES: Mapping[str, tuple[str, ...]] = {
    "none": ("unarmored", "unarmoured", "no armor", "no armour", "no", "-"),
    "leather": ("leather armor", "leather armour"),
    "studded leather": ("studded", "studded leather armor", "studded leather armour"),
    "scale mail": ("scale", "scale armor", "scale armour"),
    "chain mail": ("chain", "mail", "maille"),
    "splint mail": ("splint", "splinted mail", "splint armor", "splint armour"),
    "plate mail": ("plate", "plate armor", "plate armour"),
}


def spellings_of(names: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    """Each standard name, by every folded spelling of it."""
    return {fold(each): name for name, others in names.items() for each in (name, *others)}


WEAPONS = tuple(WEAPON_NAMES)
"""Every weapon that a rule set must be able to make something of."""
ARMORS = tuple(ARMOR_NAMES)
"""Every armour that a rule set must be able to make something of."""
