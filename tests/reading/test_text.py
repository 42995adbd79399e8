"""Bytes become the text that was saved, or an error."""

import json

import pytest
from hypothesis import given, strategies as st

from affray import InputError, load_encounter, sheet
from affray.reading.text import decode
from affray.web.jobs import handle

NAMES = [
    "Orc",
    "Zoë",
    "RAMÓN",
    "Kɔfi",
    "Орк",
    "Иван",
    "Orc™",
    "सेना",
    "🐉",
    "120\u2019",
    "2 \u00d7 claw",
]
TEXTS = [
    "name,side\n{},a\nB,b\n",
    "name,side\n{},a\nB,bb\n",
    "# coding: cp1252\nname = '{}'\n",
    "name = '{}'\nmap = '''\n" + "#..~~..#^^.#\n" * 30 + "'''\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_files_and_maps_read_as_they_were_saved(encoding):
    names = [name for name in NAMES if name.encode(encoding, "ignore").decode(encoding) == name]
    texts = [text.format(name) for text in TEXTS for name in names]
    assert [decode(text.encode(encoding), "f") for text in texts] == texts


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff\x03")))
def test_valid_utf_8_is_never_read_as_anything_else(text):
    assert decode(text.encode(), "f") == text


def test_a_typographic_minus_survives_a_file_and_a_paste(write):
    text = "# party\nHilde: AC 5; HD 5; hp 30; D 1d8\u22122\n# monsters\n"
    text += "Иван: AC 5; HD 4; D 1-10"
    plain = load_encounter(write("plain.txt", text.replace("\u2212", "-")))
    saved = load_encounter(write("saved.txt", text))
    assert sheet(saved, "d3").to_json()["combatants"] == sheet(plain, "d3").to_json()["combatants"]
    replies = []
    request = {"operation": "encounters.combatants", "arguments": {"name": "pasted.txt"}}
    for pasted in (text, text.replace("\u2212", "-")):
        handle(json.dumps(request | {"files": {"pasted.txt": pasted}}), replies.append)
    assert "Иван" in replies[0]
    assert replies[0].replace("\u2212", "-") == replies[1]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_refused_by_name(encoding):
    with pytest.raises(InputError, match="UTF-16 with no byte-order mark"):
        decode("name,side\nZoë,a\n".encode(encoding), "f")


def test_a_file_that_belies_its_mark_is_refused():
    with pytest.raises(InputError, match="is damaged"):
        decode("Иван,".encode("utf-8-sig") + b"Zo\xeb", "f")


def test_a_quote_after_an_accented_capital_beside_other_accents():
    assert decode(b"JOS\xc9\x92S,Zo\xeb", "f") == "JOSÉ\u2019S,Zoë"


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", bytes(64), b"a\x81b"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="f: this is not a text file"):
        decode(data, "f")


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary(max_size=40))
def test_any_bytes_are_text_with_plain_line_ends_or_our_own_error(mark, data):
    try:
        text = decode(mark + data, "f")
    except InputError:
        return
    assert not {"\0", "\r"} & set(text)
