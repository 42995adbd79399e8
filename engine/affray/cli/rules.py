"""The commands for looking into rules and writing them: rules, new and check."""

from functools import partial
from typing import Annotated

from cyclopts import Parameter

import affray
from affray.cli.listings import (
    print_description,
    print_inventory,
    print_outline,
)
from affray.cli.output import present
from affray.cli.parameters import WHOLE, Json
from affray.core.names import plural
from affray.report.terminal.screen import Screen, text
from affray.testing import checks, scaffold


def rules(
    spec: str | None = None,
    name: str | None = None,
    /,
    *,
    explain: bool = False,
    json: Json = False,
) -> None:
    """List what is installed, or show a rule spec's round with each patch and its owner.

    Example: `affray rules d3+crits`, or `affray rules d3 deal_damage`

    Parameters
    ----------
    spec:
        A rule set, with any house rules added by +.
    name:
        Show just this rule or event, with its subject and an example patch.
    explain:
        Say what each rule does.
    """
    if spec is None:
        present(affray.inventory, print_inventory, json)
    elif name is not None:
        present(partial(affray.describe, spec, name), print_description, json)
    else:
        present(partial(affray.outline, spec), partial(print_outline, explain=explain), json)


def new(
    name: str,
    /,
    *,
    ruleset: Annotated[str | None, Parameter(name="--for")] = None,
    game: Annotated[bool, Parameter(name="--ruleset")] = False,
    package: bool = False,
    json: Json = False,
) -> None:
    """Write a working house rule or rule set, with its test, to start from.

    Example: `affray new fumbles --for d3`, or `affray new skirmish --ruleset`

    Parameters
    ----------
    name:
        What to call it.
    ruleset:
        The rule set that the house rule is for, by default d3.
    game:
        Write a whole rule set, and not a house rule.
    package:
        Write an installable package, and not one loose file.
    """
    work = partial(scaffold.new, name, ruleset, game=game, package=package)
    present(work, _print_scaffold, json)


def _print_scaffold(screen: Screen, written: scaffold.Scaffold) -> None:
    screen.say(f"Wrote {', '.join(written.files)}. Next:")
    for command in written.next_steps:
        screen.verbatim(text(command, "cyan"), indent=2)


def check(
    spec: str,
    /,
    *,
    fights: Annotated[int, WHOLE] = checks.DEFAULT_FIGHTS,
    seed: Annotated[int, WHOLE] = 0,
    encounter: str | None = None,
    json: Json = False,
) -> int:
    """Play generated fights under a rule spec, and report any plugin that misbehaves.

    Example: `affray check d3+./fumbles.py`

    Parameters
    ----------
    spec:
        A rule set, with any house rules added by +.
    fights:
        How many fights to play.
    seed:
        The seed of the encounters and their dice.
    encounter:
        Play this encounter and not generated ones, for a rule that needs something special.
    """
    work = partial(checks.check, spec, fights=fights, seed=seed, encounter=encounter)
    return 0 if present(work, _print_report, json) else 1


def _print_report(screen: Screen, report: checks.Report) -> None:
    for finding in report.findings:
        label = text(f"{finding.plugin}: ", "bold red" if finding.is_fault else "yellow")
        screen.say(label, finding.message)
    played = f"{plural(report.fights, 'fight')} under {report.rules}"
    if report:
        screen.say(text("OK", "bold green"), f": {played} replayed, repeated and ended.")
    else:
        faults = sum(finding.is_fault for finding in report.findings)
        screen.say(text("Failed", "bold red"), f": {plural(faults, 'fault')} in {played}.")
