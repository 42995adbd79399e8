from math import comb
from random import Random

import pytest

import affray
from affray.study.intervals import paired_difference, paired_p_value, unpaired_difference, wilson
from support import SKIRMISH, duel


def ends(interval):
    return pytest.approx((interval.low, interval.high), abs=1e-4)


def test_wilson_intervals_match_newcombes_published_examples():
    assert ends(wilson(81, 263)) == (0.2553, 0.3662)
    assert ends(wilson(0, 20)) == (0.0, 0.1611)
    assert ends(wilson(1, 29)) == (0.0061, 0.1718)


def test_unpaired_differences_match_newcombes_published_examples():
    assert ends(unpaired_difference(9, 3, 10)) == (0.1705, 0.8090)
    assert ends(unpaired_difference(0, 0, 10)) == (-0.2775, 0.2775)


def test_with_no_fight_flipped_the_paired_interval_still_allows_for_a_rare_one():
    bound = 1.96**2 / (1000 + 1.96**2)
    assert ends(paired_difference(0, 0, 1000)) == (-bound, bound)


def test_four_flips_to_none_are_as_likely_as_four_like_tosses_of_a_coin():
    assert paired_p_value(4, 0) == paired_p_value(0, 4) == pytest.approx(2 / 2**4)


def test_a_paired_difference_is_detectable_just_when_the_exact_test_says_so():
    for flips in range(60):
        for gained in range(flips + 1):
            lost = flips - gained
            exact = min(1, 2 * sum(comb(flips, n) for n in range(min(gained, lost) + 1)) / 2**flips)
            assert paired_p_value(gained, lost) == pytest.approx(exact)
            assert paired_difference(gained, lost, 200).detectable == (exact <= 0.05)


def test_the_exact_test_of_a_million_flips_meets_the_normal_curve():
    # 980 from the middle is 1.96 standard deviations of 500.
    assert paired_p_value(500_980, 499_020) == pytest.approx(0.05, abs=0.001)


@pytest.mark.parametrize(("gain", "loss"), [(0.06, 0.0), (0.05, 0.02), (0.3, 0.3)])
def test_paired_intervals_cover_the_truth_95_times_in_100(gain, loss):
    chance, covered = Random(1), 0
    for _ in range(1000):
        fights = chance.choices("gl-", (gain, loss, 1 - gain - loss), k=300)
        interval = paired_difference(fights.count("g"), fights.count("l"), 300)
        covered += interval.low <= gain - loss <= interval.high
    assert 925 <= covered <= 975


@pytest.mark.slow
def test_a_comparisons_intervals_cover_known_odds_95_times_in_100():
    # With 1 health each and a hit chance p, the first to strike wins with chance 1 / (2 - p).
    frail = affray.load_encounter(duel({"skirmish": {"health": 1}}, {"skirmish": {"health": 1}}))
    rate, difference = 1 / (2 - 3 / 6), 1 / (2 - 5 / 6) - 1 / (2 - 3 / 6)
    rates = differences = 0
    for seed in range(300):
        specs = [SKIRMISH, f"{SKIRMISH}(needed=2)"]
        old, new = affray.compare(frail, specs, fights=80, seed=seed, workers=1).results
        rates += old.win_rates["red"].low <= rate <= old.win_rates["red"].high
        differences += new.difference["red"].low <= difference <= new.difference["red"].high
    assert 274 <= rates <= 296
    assert 274 <= differences <= 296
