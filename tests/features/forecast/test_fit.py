"""Forecasts from samples, with no clock."""

from math import exp

import pytest

from aoc.features.forecast.fit import Track, fit
from aoc.features.forecast.positions import Position
from aoc.features.forecast.sampler import duration, outlook


def replay(nest_at, until=2.0):
    track = Track(nest_at(1)[0].length, 0)
    for tick in range(20, round(until * 20) + 1):
        track.add(nest_at(tick / 20), tick / 20)
        forecast = track.forecast(tick / 20)
    return forecast


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_polynomials(degree):
    forecast = replay(lambda time: [Position(int(10_000 * (time / 60) ** (1 / degree)), 10_000)])
    assert (forecast.end, forecast.growth) == (pytest.approx(60, rel=0.05), 0)


def test_time_before_the_loop_is_not_multiplied():
    assert replay(lambda time: [Position(int((time - 0.8) * 1000), 50_000)]).end == pytest.approx(50.8, rel=0.05)


def test_a_triangle_is_known_by_its_inner_loop():
    def nest_at(time):
        done = int(10_000 * (1 - (1 - time / 100) ** 0.5))
        return [Position(done, 10_000), Position(5, 10_000 - done - 1)]

    assert replay(nest_at).end == pytest.approx(100, rel=0.05)


def test_an_inner_loop_tells_while_the_outer_one_stands():
    assert replay(lambda time: [Position(0, 3), Position(int(time * 100), 1000)]).end == pytest.approx(30, rel=0.05)


@pytest.mark.parametrize(
    "nest_at",
    [
        lambda time: [Position(7, 100)],
        lambda time: [Position(None, 100)],
        lambda time: [Position(int(time * 100), int(time * 300))],
        lambda time: [Position(int(time * 100) % 70, 100)],
        lambda time: [Position(int(min(time, 1.5) * 100), 10_000)],
    ],
    ids=["standing", "hidden", "growing", "restarting", "stuck"],
)
def test_no_number(nest_at):
    assert replay(nest_at, until=3) is None


@pytest.mark.parametrize("first_step", [0.2, 0.3, 0.5, 1, 3])
def test_a_sieve_is_never_put_at_ten_times_its_length(first_step):
    """Step `a` takes 1/a of the first one's time, so three million take 15.5 times that."""
    track, true = Track(3_000_000, 0), 15.5 * first_step
    for tick in range(20, int(true * 20)):
        now = tick / 20
        track.add([Position(int(exp(now / first_step - 0.5772) - 0.5), track.length)], now)
        forecast = track.forecast(now)
        assert not forecast or forecast.end < 10 * true, now


def test_a_pace_that_has_settled_gets_its_number_back():
    def nest_at(time):
        return [Position(int(100 * time + 900 * max(0, time - 2)), 100_000)]

    assert replay(nest_at, until=2.5) is None
    assert replay(nest_at, until=8).end == pytest.approx(102, rel=0.3)


def test_recorded_lanternfish():
    forecast = fit([(95, 1.05), (96, 1.17), (97, 1.27), (98, 1.36), (99, 1.49), (100, 1.63), (101, 1.79)], 256)
    assert forecast.growth == pytest.approx(0.09, abs=0.01)
    assert forecast.end > 86_400


def test_a_recorded_steady_loop():
    points = [(2031079, 1.13), (2369976, 1.34), (2688811, 1.53), (3016796, 1.73), (3438931, 1.99)]
    assert fit(points, 16_000_000).end == pytest.approx(9, rel=0.1)


def test_an_absurd_total_is_finite():
    assert 1e20 < fit([(20, 1), (21, 2), (22, 4)], 10**9).end < float("inf")


@pytest.mark.parametrize(
    ("seconds", "words"), [(0.2, "1 second"), (80, "80 seconds"), (200, "3 minutes"), (4e10, "1,300 years")]
)
def test_durations(seconds, words):
    assert duration(seconds) == words


def test_words():
    assert outlook(111, 256, 0.09, 1.2e6, can_exit=False) == "step 112 of 256, each 9% slower: about 2 weeks more"
    assert outlook(39, 1000, 0, 180, can_exit=True) == "step 40 of 1,000: at most 3 minutes more"
