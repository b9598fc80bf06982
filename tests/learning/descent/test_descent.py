import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

import explorer as ex
from explorer.learning.descent.landscape import contours, landscape, usual_pair
from explorer.learning.descent.optimisers import OPTIMISERS
from explorer.learning.descent.pacing import playback_frames, steps_to_arrive
from explorer.learning.descent.problem import problem_for
from tests.learning.descent.loop import looped, textbook


def table(x, y, **options):
    frame = pd.DataFrame(np.reshape(x, (len(y), -1))).add_prefix("x")
    return ex.Dataset.from_frame(frame.assign(y=y), "y", features=list(frame), **options)


@given(
    seed=st.integers(0, 999),
    rows=st.integers(3, 12),
    columns=st.integers(1, 8),
    share=st.floats(0.001, 1.02),
    twist=st.sampled_from(["plain", "duplicate", "constant", "huge"]),
)
def test_the_closed_form_is_the_textbook_loop(seed, rows, columns, share, twist):
    random = np.random.default_rng(seed)
    x, y, start = (
        random.normal(size=(rows, columns)),
        random.normal(size=rows),
        random.normal(size=columns + 1),
    )
    x[:, -1] = {"plain": x[:, -1], "duplicate": x[:, 0], "constant": 0.1, "huge": 1e5 + x[:, -1]}[twist]
    data = table(x, y)
    rate = share * ex.descend(data, scaling="none").stable_rate
    run = ex.descend(data, rate, 60, "none", start)
    path, costs = textbook(x, y, rate, 60, start)
    assert_allclose(run.path, path, rtol=1e-8, atol=1e-9)
    assert_allclose(run.costs, costs, rtol=1e-7, atol=1e-10)
    assert run.diverged == (share > 1)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("name", ["diabetes", "moons"])
def test_each_optimiser_matches_its_reference(optimiser, name):
    data = ex.load(name)
    run = ex.descend(data, 0.01, 1234, optimiser=optimiser, seed=3)
    theta, costs = looped(
        StandardScaler().fit_transform(data.values), data.y, optimiser, 0.01, 1234, name == "moons", seed=3
    )
    assert_allclose(run.path[-1], theta, rtol=1e-8)
    assert_allclose(run.costs[1:], costs[run.steps[1:] - 1], rtol=1e-8)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("name", ["salary", "moons"])
def test_default_rates_converge(optimiser, name):
    run = ex.descend(ex.load(name), optimiser=optimiser)
    assert run.costs[-1] < 1.15 * run.problem.costs(run.destination[None])[0]


@given(
    seed=st.integers(0, 999),
    name=st.sampled_from(["salary", "moons", "iris"]),
    alpha=st.sampled_from([0, 30]),
)
def test_gradients_match_finite_differences(seed, name, alpha):
    problem = problem_for(ex.load(name), alpha=alpha, degree=1 + seed % 2)
    theta = np.random.default_rng(seed).normal(size=problem.size)
    numeric = approx_fprime(theta, lambda at: problem.costs(at[None])[0], 1e-6)
    assert_allclose(problem.gradient(theta), numeric, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("scaling", ["none", "minmax", "standard", "robust"])
def test_original_units_are_scikit_learns(scaling):
    data = ex.load("diabetes")
    exact, theirs = ex.least_squares(data, scaling), LinearRegression().fit(data.values, data.y)
    assert_allclose(
        [*exact.original_weights, exact.original_bias], [*theirs.coef_, theirs.intercept_], rtol=1e-9
    )


def test_the_penalised_optimum_is_ridge():
    data = ex.load("diabetes")
    ridge = Ridge(alpha=25).fit(StandardScaler().fit_transform(data.values), data.y)
    for ours in (ex.least_squares(data, alpha=25), ex.descend(data, iterations=50_000, alpha=25)):
        assert_allclose([*ours.weights, ours.bias], [*ridge.coef_, ridge.intercept_], rtol=1e-9)


def test_more_columns_than_rows_gives_scikit_learns_solution():
    x, y = np.random.default_rng(0).normal(size=(4, 9)), [1.0, 5, 2, 7]
    assert_allclose(ex.least_squares(table(x, y), "none").weights, LinearRegression().fit(x, y).coef_)
    run = ex.descend(table(x, y), iterations=100_000, start=np.arange(10))
    assert_allclose(run.path[-1], run.destination, atol=1e-9)


def test_softmax_reaches_scikit_learns_probabilities():
    data = ex.load("iris")
    x = StandardScaler().fit_transform(data.values)
    theirs = LogisticRegression(alpha=2 * 3, tol=1e-10, max_iter=9999).fit(x, data.y)
    for ours in (ex.least_squares(data, alpha=3), ex.descend(data, iterations=5000, alpha=3)):
        assert_allclose(ours.probabilities(data), theirs.predict_proba(x), atol=1e-6)
        assert list(ours.weights.columns) == list(data.classes)


@pytest.mark.parametrize("name", ["iris", "penguins", "breast_cancer"])
def test_separable_classes_have_no_optimum(name):
    with pytest.raises(ex.ExplorerError, match="separates"):
        ex.least_squares(ex.load(name).split()[0])


def test_divergence_is_recorded_up_to_overflow_and_names_the_limit():
    run = ex.descend(table([100, 200, 300, 400], [201, 401, 601, 801]), 0.01, scaling="none")
    assert run.diverged and len(run.steps) > 5
    assert np.isfinite(run.path).all() and np.isfinite(run.costs).all()
    with pytest.raises(ex.ExplorerError, match=r"1\.333e-05"):
        run.predict(pd.DataFrame({"x0": [1]}))
    assert ex.descend(ex.load("salary"), 5, optimiser="sgd").diverged


def test_a_row_with_no_target_is_left_out():
    data = table([1, 2, 3, 4], [3, 5, np.nan, 9])
    run = ex.descend(data)
    assert data.rows_without_target == 1
    assert_allclose([run.original_weights["x0"], run.original_bias], [2, 1])


@pytest.mark.parametrize(("labels", "loss"), [([0, 1], 0), ([1, 0], 1000)])
def test_log_loss_never_takes_the_log_of_zero(labels, loss):
    assert ex.descend(table([-1000, 1000], labels), 1e-9, 1, "none", [1, 0]).costs[0] == loss


def test_a_constant_column_gets_no_weight():
    data = table([[1, 0.1], [2, 0.1], [4, 0.1]], [3, 5, 9])
    assert ex.least_squares(data).weights["x1"] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    "wrong",
    [{"learning_rate": 0}, {"learning_rate": "fast"}, {"iterations": 0}, {"start": [1]}, {"start": "ab"},
     {"scaling": "z"}, {"optimiser": "x"}, {"alpha": -1}, {"degree": 12}, {"learning_rate": np.nan}],
)  # fmt: skip
def test_mistakes_are_explained(wrong):
    with pytest.raises(ex.ExplorerError):
        ex.descend(ex.load("salary"), **wrong)


def test_playback_spends_its_time_where_the_parameters_move():
    run = ex.descend(ex.load("salary"), 0.01, 100_000)
    shown = run.steps[playback_frames(run)]
    assert list(shown[:5]) == [0, 1, 2, 3, 4] and shown[-1] == 100_000
    assert np.mean(shown <= steps_to_arrive(run)) > 0.7


@pytest.mark.parametrize("name", ["salary", "moons"])
@pytest.mark.parametrize("scaling", ["none", "standard"])
def test_contours_are_level(name, scaling):
    problem = problem_for(ex.load(name), scaling)
    for pair in (usual_pair(problem), None):
        land = landscape(problem, pair)
        costs = land.costs(contours(land))
        assert (np.ptp(costs, axis=1) < (0.03 if problem.classes else 1e-9) * costs.mean(axis=1)).all()
        assert (np.diff(costs.mean(axis=1)) > 0).all()
