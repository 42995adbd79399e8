"""Whatever may be given as an encounter: a dict, a file of any kind, an example or a match."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.encounter.entries import Systems
from affray.encounter.examples import example_paths, locate
from affray.encounter.matches import is_match, read_match
from affray.encounter.model import Encounter
from affray.encounter.reader import EncounterReader
from affray.encounter.rosters import ROSTER_SUFFIXES
from affray.reading.documents import parse_any
from affray.reading.places import Place
from affray.reading.text import read_text

DICT_PLACE = Place("the encounter")


def read_encounter(source: str | Path | Mapping[str, Any], systems: Systems) -> Encounter:
    if isinstance(source, Mapping):
        return EncounterReader(systems).read(source, DICT_PLACE)
    if _is_a_match(source):
        return EncounterReader(systems).read_roster(read_match(str(source)), str(source))
    path = locate(source)
    if is_document(path):
        return read_document(*parse_file(path), path, systems)
    reader = EncounterReader(systems, path.parent)
    return reader.read_roster(reader.rosters.read(path), path.stem)


def is_document(source: str | Path) -> bool:
    """Whether it is to be read as TOML or JSON."""
    return not _is_a_match(source) and Path(source).suffix.lower() not in ROSTER_SUFFIXES


def read_document(document: object, place: Place, path: Path, systems: Systems) -> Encounter:
    reader = EncounterReader(systems, path.parent)
    if isinstance(document, list):
        return reader.read({}, place, path.stem, reader.rosters.read_list(document, place))
    return reader.read(document, place, path.stem)


def parse_file(path: Path) -> tuple[Any, Place]:
    return parse_any(read_text(path, shipped=path in example_paths().values()), str(path))


def _is_a_match(source: str | Path) -> bool:
    """`orcs vs party.toml` is a file even if it is missing, and so is any name that exists."""
    if isinstance(source, Path) or source.lower().endswith((".toml", ".json", *ROSTER_SUFFIXES)):
        return False
    return is_match(source) and not os.path.exists(source)  # noqa: PTH110 - this one cannot raise
