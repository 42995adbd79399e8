"""A report in the terminal, in Markdown and in SVG."""

from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import affray
from affray.report.document import Action, Actions, Chart, Figure, Report, Series
from affray.report.html import fragment
from affray.report.terminal.reports import print_report
from affray.report.terminal.screen import Screen
from documents import sample, shares

NAMES = [
    "a|b",
    "a\\|b",
    "*x* _y_ ~~z~~ `w`",
    "<img src=x> &amp;",
    "[x](y) ![x](y)",
    "[bold]x[/]",
    "# x",
    "- x",
    "1. x",
    "1.",
    "---",
    "> x",
]


def printed(capsys, report, **options):
    print_report(Screen(), report, **options)
    return capsys.readouterr().out


def with_chart(*chart, **more):
    return Report("Ford", "", (), (Chart(*chart, **more),))


def test_details_are_left_out_unless_asked_for(capsys):
    for details in (False, True):
        for said in (
            printed(capsys, sample(), details=details),
            affray.to_markdown(sample(), details=details),
        ):
            assert ("Fights last 4 rounds" in said, "59.0 to 65.0" in said) == (details, details)


def test_a_bar_in_the_terminal_is_as_long_as_its_share(capsys):
    series = shares("Wins", 1, 0.25), shares("Falls", None, 0.5)
    *_, first, second = printed(capsys, with_chart("bars", ("a", "b"), series)).splitlines()
    assert first.split() == ["a", "100%", "█" * 24]
    assert second.split() == ["b", "25%", "█" * 6, "50%", "█" * 12]


@pytest.mark.parametrize("name", NAMES)
def test_users_text_stays_text_in_markdown(name):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    plain, hostile = (
        BeautifulSoup(reader.render(affray.to_markdown(sample(each))), "html.parser")
        for each in ("NAME", name)
    )
    assert [tag.name for tag in hostile.find_all()] == [tag.name for tag in plain.find_all()]
    assert hostile.get_text() == plain.get_text().replace("NAME", name)
    assert "Affray" not in hostile.get_text()


@pytest.mark.parametrize("name", NAMES)
def test_users_text_stays_text_in_svg_and_the_terminal(capsys, name):
    assert (
        f"{name}: Who wins, as bars"
        in ElementTree.fromstring(affray.to_svg(sample(name))).itertext()
    )
    assert printed(capsys, sample(name)).startswith(f"{name}: 1,000 fights")


@pytest.mark.parametrize(
    "write", [affray.to_html, affray.to_markdown, affray.to_svg, affray.to_csv]
)
def test_control_characters_are_spelt_out(write):
    text = write(sample("a\x1b\x00\r\u202e\ud800\uffffz"))
    assert not set(text) & set("\x1b\x00\r\u202e\ud800\uffff")
    assert "u202e" in text


@pytest.mark.parametrize("write", [affray.to_html, affray.to_markdown, affray.to_svg])
def test_a_right_to_left_name_is_set_apart_from_its_figure(write):
    assert "\u2068בת שבע\u2069 wins" in write(sample("בת שבע"))


def test_an_svg_file_needs_no_style_sheet():
    picture = affray.to_svg(sample())
    assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"
    assert ('fill="#1467ab"' in picture, "var(" in picture) == (True, False)


@pytest.mark.parametrize("kind", ["bars", "intervals", "lines", "columns", "heat"])
@pytest.mark.parametrize("unit", ["share", "points", "number"])
def test_a_chart_of_one_zero_or_of_nothing_is_drawn(capsys, kind, unit):
    for figure, marks in ((Figure("nil", 0), 1), (None, 0)):
        report = with_chart(kind, ("1",), (Series("", (figure,)),), unit=unit)
        assert affray.to_svg(report).count("<title>") == marks
        assert printed(capsys, report).count("nil") == marks


@pytest.mark.parametrize(("write", "lack"), [(affray.to_svg, "chart"), (affray.to_csv, "rows")])
def test_a_format_that_the_report_has_nothing_for_is_refused(write, lack):
    with pytest.raises(affray.InputError, match=f"has no {lack}"):
        write(Report("Ford", "", (), ()))


def test_an_action_with_no_command_is_offered_only_in_the_workbench(capsys):
    report = Report("Ford", "", (), (Actions((Action("Keep it", "keep", {}),), title="Next"),))
    assert "Keep it" in fragment(report)
    for said in (printed(capsys, report), affray.to_markdown(report), affray.to_html(report)):
        assert ("Keep it" in said, "Next" in said) == (False, False)
