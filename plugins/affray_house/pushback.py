"""One who hurts a foe, and is unhurt in the same step, pushes that foe back a hex."""

from affray import Fight, Moved, Rules, hookimpl
from affray_melee_phase import Aftermath, Character, conclude_attack, direction_to, neighbour


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    rules.requires(
        "melee-phase", because="it turns on who is hurt within one step of simultaneous blows"
    )

    @rules.after(conclude_attack)
    def push(fight: Fight[Character], attack: Aftermath) -> None:
        """Push the foe straight back, if that hex is free. The next Melee Round regroups."""
        who, foe = attack.actor, attack.target
        if not attack.target_hurt or attack.actor_hurt or not (who.standing and foe.standing):
            return
        away = who.facing if foe.at == who.at else direction_to(who.at, foe.at)
        behind = neighbour(foe.at, away)
        if fight.field.is_open(behind) and not fight.occupants(behind):
            fight.emit(Moved(foe.id, behind, text=f"{who.name} pushes {foe.name} back."))
