"""The yardstick: the blows of `d3-plain` as a bare loop, with no initiative, events or plugins.

Every speed figure is a multiple of this loop, so it must not be tuned.
"""

import random


def duel():
    roll = random.random
    hp, striker = [20, 20], 0
    while True:
        if int(roll() * 20) + 1 >= 11:
            hp[1 - striker] -= int(roll() * 8) + 1
            if hp[1 - striker] <= 0:
                return
        striker = 1 - striker
