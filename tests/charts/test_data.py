import numpy as np
from numpy.testing import assert_allclose

from explorer.charts.contributions import waterfall_chart, what_if_chart
from explorer.charts.data import distributions_chart, scaling_chart, split_chart, target_shares_chart
from explorer.tables.builtin import builtin_frame, load
from explorer.tables.distribution import distribution
from tests.pictures import mark


def test_distributions(looks_right):
    frame = builtin_frame("penguins")[["species", "bill_length_mm", "sex", "year"]]
    chart = distributions_chart([distribution(frame[name]) for name in frame], "species")
    assert_allclose(mark(chart, "species").x[1::5], [152, 124, 68])
    assert_allclose(
        mark(chart, "bill_length_mm").y[2::5], np.histogram(frame["bill_length_mm"].dropna(), 16)[0]
    )
    assert_allclose(mark(chart, "year").y[2::5], frame["year"].value_counts().sort_index())
    assert not chart.layout.xaxis4.separatethousands
    looks_right(chart)


def test_split(looks_right):
    chart = split_chart(np.isin(np.arange(36), [0, 13, 35]))
    assert list(zip(mark(chart, "test").x, mark(chart, "test").y, strict=True)) == [(0, 0), (3, -1), (5, -3)]
    assert len(mark(chart, "train").x) == 33
    looks_right(chart)


def test_target_shares(looks_right):
    data = load("penguins")
    train, test = data.split()
    chart = target_shares_chart(data, train, test)
    assert_allclose(mark(chart, "test").y[1:-1:2], 100 * np.bincount(test.y) / len(test))
    looks_right(chart)


def test_two_rulers(looks_right):
    chart = scaling_chart("x", np.array([10.0, 20, 30]), np.array([45.0]), 20, 10)
    assert_allclose(mark(chart, "ruler").x[::3], np.arange(10, 46, 5))
    assert_allclose(mark(chart, "test").x, [45])
    looks_right(chart)


def test_waterfall(looks_right):
    chart = waterfall_chart(("Bias", 50), [("Years", 12), ("City_A", -5)], "Salary", (40, 70), 2)
    assert_allclose([mark(chart, "up").x[:2], mark(chart, "down").x[:2]], [[50, 62], [62, 57]])
    assert mark(chart, "total").x[0] == 57
    looks_right(chart)


def test_what_if(looks_right):
    chart = what_if_chart("City", "ABC", np.arange(3.0), np.array([5.0, 9, 7]), (1, 9), "Salary")
    assert_allclose(mark(chart, "curve").y, [5, 9, 7])
    assert list(chart.layout.xaxis.ticktext) == list("ABC")
    looks_right(chart)
