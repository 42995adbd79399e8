"""Reports made by hand, with one block of every kind."""

from affray.report.document import (
    Action,
    Actions,
    Chart,
    Figure,
    Notes,
    Report,
    Rows,
    Series,
    Table,
)


def share(value):
    return Figure(f"{value:.0%}", value, max(0, value - 0.03), min(1, value + 0.03))


def points(value):
    return Figure(f"{100 * value:+.0f}", value, value - 0.04, value + 0.04)


def shares(name, *values):
    return Series(name, tuple(None if each is None else share(each) for each in values))


def sample(name="party"):
    """`name` goes wherever a user's own text can."""
    watch = Action(f"Watch {name}", "watch", {"rules": name, "fight": 3}, f"affray run {name}")
    wins = Series(name, (share(0.62), share(0.35), share(1)), (watch, None, None))
    charts = {
        "bars": (("d3", "melee-phase", name), (wins, shares("orcs", 0.38, 0.65, 0))),
        "lines": (
            ("2", "3", "4", "8"),
            (shares(name, 1, 0.9, 0.6, 0.1), shares("versus", 0.9, 0.5, 0.2, None)),
        ),
        "columns": (tuple(map(str, range(1, 7))), (shares(name, 0, 0.1, 0.3, 0.4, 0.15, 0.05),)),
        "heat": (
            ("leather", "chain mail", name),
            (shares("2", 0.5, 0.8, 1), shares(name, 0.02, 0.25, None)),
        ),
    }
    blocks = [
        Chart(kind, *data, "Orcs", f"{name} wins", reference=0.5, title=f"Who wins, as {kind}")
        for kind, data in charts.items()
    ]
    changes = (Series(name, (points(0.12), points(-0.02))),)
    readings = ("A fast weapon strikes twice in each round against a slow one", name)
    return Report(
        name,
        f"1,000 fights of {name}, seed 1",
        (f"{name} wins 62% of fights.", "Someone falls in 95% of them."),
        (
            *blocks,
            Chart("intervals", readings, changes, "", "Points", "points", title="What matters"),
            Notes((name, "Most fights never finish."), doubt=True, title=name),
            Table((name, "Falls"), ((name, share(0.4)), ("Orc", share(0.9))), title="Who falls"),
            Actions((watch,), title="Next"),
            Notes(("Fights last 4 rounds.",), title="Length", detail=True),
        ),
        Rows((name, "seed", "partial"), ((name, 1, False),)),
    )
