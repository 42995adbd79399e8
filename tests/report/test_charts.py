"""The comparison and sweep pages, in a real browser."""

import pytest

import affray
from affray.report import wording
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


def chart_text(page):
    return page.locator(".chart text").locator("visible=true").all_text_contents()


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
    chart = visit(comparison_html).locator(".chart .wide").first
    ticks = [chart.get_by_text(each, exact=True).bounding_box() for each in ("0%", "100%")]
    zero, whole = (box["x"] + box["width"] / 2 for box in ticks)
    bar = chart.locator("line[stroke='var(--series-0)']").nth(1)
    start, end = bar.evaluate(
        "(bar) => ['left', 'right'].map((end) => bar.getBoundingClientRect()[end])"
    )
    share = comparison.results[1].wins[RED] / STUDY["fights"]
    assert 0 < share < 1
    assert (start, end) == pytest.approx((zero, zero + share * (whole - zero)), abs=1.5)


def test_names_stay_text_and_charts_stay_legible(visit, comparison_html, fits_a_phone):
    page = visit(comparison_html)
    assert page.text_content("h1") == RED
    assert page.locator("script").count() == 0
    assert any(text.startswith("{{x}} <b>&amp;") for text in chart_text(page))

    inks, label = {}, page.locator(".chart .wide text", has_text="melee-phase").first
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks[scheme] = page.evaluate("getComputedStyle(document.body).color")
        assert label.evaluate("(text) => getComputedStyle(text).fill") == inks[scheme]
    assert inks["light"] != inks["dark"]

    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert fits_a_phone(page)
    texts = page.locator(".chart text").locator("visible=true")
    heights = texts.evaluate_all("(all) => all.map((text) => text.getBoundingClientRect().height)")
    assert min(heights) >= 11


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
def test_a_sweep_draws_a_curve_for_each_spec(visit, vary, fits_a_phone):
    specs = [SKIRMISH, f"{SKIRMISH}(needed=2)"]
    sweep = affray.sweep(duel({"side": RED, "count": 2}), vary, specs, **STUDY)
    page = visit(affray.to_html(sweep))
    sentences = [wording.break_even(sweep, found) for found in sweep.break_even]
    assert page.locator(".answer p").all_text_contents() == sentences
    for index in (0, 1):
        marks = page.locator(f".wide .mark-symbol path[fill='var(--series-{index})']")
        assert marks.count() == 3
    assert {sweep.axes[0].name, *map(str, sweep.axes[0].values)} <= set(chart_text(page))
    assert fits_a_phone(page)


def test_two_axes_make_a_heat_map(visit, fits_a_phone):
    sweep = affray.sweep(duel(), ["ansa.count=1..3", "brand.count=1..2"], SKIRMISH, **STUDY)
    page = visit(affray.to_html(sweep))
    shares = [f"{point.results[0].wins['red'] / 60:.0%}" for point in sweep.points]
    assert page.locator(".wide .mark-text.role-mark text").all_text_contents() == shares
    assert fits_a_phone(page)

    page = visit(
        affray.to_html(sweep.replace(points=sweep.points[:3], partial=True, break_even=()))
    )
    assert "PARTIAL" in page.text_content(".caveat")
    assert page.locator(".wide .mark-rect path").count() == 3
