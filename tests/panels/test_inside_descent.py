import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from explorer.charts.wire import Parts
from explorer.errors import ExplorerError
from explorer.learning.descent import descend
from explorer.learning.descent.byhand import rescaled
from explorer.learning.descent.problem import build_problem
from explorer.learning.steps import last
from explorer.panels.descent import PAGE
from explorer.panels.view import View

PANELS = {panel.name: panel for panel in PAGE.panels}
TRAIN = View().train


def viewed(settings):
    return View({key: str(value) for key, value in settings.items()})


def shown(tab, **settings):
    return last(PANELS[tab].draw(viewed(settings)))


def control(tab, key, **settings):
    return next(each for each in PANELS[tab].controls(viewed(settings)) if each.key == key)


@given(st.floats(-10, 10), st.floats(-100, 100))
def test_a_line_by_hand_costs_its_mean_squared_error(w, b):
    facts = shown("hand", hand_w=w, hand_b=b).facts
    assert facts["cost"] == pytest.approx(mean_squared_error(TRAIN.y, w * TRAIN.values[:, 0] + b))


def test_descent_takes_over_and_ends_at_least_squares():
    facts = shown("hand", hand_w=-1, hand_b=20, take_over=1).facts
    exact = LinearRegression().fit(TRAIN.values[:, :1], TRAIN.y)
    assert_allclose([facts["final_w"], facts["final_b"]], [exact.coef_[0], exact.intercept_], rtol=1e-3)


def test_two_classes_are_fitted_by_hand_and_three_are_refused():
    facts, train = (
        shown("hand", table="moons", hand_feature="x1", hand_w=-1, hand_b=0.5).facts,
        viewed({"table": "moons"}).train,
    )
    assert facts["cost"] == pytest.approx(log_loss(train.y, 1 / (1 + np.exp(train.values[:, 0] - 0.5))))
    with pytest.raises(ExplorerError, match="two classes"):
        shown("hand", table="iris")


def test_added_features_lower_the_cost_and_change_the_first_weight():
    frame = viewed({"table": "diabetes"}).train.frame
    x, y = frame.drop(columns="progression"), frame["progression"]
    facts, exact = shown("features", table="diabetes", features_used=10).facts, LinearRegression().fit(x, y)
    assert facts["weight"] == pytest.approx(exact.coef_[list(x).index(facts["first"])])
    assert facts["cost"] == pytest.approx(mean_squared_error(y, exact.predict(x)))
    assert facts["cost"] < 0.8 * facts["first_cost"] and facts["weight"] < 0.7 * facts["first_weight"]


def test_added_features_for_classes_match_logistic_regression():
    train = viewed({"table": "moons"}).train
    x = StandardScaler().fit_transform(train.values)
    chances = LogisticRegression(tol=1e-10).fit(x, train.y).predict_proba(x)
    assert shown("features", table="moons", features_used=2).facts["cost"] == pytest.approx(
        log_loss(train.y, chances)
    )


@pytest.mark.parametrize("table", ["salary", "moons", "iris"])
def test_each_frame_is_the_next_step(table):
    state = shown("step", table=table)
    assert list(state.playback.counter) == [str(step) for step in range(21)]
    updates = [rows[4][2] for rows in state.pictures[0].frames]
    assert [each.split(" = ")[1] for each in updates[:-1]] == [each.split(" − ")[0] for each in updates[1:]]
    assert state.facts["next_cost"] < state.facts["start_cost"]


def test_a_step_too_long_is_said_to_overshoot():
    assert "overshoots" in shown("step", rate=1.5).caption


@pytest.mark.parametrize("plane", [{}, {"plane_x": -1}, {"plane_x": 1, "plane_y": 2}])
def test_descent_starts_from_the_point_chosen_on_any_slice(plane):
    state = shown("landscape", start_x=12, start_y=-7, **plane)
    (start,) = [trace for trace in state.pictures[0].data if (trace.meta or {}).get("role") == "path start"]
    assert_allclose([start.x[0], start.y[0]], [12, -7])
    assert state.facts["cost"] == pytest.approx(state.facts["lowest"])
    assert ("exact" in state.caption) == (plane.get("plane_x") == -1)


def test_momentum_wins_by_steps_and_stochastic_by_rows():
    assert shown("race").facts["winner"] == "Momentum"
    facts = shown("race", race_by="rows").facts
    assert facts["winner"] == "Stochastic" and facts["sgd_rows"] < facts["batch_rows"] / 50


def test_a_race_is_seeded():
    facts = shown("race", racers="minibatch", race_seed=3, batch_size=8).facts
    run = descend(TRAIN, facts["rate"], optimiser="minibatch", seed=3, batch_size=8)
    assert facts["minibatch_cost"] == pytest.approx(run.costs[-1], rel=1e-12)
    assert facts["minibatch_cost"] != shown("race", racers="minibatch", batch_size=8).facts["minibatch_cost"]


def test_a_pinned_run_keeps_its_settings():
    (pin,) = control("compare", "pinned", scaling="minmax", iterations=30).values
    facts = shown("compare", pinned=pin, rate=0.3).facts
    assert facts["pinned_cost"] == pytest.approx(descend(TRAIN, facts["pinned_rate"], 30, "minmax").costs[-1])
    assert facts["cost"] == pytest.approx(descend(TRAIN, 0.3).costs[-1])
    assert facts["good_from"] < facts["good_to"] <= facts["limit"] < facts["diverges_from"]


def test_a_bad_pin_is_dropped_with_a_note():
    view = View({"pinned": '{"rate":"fast"}'})
    assert "pinned_cost" not in last(PANELS["compare"].draw(view)).facts
    assert view.rejected == ["pinned"]


def test_no_rate_is_good_when_none_arrives():
    assert np.isnan(shown("compare", scaling="none", iterations=5).facts["good_from"])


@given(st.sampled_from(["none", "minmax", "robust"]), st.sampled_from(["salary", "iris"]), st.integers(0, 99))
def test_rescaled_parameters_are_the_same_model(scaling, table, seed):
    train = viewed({"table": table}).train
    source, target = build_problem(train), build_problem(train, scaling)
    thetas = np.random.default_rng(seed).normal(size=(3, source.size))
    assert_allclose(target.costs(rescaled(thetas, source, target)), source.costs(thetas))


def test_the_defaults_overfit_and_a_penalty_cures_it():
    facts = shown("overfit").facts
    assert facts["validation"] > 5 * facts["best_validation"] and facts["train"] < facts["best_train"]
    assert shown("overfit", l2=10).facts["validation"] < facts["validation"] / 10


def test_validation_rows_come_from_the_training_part_and_the_end_is_ridge():
    train = viewed({"table": "wave"}).train
    x, held, y, held_y = train_test_split(train.values, train.y, test_size=0.5, random_state=0)
    steps = StandardScaler(), PolynomialFeatures(4, include_bias=False), StandardScaler(), Ridge(2)
    error = mean_squared_error(held_y, make_pipeline(*steps).fit(x, y).predict(held))
    assert shown("overfit", table="wave", poly_degree=4, l2=2).facts["validation"] == pytest.approx(error)


@pytest.mark.parametrize("tab", list(PANELS)[1:])
def test_only_marks_change_along_a_slider(tab):
    def bases(**settings):
        return [Parts().picture(picture).get("base") for picture in shown(tab, **settings).pictures]

    for each in PANELS[tab].controls(View()):
        if each.kind == "slider":
            assert bases(**{each.key: each.values[0]}) == bases(**{each.key: each.values[-1]}), each.key


def test_stochastic_descent_is_unsteady_before_it_diverges():
    sweep = shown("compare", table="moons", optimiser="sgd").pictures[2]
    assert [trace.meta["role"] for trace in sweep.data if trace.fill] == [
        "slow",
        "good",
        "diverging",
        "unsteady",
    ]
