import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import explorer as ex
from explorer.charts.applicants import neighbours_chart, scaled_chart, tree_chart
from explorer.charts.scaling import lane_chart, spread_chart
from explorer.learning.applicants import NEWCOMER, admissions, applicants
from explorer.learning.descent.landscape import landscape
from explorer.learning.spreads import spreads
from tests.learning.descent.loop import textbook
from tests.pictures import mark


@pytest.fixture(scope="module")
def result():
    return admissions(applicants(600), "standard")


def test_lane(looks_right):
    train, steps = ex.load("wave"), np.array([0, 1, 2, 3, 4, 5, 10, 50, 200])
    run = ex.descend(train, 0.02, 200, "none")
    land = landscape(run.problem, None)
    chart, path = lane_chart(run, land, steps, "No scaling"), textbook(train.values, train.y, 0.02, 200)[0]
    assert_allclose(np.c_[mark(chart, "path").x, mark(chart, "path").y], path[steps] @ land.axes.T, atol=1e-9)
    assert chart.layout.title.subtitle.text == f"Stable limit {run.stable_rate:.3g}"
    looks_right(chart)


def test_spread(looks_right):
    train, test = ex.load("diabetes").split()
    chart = spread_chart(spreads(train, test, "minmax"), [8, 2, 3], "Min-max")
    scaler = MinMaxScaler().fit(train.values)
    counts, edges = np.histogram(scaler.transform(train.values)[:, 8], 20)
    bars, tested = mark(chart, "column 8"), scaler.transform(test.values)[:, 8]
    assert_allclose(bars.x[::5], edges[:-1], atol=1e-12)
    assert_allclose(bars.y[2::5], 0.8 * counts / counts.max())
    assert_allclose(mark(chart, "test").x[:2], [tested.min(), tested.max()])
    looks_right(chart)


def test_neighbours(result, looks_right):
    chart, scores = neighbours_chart(result, "Nearest neighbours"), result.data.values
    distances = np.linalg.norm((scores - NEWCOMER) / scores.std(axis=0), axis=1)
    strokes, ring = mark(chart, "neighbours"), mark(chart, "reach")
    assert_allclose(np.c_[strokes.x[1::3], strokes.y[1::3]], scores[distances.argsort()[:5]])
    reach = np.linalg.norm((np.c_[ring.x, ring.y] - NEWCOMER) / scores.std(axis=0), axis=1)
    assert_allclose(reach, np.sort(distances)[4])
    looks_right(chart)


def test_tree(result, looks_right):
    chart, admitted = tree_chart(result, "Decision tree"), result.data.y == 1
    region, (x, y) = mark(chart, "region"), result.data.values.T
    assert ((x > np.nanmin(region.x)) & (y > np.nanmin(region.y)) == admitted).all()
    assert_allclose(mark(chart, "refused").y, y[~admitted])
    looks_right(chart)


def test_scaled(result, looks_right):
    chart = scaled_chart(result, "Scaled")
    refused, scaled = mark(chart, "refused"), StandardScaler().fit_transform(result.data.values)
    assert_allclose(np.c_[refused.x, refused.y], scaled[result.data.y == 0])
    assert mark(chart, "outlier").text[0].strip() == "Outlier 600 ↑"
    looks_right(chart)
