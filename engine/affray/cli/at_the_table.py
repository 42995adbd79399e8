"""What is shown at the table: a question with its menu, how everyone stands, and advice."""

from collections.abc import Sequence

from rich.columns import Columns

from affray.core.names import plural
from affray.fights.table.advice import Advice
from affray.fights.table.pending import Pending
from affray.fights.table.status import Status
from affray.report.terminal.screen import Screen, side_colours, text
from affray.study.alternatives import advice_rows


def print_question(screen: Screen, asked: str, pending: Pending) -> None:
    screen.say()
    if pending.unmet:
        screen.say(f"{pending.unmet}.", style="yellow")
    screen.say(text(f"{asked}: ", "bold"), pending.prompt)
    entries = [
        text("" if offer.number is None else f"{offer.number:>2} ", "cyan")
        + text(offer.label, "bold" if offer.key == pending.default else "")
        + text(f" ({offer.health})" if offer.health else "", "dim")
        for offer in sorted(pending.offers.values(), key=lambda offer: offer.number or 0)
    ]
    if entries:
        screen.block(Columns(entries, padding=(0, 3)))


def print_status(screen: Screen, everyone: Sequence[Status]) -> None:
    colours = side_colours(dict.fromkeys(each.side for each in everyone))
    has_orders = any(each.orders for each in everyone)
    rows = []
    for each in everyone:
        style = "" if each.standing else "dim"
        out = [] if each.standing else ["fled" if each.fled else "fallen"]
        row = [
            text(each.name, style or colours[each.side]),
            text(each.side, style),
            text(f"{each.at[0]},{each.at[1]}", style),
            text(", ".join(f"{label} {now}/{most}" for label, now, most in each.gauges), style),
            text(", ".join([*out, *each.tags]), style),
        ]
        rows.append([*row, text(each.orders)] if has_orders else row)
    screen.say()
    screen.table(["", "Side", "At", "Health", "Condition", *["Orders"] * has_orders], rows)


def print_orders(screen: Screen, everyone: Sequence[Status]) -> None:
    for each in everyone:
        if each.orders:
            health = "".join(f" ({label} {now}/{most})" for label, now, most in each.gauges[:1])
            screen.say(each.name, text(health, "dim"), f": {each.orders}", indent=2)


def print_advice(screen: Screen, advice: Advice, pending: Pending) -> None:
    rows = list(advice_rows(advice, pending, "the default"))
    screen.say()
    screen.say(
        text(f"Chances that {advice.side} wins", "bold"),
        f", from {plural(advice.fights, 'fight')} for each option",
    )
    screen.table(["", "Wins", "95% interval", "Against the default"], rows, numbers=[1])
    screen.say(advice.basis, style="dim")
