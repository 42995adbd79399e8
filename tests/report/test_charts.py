"""A report's page and its charts, in a real browser."""

import json
import subprocess
import sys
from itertools import pairwise

import pytest

import affray
from affray.report import html
from affray.report.document import Chart, Report, Series
from documents import points, sample, shares
from support import SKIRMISH, duel

NAME = "</script><script>alert(1)</script> {{x}} <b>&amp; 'datum'"


def page_of(*chart, **more):
    return affray.to_html(Report("Ford", "", (), (Chart(*chart, **more),)))


def shown(page, selector):
    return page.locator(f".chart {selector}").locator("visible=true")


def edges(locator):
    """Where each mark is on the screen, without its stroke."""
    return locator.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().toJSON())")


def middle(box, axis="x"):
    return box[axis] + box["width" if axis == "x" else "height"] / 2


def ruler(page, axis, labels):
    """From a value to the pixel at which a reader would look for it, given two of its labels."""
    (first, start), (last, end) = (
        (value, middle(edges(shown(page, f"text:text-is('{label}')"))[0], axis))
        for value, label in labels.items()
    )
    return lambda value: start + (end - start) * (value - first) / (last - first)


def near(expected):
    return pytest.approx(expected, abs=1.5)


def test_a_bar_is_as_long_as_its_share(visit):
    page = visit(page_of("bars", ("d3",), (shares("party", 0.4),)))
    across = ruler(page, "x", {0: "0%", 1: "100%"})
    [bar], [whisker] = (edges(shown(page, f"title ~ {tag}")) for tag in ("rect", "path"))
    assert (bar["left"], bar["right"]) == near((across(0), across(0.4)))
    assert (whisker["left"], whisker["right"]) == near((across(0.37), across(0.43)))


def test_a_dot_is_at_its_difference_and_hollow_if_that_could_be_chance(visit):
    changes = Series("", (points(0.12), points(-0.02)))
    page = visit(page_of("intervals", ("a", "b"), (changes,), unit="points"))
    across, dots = ruler(page, "x", {0: "0", 0.1: "+10"}), shown(page, "circle")
    assert list(map(middle, edges(dots))) == near([across(0.12), across(-0.02)])
    hollow = [dot.get_attribute("fill") != dot.get_attribute("stroke") for dot in dots.all()]
    assert hollow == [False, True]


def test_a_column_is_as_high_as_its_share(visit):
    page = visit(page_of("columns", ("1", "2", "3"), (shares("", 0.75, None, 0.25),)))
    across, up = ruler(page, "x", {1: "1", 3: "3"}), ruler(page, "y", {0: "0%", 0.6: "60%"})
    for box, (at, share) in zip(edges(shown(page, "rect")), [(1, 0.75), (3, 0.25)], strict=True):
        assert (middle(box), box["top"], box["bottom"]) == near((across(at), up(share), up(0)))


def test_a_line_and_its_band_pass_through_the_figures(visit):
    page = visit(page_of("lines", ("1", "2", "5", "6"), (shares("d3", 0.9, 0.5, 0.2, None),)))
    across, up = ruler(page, "x", {1: "1", 6: "6"}), ruler(page, "y", {0: "0%", 1: "100%"})
    markers = edges(shown(page, "title ~ path"))
    for box, (at, share) in zip(markers, [(1, 0.9), (2, 0.5), (5, 0.2)], strict=True):
        assert (middle(box), middle(box, "y")) == near((across(at), up(share)))
    [band] = edges(shown(page, "polygon"))
    assert [band[edge] for edge in ("left", "right", "top", "bottom")] == near(
        [across(1), across(5), up(0.93), up(0.17)]
    )


def test_a_heat_map_shades_each_cell_by_its_figure(visit):
    page = visit(page_of("heat", ("a", "b"), (shares("1", 0, 0.5), shares("2", 1, None))))
    fills = [cell.get_attribute("fill") for cell in shown(page, "title ~ rect").all()]
    assert fills == ["var(--heat-0)", "var(--heat-3)", "var(--heat-6)"]


def test_the_labels_of_a_crowded_axis_do_not_collide(visit, fits_a_phone):
    labels = tuple(map(str, range(100, 161)))
    page = visit(page_of("lines", labels, (shares("", *[0.5] * 61),)))
    numbers = shown(page, "text[text-anchor=middle]")
    on_a_desktop = edges(numbers)
    assert fits_a_phone(page)
    for boxes in (on_a_desktop, edges(numbers)):
        assert len(boxes) >= 4
        assert all(one["right"] < other["left"] for one, other in pairwise(boxes))


def test_names_stay_text_and_charts_stay_legible(visit, fits_a_phone):
    page = visit(affray.to_html(sample(NAME)))
    assert page.text_content("h1") == NAME
    assert page.locator("script, b").count() == 0
    assert page.text_content(".command code") == f"affray run {NAME}"

    inks, label = set(), shown(page, "text:text-is('melee-phase')")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert label.evaluate("(text) => getComputedStyle(text).fill") == ink
        inks.add(ink)
    assert len(inks) == 2

    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert fits_a_phone(page)
    assert min(box["height"] for box in edges(shown(page, "text"))) >= 11


@pytest.mark.parametrize(
    "name", ["Donaudampfschifffahrtsgesellschaftskapitän", "紅蓮の騎士団" * 5, "محارب الصحراء " * 3]
)
def test_long_names_in_any_script_are_whole_and_clear_of_the_bars(visit, fits_a_phone, name):
    page = visit(page_of("bars", (name,), (shares("", 1),)))
    assert fits_a_phone(page)
    lines, [bar] = shown(page, "text[text-anchor=start]"), edges(shown(page, "rect"))
    assert list(filter(str.isalpha, "".join(lines.all_text_contents()))) == list(
        name.replace(" ", "")
    )
    assert max(line["right"] for line in edges(lines)) < bar["left"]
    assert bar["width"] > 100


def test_the_details_are_in_a_fold(visit):
    page = visit(affray.to_html(sample()))
    detail = page.get_by_text("Fights last 4 rounds.")
    assert not detail.is_visible()
    page.get_by_text("Details").click()
    assert detail.is_visible()


def test_a_fragment_carries_each_action_as_data(visit):
    page = visit(html.fragment(sample(NAME)))
    for action in (page.locator("button").last, page.locator("g[data-kind]").first):
        assert action.get_attribute("data-kind") == "watch"
        assert json.loads(action.get_attribute("data-arguments")) == {"rules": NAME, "fight": 3}


@pytest.mark.parametrize(
    "vary",
    ["brand.count=1..3", "brand.weapon=mace,spear", ["ansa.count=1..3", "brand.count=1..2"]],
    ids=str,
)
def test_a_sweep_draws_a_mark_for_every_point(visit, fits_a_phone, vary):
    sweep = affray.sweep(duel(), vary, SKIRMISH, fights=10, seed=1, workers=1)
    page = visit(affray.to_html(sweep))
    assert page.locator(".wide").first.locator("title").count() == len(sweep.points)
    assert fits_a_phone(page)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces `ulimit -v`")
def test_a_page_is_made_in_two_gigabytes_of_address_space(tmp_path):
    page = tmp_path / "page.html"
    compare = ["compare", "duel", "--fights", "20", "--workers", "1", "--html", page]
    limited = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", sys.executable, "-m", "affray"]
    done = subprocess.run([*limited, *compare], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "<rect" in page.read_text(encoding="utf-8")
