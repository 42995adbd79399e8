"""`check`: play generated fights, and name the plugin that breaks the engine's assumptions."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from affray.core.codec import as_json
from affray.core.errors import AffrayError, PluginError
from affray.core.names import nearest, suggest
from affray.core.parts import Action, Stat, Trait
from affray.core.records import Record
from affray.reading.coerce import coerce
from affray.reading.places import Place, Problems
from affray.rulebook.compiler import Rulebook, compile_sources, compile_spec
from affray.rulebook.plugins.sources import PluginSource, base_name
from affray.rulebook.stage import EncounterLike, Stage, load_encounter
from affray.study.intervals import wilson
from affray.study.results import can_fire
from affray.study.trials import require_fights
from affray.testing.encounters import generate_encounter
from affray.testing.probes import Probe

DEFAULT_FIGHTS = 60
_SECONDS_PER_FIGHT = 20
_MOST_UNFINISHED = 0.25
Faults = dict[str, str]


class Finding(Record):
    """`kind` is crash, unloggable, replay, unlogged, nondeterminism, leak, endless, undead, tag
    or unused.
    """

    plugin: str
    kind: str
    message: str
    is_fault: bool = True


class Report(Record):
    """It is true if nothing was found but notes."""

    rules: str
    fights: int
    findings: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return not any(finding.is_fault for finding in self.findings)

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"ok": bool(self)} | as_json(self)


@dataclass(frozen=True, slots=True)
class Job:
    """Each fight is a number and an encounter's data."""

    sources: Sequence[PluginSource]
    seed: int
    fights: Sequence[tuple[int, dict[str, Any]]]
    replay: bool = True


def check(
    rules: str,
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int = 0,
    encounter: EncounterLike | None = None,
) -> Report:
    """Check a rule spec's plugins on generated encounters, or on the one given."""
    rulebook = compile_spec(rules)
    encounters = _encounters(rulebook, require_fights(fights), seed, encounter)
    job = Job(rulebook.sources, seed, list(enumerate(encounters)))
    Stage(load_encounter(encounters[0]), job.sources)  # Bad input is an error, and not a finding.
    faults, probes = _examine(job)
    findings = [*_attribute(faults, job)] or [
        *_unknown_tags(probes),
        *_unused(rulebook, probes),
    ]
    return Report(rules, fights, tuple(findings))


def _encounters(
    rulebook: Rulebook, fights: int, seed: int, given: EncounterLike | None
) -> list[dict[str, Any]]:
    if given is not None:
        return [dict(load_encounter(given).data)] * fights
    tactics = [name for name in rulebook.wiring.tactics if name != "defensive"]
    # The generated sides take the names that any `side=` in the spec asks for.
    confined = rulebook.confined.values()
    wanted = dict.fromkeys([*(only.side for only in confined if only.side), "red", "blue"])
    names = dict(zip(("red", "blue"), wanted, strict=False))
    encounters = [
        generate_encounter(seed * 1_000_003 + number, tactics) for number in range(fights)
    ]
    for combatant in (each for encounter in encounters for each in encounter["combatants"]):
        combatant["side"] = names[combatant["side"]]
    for number, encounter in enumerate(encounters):
        combatants = encounter["combatants"]
        for only, combatant in zip(
            [each for each in confined if each.who], combatants, strict=False
        ):
            combatant |= {"name": only.who, "side": only.side or combatant["side"]}
        for combatant in combatants[number % 2 :: 2]:
            combatant |= _figures_to_try(rulebook)
    return encounters


def _figures_to_try(rulebook: Rulebook) -> dict[str, Any]:
    """A rule for those who have some figure or trait would never fire if nobody had it."""
    tables: dict[str, Any] = {}
    for stat in rulebook.registry.of(Stat):
        for value in (True,) if stat.type is bool else (2, 1) if not stat.default else ():
            problems = Problems()
            if coerce(value, stat.type, Place(stat.id), problems) is not None:
                tables.setdefault(base_name(stat.plugin), {}).setdefault(stat.name, value)
    if traits := [trait.name for trait in rulebook.registry.of(Trait)]:
        tables["trait"] = traits
    return tables


def _examine(job: Job) -> tuple[Faults, list[Probe]]:
    """Play the fights in three fresh processes: twice in order, and once backwards."""
    again = replace(job, replay=False)
    runs = [(job, "1"), (again, "2"), (replace(again, fights=job.fights[::-1]), "1")]
    try:
        with ThreadPoolExecutor() as pool:
            first, second, backwards = pool.map(lambda run: _play_apart(*run), runs)
    except TimeoutError:
        return {"endless": f"a fight was still running after {_SECONDS_PER_FIGHT} seconds"}, []
    faults = {kind: text for probe in reversed(first) for kind, text in probe.faults.items()}
    if "crash" in faults or "unloggable" in faults:
        return {kind: faults[kind] for kind in ("crash", "unloggable") if kind in faults}, []
    if _differ(first, second):
        faults.pop("unlogged", None)
        faults["nondeterminism"] = (
            "the same fight went differently in two processes; use fight.roll and view.chance, "
            "never random, the clock, hash() or the order of a set"
        )
    elif _differ(first, backwards[::-1]):
        faults.pop("unlogged", None)
        faults["leak"] = (
            "a fight depends on the fights before it, so state is leaking between them; "
            "keep it in a Slice, and not in a variable on the plugin"
        )
    unfinished = sum(not probe.finished for probe in first)
    if wilson(unfinished, len(first)).low > _MOST_UNFINISHED:
        faults["endless"] = f"{unfinished} of {len(first)} fights never ended"
    return faults, first


def _differ(one: Sequence[Probe], other: Sequence[Probe]) -> bool:
    return [probe.fingerprint for probe in one] != [probe.fingerprint for probe in other]


def _play_apart(job: Job, hash_seed: str) -> list[Probe]:
    """A process of its own, because `multiprocessing` cannot set the hash seed."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "job")
        file.write_bytes(pickle.dumps(job))
        environment = os.environ | {
            "PYTHONHASHSEED": hash_seed,
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        command = [
            sys.executable,
            "-m",
            "affray.testing.probe_process",
            str(file),
            str(_SECONDS_PER_FIGHT),
        ]
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
        if done.stderr.startswith(b"Timeout") or b"\nTimeout (" in done.stderr:
            raise TimeoutError
        if done.returncode:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise PluginError(f"the process that was playing the fights died: {last_words}")
        probes: list[Probe] = pickle.loads(file.read_bytes())
        return probes


def _attribute(faults: Faults, job: Job) -> Iterator[Finding]:
    """A fault belongs to the first plugin with which it appears, adding them one at a time."""
    for count, source in enumerate(job.sources, start=1):
        if not faults:
            return
        present = faults
        if count < len(job.sources):
            try:
                compile_sources(job.sources[:count])
            except AffrayError:
                continue  # These plugins need a later one.
            present, _ = _examine(replace(job, sources=job.sources[:count]))
        for kind in [kind for kind in faults if kind in present]:
            yield Finding(source.name, kind, present[kind])
        faults = {kind: text for kind, text in faults.items() if kind not in present}


def _unknown_tags(probes: Sequence[Probe]) -> Iterator[Finding]:
    """A rare tag may not have come up, so it is a fault only if it looks like a slip."""
    named: dict[str, set[str]] = {}
    met: dict[str, set[str]] = {}
    for rule, (its_own, others) in (each for probe in probes for each in probe.tags.items()):
        named.setdefault(rule, set()).update(its_own)
        met.setdefault(rule, set()).update(others)
    for rule in named:
        for tag in sorted(named[rule] - met[rule]):
            hint = suggest(tag, sorted(met[rule]))
            message = f"{rule} names the tag {tag!r}, which no term had; {hint}"
            yield Finding(rule.rpartition(".")[0], "tag", message, bool(nearest(tag, met[rule])))


def _unused(rulebook: Rulebook, probes: Sequence[Probe]) -> Iterator[Finding]:
    """Chance may miss a rare rule, so it is a fault only if nothing in a house rule ever fired."""
    fired = sum((Counter(probe.fired) for probe in probes), Counter())
    for plugin, rules in rulebook.registry.declared.items():
        is_ruleset = plugin == rulebook.name
        if is_ruleset and len(rulebook.sources) > 1:
            continue
        watched = [
            part.id
            for part in rules.parts
            if (isinstance(part, Action) if is_ruleset else can_fire(part))
        ]
        if unused := [rule for rule in watched if not fired[rule]]:
            message = (
                f"never fired: {', '.join(unused)}. If that takes a rare roll or a special "
                "encounter, try more --fights or an --encounter"
            )
            yield Finding(plugin, "unused", message, not is_ruleset and unused == watched)
