"""A fault in TOML or JSON is reported on the line where it is."""

import json

import pytest
from hypothesis import given, strategies as st

from affray import InputError, load_encounter
from affray.reading.documents import parse_any, parse_document


def test_a_fault_in_an_array_of_inline_tables(write):
    text = """\
        combatants = [
          {name = "Ansa", side = "red"},
          {name = "Brand", side = "blue"},
          {name = "Cass", side = "blue", skil = "master"},
        ]
        """
    with pytest.raises(InputError, match=r"f.toml, line 4, combatants\[3\].skil: unknown key"):
        load_encounter(write("f.toml", text))


# Each whole number is the line on which it stands.
AWKWARD = r'''a = 1  # [not.a.table]
"b = \u00e9".c . 'd.e' = 2
text = """
[[rows]]
x = \""" ] """"
when = 1979-05-27 07:32:00
grid = [ # ] '
  [8],
  [
    10, "]", 1.5,
    {x = 11, y.z = [11,
      12]},
  ], [], {},
  14,
]
[[rows]]
x = 17
  [[ rows ]]
  [[rows.cells]]
  x = 20
[rows.more]
x = [22]
'''


def numbers(value, place):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(item, place / key)
    elif isinstance(value, int):
        yield value, str(place)


def test_every_toml_value_is_found_on_its_line():
    found = list(numbers(*parse_any(AWKWARD, "f")))
    assert len(found) == 11
    assert [place for line, place in found if not place.startswith(f"f, line {line},")] == []


def test_a_line_far_down_a_long_file():
    place = parse_any("a = [\n" + "{b = 1},\n" * 20_000 + "]", "f")[1] / "a"
    assert str(place / 19_999 / "b") == "f, line 20001, a[20000].b"
    assert str(place / 2 / "absent") == "f, line 4, a[3].absent"


WORDS = st.text("a\"'\\[]{},:=#.é\n", max_size=4)
VALUES = st.recursive(
    st.just(0) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
)


@given(st.lists(VALUES, max_size=3))
def test_every_json_value_is_found_on_its_line(value):
    lines = json.dumps(value, indent=1).split("\n")
    text = "\n".join(line.replace(" 0", f" {number}") for number, line in enumerate(lines, 1))
    for line, place in numbers(*parse_any(text, "f.json")):
        assert place.startswith(f"f.json, line {line},")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = [\n{c = 1},\n\n", "line 2: not valid TOML: [ is never closed in 'b = ['"),
        ("a = 1\nb = [\n{c = 1},\n[field]\nd = [1]\n", "line 2: not valid TOML: [ is never closed"),
        ("a = 1\nb = [1, 2\nc = 3\n", "in 'b = [1, 2'; reading stopped at line 3"),
        ("b = [\n{c = 1},\n{c = 2,\n{c = 3},\n]", "line 3: not valid TOML"),
        ("b = [\n{c = 1}\n{c = 2},\n]", "line 3: not valid TOML: Unclosed array in '{c = 2},'; is"),
        ('b = [\n{c = 1},\n{c = "x, d = "y"}]\n', "line 3: not valid TOML"),
        ('a = 1\nmap = """\n..#\n...\n', 'line 2: not valid TOML: """ is never closed'),
        ("a = 1\nb = 'x\nc = 2\n", "line 2: not valid TOML: ' is never closed"),
        ("a = x\nb = [\n", "line 1: not valid TOML: Invalid value"),
        ("a = 1\nb =", "line 2: not valid TOML"),
        ('{"a": 1,\n"b": [\n1,\n2\n}', "line 2: not valid JSON: [ is never closed"),
    ],
)
def test_the_line_of_a_syntax_error(text, message):
    with pytest.raises(InputError) as raised:
        parse_any(text, "f")
    assert message in str(raised.value)


@pytest.mark.parametrize("name", ["f.json", "/dev/stdin"])
def test_a_bare_json_list(name):
    text = '[\n{"hp": 1},\n{"hp": 2}]'
    data, place = parse_any(text, name)
    assert (data, str(place / 1 / "hp")) == ([{"hp": 1}, {"hp": 2}], f"{name}, line 3, [2].hp")
    with pytest.raises(InputError, match="expected an object"):
        parse_document(text, name)


@given(st.integers(0, len(AWKWARD)), st.integers(0, 9), WORDS, st.sampled_from(["f", "f.json"]))
def test_any_damage_gives_places_or_our_own_error(start, cut, junk, name):
    try:
        document = parse_any(AWKWARD[:start] + junk + AWKWARD[start + cut :], name)
    except InputError:
        return
    assert all(", line " in place for _, place in numbers(*document))
