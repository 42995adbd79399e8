"""How fighters with no player behave. Importing this registers every tactic.

Where a menu has no answer here, `standard` and `aggressive` take its first attack, and `defensive`
the first action that is not one.
"""

from affray_versus.tactics import (  # noqa: F401
    cautious,
    movement,
    rerolls,
    simple,
    standard,
    targets,
)
