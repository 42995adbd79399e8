"""What the Melee Phase forbids, judged from the events and boards of generated fights.

The geometry here is worked out afresh from the centres of the hexes, and shares no code with the
rules. Each check yields once for every occasion that it judges: whether the rule was kept.
"""

import math
from functools import cache
from itertools import combinations

import pytest

import affray
from affray.testing import generate_encounter

TACTICS = ("standard", "aggressive", "random", "random", "defensive")
ANGLES = {
    "east": 0, "southeast": 60, "southwest": 120, "west": 180, "northwest": 240, "northeast": 300,
}  # fmt: skip
ATTACKS = ("hit", "missed")


def centre(cell):
    return complex(cell[0] + cell[1] % 2 / 2, cell[1] * math.sqrt(3) / 2)


def distance(one, other):
    rows, across = abs(one[1] - other[1]), abs(centre(one).real - centre(other).real)
    return round(rows + max(0, across - rows / 2))


@cache
def hexes_on_the_way(one, other):
    """At each step of the line, the hex that it is in, or the two whose side it is on."""
    steps, found = distance(one, other), []
    for step in range(1, steps):
        point = centre(one) + (centre(other) - centre(one)) * step / steps
        column, row = round(point.real), round(point.imag / math.sqrt(3) * 2)
        near = [(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        least = min(abs(centre(cell) - point) for cell in near)
        found.append([cell for cell in near if abs(centre(cell) - point) < least + 1e-9])
    return found


def unblocked(board, one, other):
    for cells in hexes_on_the_way(one, other):
        open_cells = [cell for cell in cells if board.field.is_open(cell)]
        if len(open_cells) < 2 and all(board.occupants(cell) for cell in open_cells):
            return False
    return True


def in_close_quarters(board, who):
    return any(each.side != who.side for each in board.occupants(who.at))


def could_control(board, who, foe):
    """Whether the foe is in its Zone of Control, or would be if it turned."""
    if who.at == foe.at:
        return True
    in_reach = distance(who.at, foe.at) <= max(1, who.reach)
    return in_reach and not in_close_quarters(board, who) and unblocked(board, who.at, foe.at)


def controls(board, who, foe):
    line, angle = centre(foe.at) - centre(who.at), math.radians(ANGLES[who.facing])
    in_front = line.real * math.cos(angle) + line.imag * math.sin(angle) > -1e-9
    return in_front and could_control(board, who, foe)


def kind(event):
    return event.type.partition(".")[2]


def groups_are_the_smallest_closed_clusters(story):
    for event, board in story.moments():
        if kind(event) == "melee_round_began":
            cluster = {who.id: {who.id} for who in board.standing}
            for one, other in combinations(board.standing, 2):
                if one.side != other.side and (
                    could_control(board, one, other) or could_control(board, other, one)
                ):
                    merged = cluster[one.id] | cluster[other.id]
                    cluster |= dict.fromkeys(merged, merged)
        elif kind(event) == "group_picked":
            yield set(event.members) == cluster[event.members[0]]


def no_group_affects_another(story):
    """The text's one exception is the attack that a Maneuver draws from an outsider."""
    group, drawn = None, None
    for event, _ in story.moments():
        if kind(event) == "group_picked":
            group = set(event.members)
        elif kind(event) == "melee_round_ended":
            group = None
        elif kind(event) == "loosed":
            # Missiles are our addition to the text, and only one who is alone may shoot.
            yield group == {event.who}
            group = None
        elif group is None:
            continue
        elif kind(event) == "attack_drawn" and event.using == "uncommitted":
            drawn = event.who
        elif kind(event) == "rolls_ended":
            drawn = None
        elif kind(event) in (*ATTACKS, "strayed", "grappled"):
            yield event.target in group and (event.who in group or event.who == drawn)
        elif kind(event) in ("committed", "moved", "dazed", "wounded", "downed", "held"):
            yield event.who in group


def nothing_reaches_out_of_close_quarters(story):
    for event, board in story.moments():
        if kind(event) in (*ATTACKS, "grappled") and in_close_quarters(board, board[event.who]):
            yield board[event.target].at == board[event.who].at


def close_quarters_leave_only_vigor_against_outsiders(story):
    for event, board in story.moments():
        if kind(event) in ATTACKS:
            target = board[event.target]
            if in_close_quarters(board, target) and target.at != board[event.who].at:
                yield event.defense.total == target.vigor


def only_a_maneuver_enters_close_quarters_and_no_third_does(story):
    for event, board in story.moments():
        if kind(event) == "moved" and len(here := board.occupants(event.to)) > 1:
            is_pair = len(here) == 2 and here[0].side != here[1].side
            yield is_pair and event.rule == "melee-phase.maneuver"


def nobody_grapples_outside_close_quarters(story):
    for event, board in story.moments():
        if kind(event) == "grappled":
            target = board[event.target]
            yield in_close_quarters(board, target) and distance(board[event.who].at, target.at) < 2


def no_declared_attack_is_too_short_or_blocked(story):
    declared = {}
    for event, board in story.moments():
        if kind(event) == "melee_round_began":
            declared = {}
        elif kind(event) == "committed":
            declared[event.who] = event.attacks
        elif kind(event) == "step_began":
            in_step = True
        elif kind(event) in ("turn_began", "rolls_ended"):
            in_step = False
        elif kind(event) in ATTACKS and in_step:
            who, target = board[event.who], board[event.target]
            allowed = who.reach + (who.id in declared.get(target.id, ()))
            yield distance(who.at, target.at) <= allowed and unblocked(board, who.at, target.at)


def nobody_walks_out_of_a_controlled_hex_unchallenged(story):
    """Each able foe that controls the starting hex is offered one attack, and nobody else is."""
    for event, board in story.moments():
        if kind(event) == "declared" and event.question == "movement":
            who, offered = board[event.who], []
            owed = [
                foe.id
                for foe in board.foes(who)
                if controls(board, foe, who)
                and not (foe.dazed or (foe.profile.surprised and board.round == 1))
            ]
        elif kind(event) == "declared" and event.question == "free_attack":
            offered.append(event.who)
        elif kind(event) == "walked" and (owed or offered):
            # A blow that went astray may have Dazed a foe before its turn to attack.
            still_able = {each for each in owed if board[each].standing and not board[each].dazed}
            yield still_able <= set(offered) <= set(owed) and len(offered) == len(set(offered))


def the_dazed_neither_move_nor_act(story):
    for event, board in story.moments():
        if kind(event) in (*ATTACKS, "committed", "walked", "maneuvered", "grappled"):
            yield board[event.who].standing and not board[event.who].dazed


def only_the_active_side_walks_and_never_in_melee(story):
    for event, board in story.moments():
        if kind(event) == "turn_began":
            active, in_melee = event.active, False
        elif kind(event) == "melee_round_began":
            in_melee = True
        elif kind(event) == "walked":
            yield board[event.who].side == active and not in_melee


def nobody_spends_more_actions_than_it_has(story):
    for event, board in story.moments():
        if kind(event) == "turn_began":
            left = {who.id: who.actions for who in board.standing}
        elif kind(event) == "committed" or getattr(event, "using", "") == "uncommitted":
            left[event.who] -= 1
            yield left[event.who] >= 0


def nothing_in_a_group_comes_out_of_order(story):
    """Declarations, Optimal Reach, Suboptimal Reach, Maneuvers: each the Active Side's first."""
    stages = {"committed": 0, "optimal": 1, "suboptimal": 2, "maneuvered": 3, "grappled": 3}
    for event, board in story.moments():
        if kind(event) == "turn_began":
            passive, step = event.passive, None
        elif kind(event) == "group_picked":
            latest = (0, False)
        elif kind(event) in ("step_began", "rolls_ended"):
            step = getattr(event, "reach", None)
        elif (stage := stages.get(step if kind(event) in ATTACKS else kind(event))) is not None:
            place = (stage, board[event.who].side == passive)
            yield place >= latest
            latest = place


def no_damage_takes_effect_before_a_step_is_rolled(story):
    rolling = False
    for event in story.events:
        if kind(event) in ("step_began", "rolls_ended"):
            rolling = kind(event) == "step_began"
        elif kind(event) in ("dazed", "wounded", "downed"):
            yield not rolling


def only_a_result_of_0_between_two_occupied_hexes_strays(story):
    for event, board in story.moments():
        if kind(event) in ATTACKS:
            attack = event
        elif kind(event) == "strayed":
            way = hexes_on_the_way(board[attack.who].at, board[attack.target].at)
            sides = [cells for cells in way if len(cells) == 2 and all(map(board.occupants, cells))]
            yield attack.result == 0 and any(board[event.target].at in cells for cells in sides)


@cache
def stories():
    fights = [generate_encounter(seed, TACTICS) | {"max_rounds": 12} for seed in range(80)]
    # Ranks of spears, for the blows that pass between two others.
    rank = {"count": 6, "weapon": "spear", "tactic": "aggressive"}
    ranks = [rank | {"name": side, "side": side} for side in ("red", "blue")]
    fights += [{"combatants": ranks, "field": {"map": ["." * 10] * 3}, "max_rounds": 12}] * 12
    return [
        affray.run(fight, "melee-phase+cleave" if seed % 4 == 0 else "melee-phase", seed=seed)
        for seed, fight in enumerate(fights)
    ]


@pytest.mark.parametrize(
    "check",
    [
        groups_are_the_smallest_closed_clusters,
        no_group_affects_another,
        nothing_reaches_out_of_close_quarters,
        close_quarters_leave_only_vigor_against_outsiders,
        only_a_maneuver_enters_close_quarters_and_no_third_does,
        nobody_grapples_outside_close_quarters,
        no_declared_attack_is_too_short_or_blocked,
        nobody_walks_out_of_a_controlled_hex_unchallenged,
        the_dazed_neither_move_nor_act,
        only_the_active_side_walks_and_never_in_melee,
        nobody_spends_more_actions_than_it_has,
        nothing_in_a_group_comes_out_of_order,
        no_damage_takes_effect_before_a_step_is_rolled,
        only_a_result_of_0_between_two_occupied_hexes_strays,
    ],
)
def test_the_prohibition_is_kept(check):
    judged = {story.seed: list(check(story)) for story in stories()}
    assert [seed for seed, kept in judged.items() if not all(kept)] == []
    assert any(judged.values()), "no fight put it to the test"
