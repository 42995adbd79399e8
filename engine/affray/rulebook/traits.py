"""Playing a creature's traits without anyone having to name the house rule that knows them."""

from collections.abc import Collection, Sequence

from affray.core.rules.parts import Trait
from affray.encounter.model import Encounter, lineup_of
from affray.rulebook.compiler import Rulebook, compile_sources
from affray.rulebook.plugins.sources import HOUSE_RULES, PluginSource, installed

TRAITS = "traits"


def with_traits(
    encounter: Encounter, sources: Sequence[PluginSource], of_newcomers: Collection[str] = ()
) -> Sequence[PluginSource]:
    """The spec with `traits` added, if that would play a trait which the spec leaves out."""
    printed = {
        each for entry in lineup_of(encounter).entries for each in entry.profile.block.traits
    }
    return playing({*printed, *of_newcomers}, sources, encounter.sides)


def playing(
    printed: Collection[str], sources: Sequence[PluginSource], sides: Sequence[str]
) -> Sequence[PluginSource]:
    """The same for these traits alone. If nothing is added, it is the very `sources`."""
    is_named = any(source.name == TRAITS for source in sources)
    if not printed or is_named or TRAITS not in installed(HOUSE_RULES):
        return sources
    rulebook = compile_sources(sources, sides)
    if rulebook.ruleset.health is None:
        return sources
    extended = [*sources, PluginSource(TRAITS, "installed")]
    also = compile_sources(extended, sides)
    is_needed = any(players_of(each, also) and not players_of(each, rulebook) for each in printed)
    return extended if is_needed else sources


def players_of(trait: str, rulebook: Rulebook) -> list[str]:
    """The plugins that play a trait as it is printed."""
    return [part.plugin for part in rulebook.registry.of(Trait) if part.figure_in((trait,))]
