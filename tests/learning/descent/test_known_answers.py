"""Published values, and those of a step-by-step loop, on the reference tables."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

import explorer as ex
from explorer.learning.descent.pacing import steps_to_arrive
from explorer.learning.metrics import regression_metrics


@pytest.fixture
def opened(reference_tables):
    return lambda name, target=None, **more: ex.Dataset.from_frame(
        ex.read_table(reference_tables / name), target, **more
    )


def test_salaries(opened):
    data = opened("Salary_Data2.csv", "Salary", ordered={"EducationLevel": ["高中以下", "大學", "碩士以上"]})
    train, test = data.split(0.2, 87)
    settings = {"learning_rate": 1e-3, "iterations": 20_000, "start": [1, 2, 3, 4, 1]}
    run = ex.descend(train, **settings)
    assert_allclose(run.weights, [4.1182066673, 14.1420259016, -1.4578066342, -3.7844563833], atol=1e-10)
    assert run.bias == pytest.approx(50.95, abs=1e-10)
    costs = pd.Series(run.costs, run.steps)[[0, 1, 1000, 20_000]]
    assert_allclose(costs, [2729.8616487, 2718.6323154, 81.9541325, 25.2219209], atol=1e-7, rtol=0)
    assert (run.predictions(test)["residual"] ** 2).mean() == pytest.approx(18.1177959, abs=1e-7)
    new = pd.DataFrame([(5.3, "碩士以上", "城市A"), (7.2, "高中以下", "城市B")], columns=data.features)
    assert_allclose(run.predict(new), [65.5362555, 23.3667418], atol=1e-7, rtol=0)
    assert run.stable_rate == pytest.approx(0.3842056, abs=1e-7)
    needed = [
        steps_to_arrive(ex.descend(train, scaling=each, **settings))
        for each in ("none", "minmax", "standard")
    ]
    assert needed == [26_707, 18_025, 3_965]


def test_advertising(opened):
    data = opened("islr_Advertising.csv", "Sales")
    exact = ex.least_squares(data, scaling="none")
    assert_allclose([exact.bias, *exact.weights], [2.9389, 0.0458, 0.1885, -0.0010], atol=5e-5)
    assert regression_metrics(data.y, exact.predict(data))["R²"] == pytest.approx(0.897, abs=5e-4)


def test_food_trucks(opened):
    run = ex.descend(opened("ex1data1.txt"), 0.005, 1500, "none")
    assert_allclose([run.bias, *run.weights], [-3.6303, 1.1664], atol=5e-5)


def test_admissions(opened):
    data = opened("ex2data1.txt")
    for ours in (ex.least_squares(data, "none"), ex.descend(data, iterations=20_000)):
        assert_allclose([ours.original_bias, *ours.original_weights], [-25.161, 0.206, 0.201], atol=5e-4)
        assert ours.problem.costs(ours.theta[None])[0] == pytest.approx(0.203, abs=5e-4)
        assert ours.predictions(data)["residual"].sum() == 11


def test_norris(opened):
    exact = ex.least_squares(opened("norris.csv", "y"), scaling="none")
    assert_allclose([exact.bias, *exact.weights], [-0.262323073774029, 1.00211681802045], rtol=1e-11)
