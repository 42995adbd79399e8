"""A side may break and run: once when it first loses someone, and again when half are gone."""

from affray import Event, Fight, Fled, Rules, Side, Slice, State, hookimpl


class Shaken(Slice):
    shocks: int = 0


class MoraleChecked(Event, tag="morale.checked"):
    who: str
    shocks: int
    result: str
    says = "Morale check for {who}: it {result}."

    def apply(self, state: State) -> None:
        state.put(Shaken(self.shocks), self.who)


@hookimpl
def affray_register_events() -> list[type[Event]]:
    return [MoraleChecked]


@hookimpl
def affray_register_rules(rules: Rules) -> None:
    nerve = rules.option("nerve", 8, "A side breaks if 2d6 comes up higher than this.")

    @rules.phase_per_side()
    def check(fight: Fight, side: Side) -> None:
        left = fight.members(side.name)
        began = sum(each.side == side.name for each in fight.combatants)
        shocks = (len(left) < began) + (2 * len(left) <= began)
        if shocks > fight.get(Shaken, side.id).shocks:
            breaks = fight.roll(side, "2d6", "morale") > fight.option(nerve)
            fight.emit(MoraleChecked(side.id, shocks, "breaks" if breaks else "holds"))
            for each in left if breaks else ():
                fight.emit(Fled(each.id))
