"""Bytes become the text that was saved, or an error."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import InputError
from affray.reading.text import decode

NAMES = ["Orc", "Zoë", "RAMÓN", "Kɔfi", "Орк", "सेना", "🐉", "120\u2019", "2 \u00d7 claw"]
TEXTS = [
    "name,side\n{},a\nB,b\n",
    "name,side\n{},a\nB,bb\n",
    "# coding: cp1252\nname = '{}'\n",
    "name = '{}'\nmap = '''\n" + "#..~~..#^^.#\n" * 30 + "'''\n",
]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_short_files_and_maps_read_as_they_were_saved(encoding):
    names = [name for name in NAMES if name.encode(encoding, "ignore").decode(encoding) == name]
    texts = [text.format(name) for text in TEXTS for name in names]
    assert [decode(text.encode(encoding), "f") for text in texts] == texts


def test_a_roster_in_windows_1252_that_is_valid_utf_8_by_chance():
    text = "name,side\nJOSÉ\u2019S,a\nB,b\n"
    assert decode(text.encode("cp1252"), "f") == text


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
