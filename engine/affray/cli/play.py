"""The `play` command: a fight at the table, one question at a time."""

import shlex
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from affray.cli import parameters
from affray.cli.output import present
from affray.cli.prompt import Prompt
from affray.core.errors import InputError
from affray.fights import live
from affray.log.reader import is_log
from affray.log.story import Story
from affray.reading.text import will_write
from affray.report.terminal.screen import Screen
from affray.rulebook.stage import load_encounter


def play(
    source: Annotated[str, Parameter(name="ENCOUNTER_OR_LOG")],
    /,
    *,
    log: Path | None = None,
    rules: parameters.Rules = None,
    control: list[str] | None = None,
    dice: live.DiceSource | None = None,
    seed: parameters.Seed = None,
    force: parameters.Force = False,
    plugin: parameters.Plugins = None,
    json: parameters.Json = False,
) -> None:
    """Run a fight at the table and log it, or resume one from its log.

    Example: `affray play bridge --log tonight.jsonl --control party --dice ask`

    Parameters
    ----------
    source:
        An encounter to start, or a log to resume.
    log:
        Where to log a new fight. Every entry is saved as it is made.
    control:
        A side that people play; repeatable, and `gm` for none. Default: every side.
    dice:
        `ask` to type in physical dice and cards. Default: they come from the seed.
    """

    def start() -> live.LiveFight:
        if is_log(Path(source)):
            if log or rules or seed is not None:
                raise InputError(f"{source} is a log, which has its own file, rules and seed")
            return live.resume(source, plugins=plugin or (), control=control, dice=dice)
        if log is None:
            load_encounter(source)  # If that is what is wrong, it is the better thing to say.
            raise InputError("a new fight needs a log to be kept in; add --log FILE")
        return live.play(
            source, rules, log=log, control=control, dice=dice or "seed", seed=seed, force=force
        )

    def work() -> Story:
        fight, screen = start(), Screen()
        Prompt(fight, screen).run()
        if fight.pending:
            loose = [each.path for each in live.table_of(fight)[0].loose if each.origin == "file"]
            flags = [word for path in loose for word in ("--plugin", path)]
            screen.heading(
                f"Saved. To go on: {shlex.join(['affray', 'play', str(log or source), *flags])}"
            )
        return fight.story

    with will_write(log):
        present(work, lambda *_: None, json)
