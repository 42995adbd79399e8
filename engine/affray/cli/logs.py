"""The commands about a logged fight: replay, verify and whatif."""

from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import affray
from affray.cli.keyboard import wait_for_key
from affray.cli.output import present, showing_progress, write_report, writing_reports
from affray.cli.parameters import (
    WHOLE,
    Explain,
    Force,
    HtmlFile,
    Json,
    LogFile,
    Plugins,
)
from affray.reading.guards import refuse_same_file, will_write
from affray.report.terminal.narration import print_story
from affray.report.terminal.screen import Screen
from affray.report.terminal.verdicts import print_verdict


def replay(
    log: LogFile,
    /,
    *,
    round: Annotated[int | None, WHOLE] = None,
    viewer: Annotated[str | None, Parameter(name="--as")] = None,
    explain: Explain = False,
    map: Annotated[bool | None, Parameter(negative="--no-map")] = None,
    step: bool = False,
    plugin: Plugins = None,
    html: HtmlFile = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Retell a logged fight.

    Example: `affray replay fight.jsonl --as Aldra --html fight.html`

    Parameters
    ----------
    round:
        Stop at the end of this round.
    viewer:
        Tell only what this combatant, or this side, could know.
    map:
        Draw the field after each round. Default: at a terminal, and with --step.
    step:
        Wait for a key between rounds.
    """

    def work() -> affray.Story:
        told = affray.replay(log, round=round, viewer=viewer, plugins=plugin or ())
        if html:
            write_report(html, affray.to_html(told))
        return told

    def show(screen: Screen, told: affray.Story) -> None:
        if not html:
            maps = map
            if maps is None:
                maps = step or screen.console.is_terminal
            go_on = wait_for_key if step else lambda: True
            print_story(screen, told, explain=explain, maps=maps, go_on=go_on)

    with writing_reports(html, source=log, force=force):
        present(work, show, json)


def verify(log: LogFile, /, *, plugin: Plugins = None, json: Json = False) -> int:
    """Judge a log again by the rules, and name the first event that differs.

    Example: `affray verify fight.jsonl`
    """
    verdict = present(partial(affray.verify, log, plugins=plugin or ()), print_verdict, json)
    return 0 if verdict else 1


def whatif(
    original: Annotated[LogFile, Parameter(name="LOG")],
    /,
    *,
    at: Annotated[int | None, WHOLE] = None,
    value: Annotated[str | None, Parameter(name="--set")] = None,
    rules: str | None = None,
    round: Annotated[int, WHOLE] = 1,
    fights: Annotated[int | None, WHOLE] = None,
    log: Path | None = None,
    force: Force = False,
    explain: Explain = False,
    plugin: Plugins = None,
    json: Json = False,
) -> None:
    """See how a logged fight would have gone with one roll or choice changed, or under other rules.

    Example: `affray whatif fight.jsonl --at 57 --set 3`

    Parameters
    ----------
    at:
        The number of the roll, draw or choice to change, as `replay --explain` shows it.
    value:
        What it is to be: the dice's faces or total, the cards, or an option.
    rules:
        A rule spec to judge the fight by, on the same dice.
    round:
        The first round to which those rules apply.
    fights:
        With --at, how many fresh fights show how the chances moved; 0 for none. Default: 500.
    log:
        Write the branch to this file, as a log of its own.
    """
    from affray.cli.branches import print_branch  # No other command waits for it.

    def work() -> affray.Branch:
        with showing_progress() as callbacks:
            return affray.whatif(
                original,
                rules,
                round=round,
                at=at,
                set=value,
                fights=fights,
                plugins=plugin or (),
                save=log,
                force=force,
                progress=callbacks.get("progress"),
            )

    if log:
        refuse_same_file(log, Path(original))
    with will_write(log):
        present(work, partial(print_branch, explain=explain), json)
