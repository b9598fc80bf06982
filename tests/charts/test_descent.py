import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler

import explorer as ex
from explorer.charts.descent import contour_chart, cost_chart, parameter_chart
from explorer.charts.predictions import prediction_chart
from tests.learning.descent.loop import textbook
from tests.pictures import mark


@pytest.fixture(scope="module")
def parts():
    return [part.select(["bmi", "bp", "s5"]) for part in ex.load("diabetes").split()]


@pytest.fixture(scope="module")
def run(parts):
    return ex.descend(parts[0], 0.02, 500)


@pytest.fixture(scope="module")
def loop(parts, run):
    path, costs = textbook(StandardScaler().fit_transform(parts[0].values), parts[0].y, 0.02, 500)
    return path[run.steps[run.frames]], costs[run.steps[run.frames]]


def test_cost(run, loop, looks_right):
    chart = cost_chart(run)
    assert_allclose(mark(chart, "cost").y, loop[1])
    assert mark(chart, "cost").x[-1] == 500
    assert mark(chart, "lowest").y[0] == pytest.approx(loop[1][-1])
    looks_right(chart)


def test_path(run, loop, looks_right):
    chart = contour_chart(run)
    assert (chart.layout.xaxis.title.text, chart.layout.yaxis.title.text) == ("Bias", "bmi")
    assert_allclose([mark(chart, "path").x, mark(chart, "path").y], loop[0][:, [-1, 0]].T)
    looks_right(chart)


def test_parameters(run, loop, looks_right):
    chart = parameter_chart(run)
    for at in range(4):
        assert_allclose(mark(chart, f"parameter {at}").y, loop[0][:, at])
    assert_allclose(np.sort(mark(chart, "goals").y[::3]), np.sort(loop[0][-1]), rtol=1e-3)
    looks_right(chart)


def test_predicted_against_actual(looks_right):
    train, test = ex.load("salary").split()
    run = ex.descend(train)
    chart = prediction_chart(run, train, test)
    assert_allclose([mark(chart, "test").x, mark(chart, "test").y], [test.y, run.predict(test)])
    assert not mark(chart, "train").meta["frames"]["y"][0].any()
    looks_right(chart)


def test_fitted_line(looks_right):
    data = ex.load("wave")
    chart = prediction_chart(ex.descend(data), data)
    fitted = mark(chart, "fit")
    assert_allclose(fitted.y, LinearRegression().fit(data.values, data.y).predict(fitted.x[:, None]))
    looks_right(chart)


def test_boundary(looks_right):
    data = ex.load("moons")
    run = ex.descend(data)
    chart = prediction_chart(run, data)
    ends = np.column_stack([mark(chart, "boundary").x, mark(chart, "boundary").y])
    assert_allclose(ends @ run.original_weights + run.original_bias, 0, atol=1e-9)
    looks_right(chart)


def test_confidence(looks_right):
    train, test = ex.load("iris").split()
    run = ex.descend(train)
    chart = prediction_chart(run, train, test)
    assert_allclose(mark(chart, "test").y, run.probabilities(test)[np.arange(len(test)), test.y])
    looks_right(chart)


def test_divergence(looks_right):
    chart = cost_chart(ex.descend(ex.load("salary"), 0.7, 100_000))
    costs = mark(chart, "cost").y
    assert np.isfinite(costs).all() and costs[-1] > 10 * costs[0]
    looks_right(chart)
