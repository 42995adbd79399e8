"""The comparison and sweep pages, in a real browser."""

import subprocess
import sys
from itertools import pairwise

import pytest

import affray
from affray.report import sweeps, wording
from support import SKIRMISH, duel

RED, BLUE = "</script><script>alert(1)</script>", "{{x}} <b>&amp; 'datum'"
STUDY = {"fights": 60, "seed": 1, "workers": 1}


@pytest.fixture(scope="module")
def comparison():
    sides = ({"name": RED, "side": RED, "count": 3}, {"name": BLUE, "side": BLUE})
    specs = [SKIRMISH, f"{SKIRMISH}(needed=6)", f"{SKIRMISH}(needed=7)", "melee-phase"]
    return affray.compare(duel(*sides, name=RED, max_rounds=12), specs, **STUDY)


@pytest.fixture(scope="module")
def comparison_html(comparison):
    return affray.to_html(comparison.replace(partial=True))


TEXT = ".chart :is(text, span, b, p)"


def chart_text(page):
    return page.locator(TEXT).locator("visible=true").all_text_contents()


def edges(locator):
    """Where each mark is on the screen, without its stroke."""
    return locator.evaluate_all("(all) => all.map((each) => each.getBoundingClientRect().toJSON())")


def middle(box, axis="x"):
    return box[axis] + box["width" if axis == "x" else "height"] / 2


def ruler(chart, axis, labels):
    """From a value to the pixel at which a reader would look for it, given two of its labels."""
    (first, start), (last, end) = (
        (value, middle(edges(chart.locator("text").get_by_text(label, exact=True))[0], axis))
        for value, label in labels.items()
    )
    return lambda value: start + (end - start) * (value - first) / (last - first)


def test_a_comparison_says_all_that_the_terminal_does(visit, comparison, comparison_html):
    page = visit(comparison_html)
    answer, said = page.text_content(".answer"), page.text_content("body")
    assert f"the odds favour {RED}." in answer
    assert f"{comparison.results[2].rules}, most fights never finish." in answer
    assert "PARTIAL" in page.text_content(".caveat")
    for result in comparison.results[1:]:
        assert all(
            each in answer for each in [*wording.differences(result), wording.pairing(result)]
        )
    flips = [flip for result in comparison.results for flip in result.flips or ()]
    assert flips
    assert all(flip.command in said and flip.baseline_command in said for flip in flips)
    drawn = chart_text(page)
    for result in comparison.results:
        assert all(
            each in said for each in [wording.length(result.length), *wording.readings(result)]
        )
        assert f"{result.length.unit}s" in drawn
        rates = [*result.win_rates.values(), *result.fallen.values()]
        assert all(wording.percent(rate.estimate) in drawn for rate in rates)
    assert "Never used: pray." in said


def test_a_bar_is_as_long_as_its_share(visit, comparison, comparison_html):
    chart = visit(comparison_html).locator(".chart").first
    across = ruler(chart, "x", {0: "0%", 1: "100%"})
    bar, whisker = (edges(chart.locator(f".series-0 {mark}"))[1] for mark in (".bar", ".whisker"))
    share = comparison.results[1].wins[RED] / STUDY["fights"]
    assert 0 < share < 1
    assert (bar["left"], bar["right"]) == pytest.approx((across(0), across(share)), abs=1.5)
    rate = comparison.results[1].win_rates[RED]
    ends = (across(rate.low), across(rate.high))
    assert (whisker["left"], whisker["right"]) == pytest.approx(ends, abs=1.5)


def test_a_dot_is_at_its_difference_and_hollow_if_that_could_be_chance(
    visit, comparison, comparison_html
):
    chart = visit(comparison_html).locator(".chart").nth(1)
    across = ruler(chart, "x", {0: "0", 1: "+100"})
    changes = [each for result in comparison.results[1:] for each in result.difference.values()]
    dots = chart.locator(".dot")
    assert [middle(dot) for dot in edges(dots)] == pytest.approx(
        [across(change.estimate) for change in changes], abs=1.5
    )
    hollow = ["hollow" in dot.get_attribute("class") for dot in dots.all()]
    assert hollow == [not change.detectable for change in changes]
    assert set(hollow) == {True, False}


@pytest.mark.parametrize(
    ("counts", "labels", "columns"),
    [
        ({2: 3, 5: 1}, {1: "1", 5: "5"}, {2: 0.75, 5: 0.25}),
        # Past 30 rounds a column holds several: here rounds 1 and 2, and 59 and 60.
        ({1: 1, 2: 2, 60: 1}, {10: "10", 60: "60"}, {1.5: 0.75, 59.5: 0.25}),
    ],
)
def test_a_column_is_as_high_as_its_share(visit, comparison, counts, labels, columns):
    result = comparison.results[0]
    result = result.replace(length=result.length.replace(counts=counts))
    chart = visit(affray.to_html(comparison.replace(results=(result,)))).locator(".histogram")
    across, up = ruler(chart, "x", labels), ruler(chart, "y", {0: "0%", 0.6: "60%"})
    for box, (rounds, share) in zip(edges(chart.locator("rect")), columns.items(), strict=True):
        assert (middle(box), box["top"], box["bottom"]) == pytest.approx(
            (across(rounds), up(share), up(0)), abs=1.5
        )


def test_names_stay_text_and_charts_stay_legible(visit, comparison_html, fits_a_phone):
    page = visit(comparison_html)
    assert page.text_content("h1") == RED
    assert page.locator("script").count() == 0
    assert any(text.startswith("{{x}} <b>&amp;") for text in chart_text(page))

    inks, label = {}, page.locator(".chart .heading", has_text="melee-phase").first
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks[scheme] = page.evaluate("getComputedStyle(document.body).color")
        assert label.evaluate("(text) => getComputedStyle(text).color") == inks[scheme]
        whisker = page.locator(".whisker").first
        assert whisker.evaluate("(mark) => getComputedStyle(mark).stroke") == inks[scheme]
    assert inks["light"] != inks["dark"]

    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert fits_a_phone(page)
    texts = page.locator(TEXT).locator("visible=true")
    heights = texts.evaluate_all("(all) => all.map((text) => text.getBoundingClientRect().height)")
    assert min(heights) >= 11


def test_long_names_in_any_script_are_whole_and_clear_of_the_bars(visit, fits_a_phone):
    names = ["Donaudampfschifffahrtsgesellschaftskapitän", "紅蓮の騎士団" * 5, "محارب الصحراء " * 3]
    sides = [{"name": name.strip(), "side": name.strip()} for name in names]
    page = visit(affray.to_html(affray.compare({"combatants": sides}, SKIRMISH, **STUDY)))
    assert fits_a_phone(page)
    chart = page.locator(".chart").first
    labels = chart.locator(".name")
    assert labels.all_text_contents()[:3] == [name.strip() for name in names]
    assert labels.evaluate_all("(all) => all.every((each) => each.scrollWidth <= each.clientWidth)")
    for label, marks in zip(edges(labels), edges(chart.locator(".marks")), strict=True):
        assert label["right"] < marks["left"]
        assert marks["width"] > 100


def test_warnings_stand_between_the_answer_and_the_win_rates(visit, comparison, comparison_html):
    assert visit(comparison_html).locator(".warnings").count() == 0
    page = visit(affray.to_html(comparison.replace(warnings=(RED, BLUE))))
    assert page.locator(".warnings li").all_text_contents() == [RED, BLUE]
    assert page.locator(".answer + .warnings + .halves").count() == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces `ulimit -v`")
def test_a_page_is_made_in_two_gigabytes_of_address_space(tmp_path):
    page = tmp_path / "page.html"
    compare = ["compare", "duel", "--fights", "20", "--workers", "1", "--html", page]
    limited = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", sys.executable, "-m", "affray"]
    done = subprocess.run([*limited, *compare], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert 'class="bar"' in page.read_text(encoding="utf-8")


def test_one_spec_with_a_house_rule_counts_its_firings(visit, house_rule):
    body = """
        @rules.phase()
        def cheer(fight):
            fight.note(GM, "The crowd roars.")
    """
    spec = f"{SKIRMISH}(needed=7)+{house_rule('crowd', body)}"
    page = visit(affray.to_html(affray.compare(duel(max_rounds=2), spec, **STUDY)))
    assert page.locator("tr", has_text="cheer (crowd)").locator("td").text_content() == "2.0"
    assert page.get_by_text("Difference from").count() == 0


@pytest.mark.parametrize("vary", ["brand.count=1..3", "brand.weapon=mace,spear,long sword"])
def test_a_sweep_draws_every_value_for_each_spec(visit, vary, fits_a_phone):
    specs = [SKIRMISH, f"{SKIRMISH}(needed=2)"]
    sweep = affray.sweep(duel({"side": RED, "count": 2}), vary, specs, **STUDY)
    page = visit(affray.to_html(sweep))
    sentences = sweeps.answers(sweep)
    assert len(sentences) == 2
    assert page.locator(".answer p").all_text_contents() == sentences
    for index in (0, 1):
        marks = page.locator(f".chart .series-{index} :is(.marker, .bar)")
        assert marks.count() == 3
    assert set(map(str, sweep.axes[0].values)) <= set(chart_text(page))
    assert sweep.axes[0].name in page.text_content(".note")
    assert fits_a_phone(page)


def test_a_curve_and_its_band_pass_through_the_figures(visit):
    sweep = affray.sweep(duel(), "brand.count=1,2,5", SKIRMISH, **STUDY)
    chart = visit(affray.to_html(sweep)).locator(".curves")
    across, up = ruler(chart, "x", {1: "1", 5: "5"}), ruler(chart, "y", {0: "0%", 1: "100%"})
    rates = [point.results[0].win_rates["red"] for point in sweep.points]
    for box, count, rate in zip(edges(chart.locator(".marker")), (1, 2, 5), rates, strict=True):
        expected = (across(count), up(rate.estimate))
        assert (middle(box), middle(box, "y")) == pytest.approx(expected, abs=1.5)
    [band] = edges(chart.locator(".band"))
    top, bottom = max(rate.high for rate in rates), min(rate.low for rate in rates)
    assert [band[edge] for edge in ("left", "right", "top", "bottom")] == pytest.approx(
        [across(1), across(5), up(top), up(bottom)], abs=1.5
    )

    interrupted = sweep.replace(points=sweep.points[:1], partial=True, break_even=())
    assert visit(affray.to_html(interrupted)).locator(".chart .marker").count() == 1


def test_the_labels_of_a_crowded_axis_do_not_collide(visit, fits_a_phone):
    sweep = affray.sweep(duel(), "max_rounds=100..160", SKIRMISH, fights=1, seed=1, workers=1)
    page = visit(affray.to_html(sweep))
    labels = page.locator(".foot text").locator("visible=true")
    on_a_desktop = edges(labels)
    assert fits_a_phone(page)
    for boxes in (on_a_desktop, edges(labels)):
        assert len(boxes) >= 4
        assert all(one["right"] < other["left"] for one, other in pairwise(boxes))


def test_two_axes_make_a_heat_map(visit, fits_a_phone):
    sweep = affray.sweep(duel(), ["ansa.count=1..3", "brand.count=1..2"], SKIRMISH, **STUDY)
    page = visit(affray.to_html(sweep))
    shares = [f"{point.results[0].wins['red'] / 60:.0%}" for point in sweep.points]
    assert page.locator(".cells span").all_text_contents() == shares
    assert fits_a_phone(page)

    page = visit(
        affray.to_html(sweep.replace(points=sweep.points[:3], partial=True, break_even=()))
    )
    assert "PARTIAL" in page.text_content(".caveat")
    assert page.locator(".cells span").count() == 3
