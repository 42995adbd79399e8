"""What a round by hand costs at 10 and at 30 a side: python tests/benchmarks/table.py

Every choice and roll is an entry, and the players' story is read after each, as the prompt does.
"""

import time

import affray

TRIES = 3


def round_by_hand(rules, a_side):
    """The entries of the second round, when all are engaged, and their CPU time."""
    fighter = {"name": "Soldier", "count": a_side, "weapon": "long sword", "hp": 60}
    combatants = [fighter | {"side": side} for side in ("red", "blue")]
    fight = affray.play({"combatants": combatants}, rules, dice="ask", seed=1)
    fight.auto(dice=True)
    entries, start = 0, time.process_time()
    while fight.pending and fight.known.rounds == 2:
        fight.answer()
        entries += 1
    return entries, time.process_time() - start


if __name__ == "__main__":
    for rules in ("d3", "melee-phase", "versus", "bx"):
        (few, small), (many, large) = (
            min(round_by_hand(rules, a_side) for _ in range(TRIES)) for a_side in (10, 30)
        )
        print(
            f"{rules}: {few} entries in {small:.2f} s, and {many} in {large:.2f} s: "
            f"{many / few:.1f} times the entries, {large / small:.1f} times the cost"
        )
