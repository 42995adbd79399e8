"""The command that asks what if one roll, draw or choice of a story had gone otherwise."""

from pathlib import Path
from typing import TypeGuard

from affray.core.model.dice import Dice
from affray.core.model.events import Declared, Drawn, Event, Rolled
from affray.core.shell import command_line
from affray.fights.replay.totals import bonus_of
from affray.log.story import Story, context_of

Input = Declared | Rolled | Drawn


def can_be_changed(event: Event) -> TypeGuard[Input]:
    """Hit points come from the seed before round 1, and a flat number has no dice."""
    has_no_dice = isinstance(event, Rolled) and not event.faces
    return isinstance(event, Input) and event.round > 0 and not has_no_dice


def as_typed(event: Input) -> str:
    """What a person would type to give this very input."""
    if isinstance(event, Declared):
        return event.answer
    if isinstance(event, Drawn):
        return " ".join(event.cards)
    if event.only_total:
        return str(event.total - bonus_of(Dice(event.dice)))
    return " ".join(map(str, event.faces))


def whatif_command(story: Story, event: Event, *, folders: bool = False) -> str | None:
    """The command for this event, set to the value that it has, for the reader to edit.

    Without `folders` it gives only the names of files, as a page that may be shared should. A story
    that was never saved is called `LOG`. One combatant's telling has no numbers, and so no command.
    """
    context = context_of(story)
    if context.viewers or not can_be_changed(event):
        return None
    log, value = context.log, as_typed(event)

    def spell(path: Path) -> str:
        name = str(path) if folders else path.name
        return f"./{name}" if name.startswith("-") else name

    words = ["affray", "whatif", spell(log.path or Path("LOG")), "--at", str(event.seq)]
    words += [f"--set={value}"] if value.startswith("-") else ["--set", value]
    paths = {source.name: source.path for source in log.loose}
    records = (record for loaded in log.chapters for record in loaded.chapter.plugins)
    for name in dict.fromkeys(record.name for record in records if record.origin == "file"):
        words += ["--plugin", spell(Path(paths.get(name) or f"{name}.py"))]
    return command_line(words)
