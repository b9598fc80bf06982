import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from explorer.charts.adding import added_cost_chart, first_weight_chart
from explorer.charts.byhand import hand_contour_chart, residual_chart
from explorer.charts.comparing import Entrant, costs_chart, paths_chart, sweep_chart
from explorer.charts.stopping import stopping_chart, validation_chart
from explorer.charts.surface import HEIGHT, surface_chart
from explorer.charts.theme import SERIES
from explorer.charts.update import gradient_chart, update_sheet
from explorer.learning.descent import descend
from explorer.learning.descent.adding import addition_steps
from explorer.learning.descent.byhand import line_on
from explorer.learning.descent.comparing import exact_sweep
from explorer.learning.descent.landscape import landscape, surface
from explorer.learning.descent.stopping import halves, watched_steps
from explorer.learning.steps import last
from explorer.tables.builtin import load
from tests.pictures import mark

TRAIN = load("salary").split()[0]
YEARS = TRAIN.values[:, 0]
RUN = descend(TRAIN, 0.15, 3)
LAND = landscape(RUN.problem, (4, 0))
GRADIENTS = np.array([RUN.problem.gradient(theta) for theta in RUN.path])


@pytest.fixture(scope="module")
def entrants():
    runs = descend(TRAIN, 0.05, 60), descend(TRAIN, 0.05, 60, optimiser="sgd")
    return [Entrant("batch", "Batch", runs[0], SERIES[0]), Entrant("sgd", "SGD", runs[1], SERIES[2], "dot")]


@pytest.fixture(scope="module")
def added():
    return last(addition_steps(load("diabetes"), ["bmi", "s5", "bp"]))


def test_residuals(looks_right):
    chart = residual_chart(line_on(TRAIN, "YearsExperience"), np.array([[2.0, 40]]))
    assert_allclose(mark(chart, "residuals").y[::3], TRAIN.y)
    assert_allclose(mark(chart, "residuals").y[1::3], 2 * YEARS + 40)
    assert_allclose(mark(chart, "fit").y, 2 * mark(chart, "fit").x + 40)
    looks_right(chart)


def test_contours_by_hand(looks_right):
    chart = hand_contour_chart(line_on(TRAIN, "YearsExperience"), np.array([[1.0, 20]]))
    slope, intercept = np.polyfit(YEARS, TRAIN.y, 1)
    assert_allclose([mark(chart, "here").x, mark(chart, "here").y], [[20], [1]])
    assert_allclose([mark(chart, "optimum").x, mark(chart, "optimum").y], [[intercept], [slope]])
    looks_right(chart)


def test_cost_by_features(added, looks_right):
    chart, data = added_cost_chart(added, 2, 3, "MSE"), load("diabetes").select(["bmi", "s5"])
    unexplained = 1 - LinearRegression().fit(data.values, data.y).score(data.values, data.y)
    assert_allclose(mark(chart, "current").y, unexplained * data.y.var())
    looks_right(chart)


def test_first_weight(added, looks_right):
    chart, data = first_weight_chart(added, 2, 3), load("diabetes").select(["bmi", "s5"])
    assert_allclose(mark(chart, "current").y, LinearRegression().fit(data.values, data.y).coef_[0])
    looks_right(chart)


def test_update_in_numbers(looks_right):
    sheet, mean = update_sheet(RUN, GRADIENTS), TRAIN.y.mean()
    assert sheet.frames[0][5][2] == f"0 − 0.15 × (−{2 * mean:.4g}) = {0.3 * mean:.4g}"
    assert sheet.frames[0][1][2] == f"{np.mean(TRAIN.y**2):,.0f}"
    looks_right(sheet)


def test_the_arrow_points_to_the_next_step(looks_right):
    chart = gradient_chart(RUN, GRADIENTS, LAND)
    arrow = mark(chart, "arrow").meta["frames"]
    assert_allclose(np.array(arrow["x"])[:-1, 1], RUN.path[1:, 4])
    assert_allclose(np.array(arrow["y"])[:-1, 1], RUN.path[1:, 0])
    looks_right(chart)


def test_surface(looks_right):
    ground = surface(LAND, [0] * 5)
    chart, thetas = surface_chart(RUN, ground, 30), np.tile(RUN.problem.optimum, (4, 1))
    thetas[:, [4, 0]] = RUN.path[:, [4, 0]]
    costs = ((thetas @ RUN.problem.design.T - TRAIN.y) ** 2).mean(axis=1)
    assert_allclose(mark(chart, "path").y - mark(chart, "shadow").y, HEIGHT * costs / ground.costs.max())
    looks_right(chart)


def test_costs_by_rows_seen(entrants, looks_right):
    chart = costs_chart(entrants, 10_000, by_rows=True)
    assert [mark(chart, role).x[-1] for role in ("batch", "sgd")] == [60 * len(TRAIN), 60]
    assert_allclose(mark(chart, "sgd").y, entrants[1].run.costs)
    looks_right(chart)


def test_paths(entrants, looks_right):
    chart = paths_chart(entrants, LAND)
    assert_allclose(mark(chart, "sgd").x, entrants[1].run.path[:, 4])
    assert_allclose(mark(chart, "batch").y, entrants[0].run.path[:, 0])
    looks_right(chart)


def test_sweep_of_rates(looks_right):
    rates = np.geomspace(1e-4, 2, 50)
    chart = sweep_chart(exact_sweep(RUN.problem, rates, 100, None), descend(TRAIN, 0.01, 100))
    assert_allclose(
        mark(chart, "sweep").y[:40:8], [descend(TRAIN, rate, 100).costs[-1] for rate in rates[:40:8]]
    )
    assert mark(chart, "diverging").x[0] == rates[rates > RUN.stable_rate][0]
    assert mark(chart, "slow").x[1] == mark(chart, "good").x[0]
    looks_right(chart)


def test_the_best_stop_is_the_best_of_every_step(looks_right):
    rows = halves(TRAIN, 0)
    chart, run = stopping_chart(last(watched_steps(rows, 5, 0.0)), 10), descend(rows.fitted, degree=5)
    errors = ((run.path @ run.problem.rows(rows.validation).T - rows.validation.y) ** 2).mean(axis=1)
    assert_allclose([mark(chart, "best").x[0], mark(chart, "best").y[0]], [errors.argmin(), errors.min()])
    looks_right(chart)


def test_wild_predictions_are_counted(looks_right):
    rows = halves(TRAIN, 0)
    watched = last(watched_steps(rows, 5, 0.0))
    chart = validation_chart(watched, rows)
    assert_allclose(mark(chart, "validation").y, watched.run.predict(rows.validation))
    assert "Off the chart" in chart.layout.title.subtitle.text
    looks_right(chart)
