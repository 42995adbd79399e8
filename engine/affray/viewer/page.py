"""Putting a story's steps, film and chances together as one page."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from affray.core.errors import AffrayError
from affray.core.model.field import WALL
from affray.core.names import listing
from affray.core.rules.parts import Part
from affray.log.story import Story, context_of
from affray.report.captions import story_details
from affray.report.labels import labels
from affray.report.pages.templates import render
from affray.report.palette import series_by_side
from affray.study.running.trials import Progress
from affray.viewer.bundle import bundle
from affray.viewer.frames import Film, film_of
from affray.viewer.odds import Outlook, outlook
from affray.viewer.steps import Step, Working, tell_steps

_STYLES = ("layout", "field", "pieces", "timeline", "story", "why", "phone")
# These hold sentences or names. Ids and commands must stay exactly as they are.
_PROSE = ("text", "verdict", "figures", "change", "name", "note", "notes", "tags")


def viewer_page(
    story: Story, *, chances: bool = True, masthead: bool = True, progress: Progress | None = None
) -> str:
    """Only the story's own events and boards go in, so one combatant's page keeps no secret.

    The `chances` take most of the time, and `progress` counts their points. The `masthead` is the
    title, which a frame may not want.
    """
    steps, workings = tell_steps(story)
    film, chart = film_of(story), outlook(story, progress) if chances else Outlook("")
    sides = [side.name for side in story.board.sides]
    short = labels(story.board.combatants)
    fight = {
        "sides": [{"name": name, "series": at} for name, at in series_by_side(sides).items()],
        "combatants": [
            {
                "id": each.id,
                "name": each.name,
                "label": short[each.id],
                "side": sides.index(each.side),
            }
            for each in story.board.combatants
        ],
        "walls": [[int(cell == WALL) for cell in row] for row in story.board.field.rows],
        "unit": context_of(story).unit,
        "steps": steps,
        "workings": workings,
        "rules": _rules_cited(steps, workings, _parts(story)),
        "film": film,
        "chances": chart,
    }
    return render(
        "viewer/viewer.html",
        styles=[f"viewer/styles/{name}.css" for name in _STYLES],
        script=_script(),
        title=story.name or "A fight",
        details=story_details(story)
        + (
            []
            if context_of(story).ending
            else [f"stops in {context_of(story).unit} {story.rounds}"]
        ),
        caveats=_caveats(story, film),
        unit=context_of(story).unit,
        chances=chart,
        masthead=masthead,
        fight=fight,
        prose=_PROSE,
    )


@cache
def _script() -> str:
    return bundle(Path(__file__).with_name("scripts") / "start.js")


def _caveats(story: Story, film: Film) -> list[str]:
    said = []
    if missing := context_of(story).log.missing:
        said.append(
            f"This was fought with {listing(missing)}, which cannot be loaded. Its events are "
            "told as they were stored, and what they changed is not drawn."
        )
    if film.stride > 1:
        said.append(
            "In a fight this large, gauges, tags, cards and facing are redrawn only after every "
            f"{film.stride} changes and each {context_of(story).unit}. "
            "Places and falls are always up to date."
        )
    return said


def _parts(story: Story) -> dict[str, Part]:
    parts: dict[str, Part] = {}
    with suppress(AffrayError):  # Without the rulebook, a rule still has its id.
        for stage, _ in context_of(story).log.stages:
            parts |= stage.rulebook.registry.parts
    return parts


def _rules_cited(
    steps: Sequence[Step], workings: Sequence[Working], parts: Mapping[str, Part]
) -> dict[str, dict[str, str]]:
    """Not the whole rulebook: only what a step or a term of this story names."""
    cited = {step.rule for step in steps} | {term.rule for each in workings for term in each.terms}
    return {rule: _describe(rule, parts.get(rule)) for rule in sorted(cited)}


def _describe(rule: str, part: Part | None) -> dict[str, str]:
    plugin, _, name = rule.rpartition(".")
    known = {"source": part.source, "doc": " ".join(part.doc.split())} if part else {}
    return {
        "plugin": plugin or name,
        "name": name.replace("_", " ") if plugin else "engine",
    } | known
