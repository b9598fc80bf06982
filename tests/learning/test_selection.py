"""Folds, curves, searches and fitted models: their choices, their refusals and their secrecy."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score, validation_curve

from explorer.errors import ExplorerError
from explorer.learning import fitting
from explorer.learning.curve import axis_values, complexity_curve
from explorer.learning.fitting import fit, fit_steps
from explorer.learning.folds import largest_k
from explorer.learning.metrics import confusion_matrix, regression_metrics
from explorer.learning.models import MODELS
from explorer.learning.quiet import quietly
from explorer.learning.search import default_grid, grid_search, search_size
from explorer.learning.validation import baseline, cross_validate
from explorer.tables.builtin import load
from explorer.tables.dataset import Dataset
from tests import reference
from tests.learning.examples import TASKS, close, table


def small(**columns):
    return Dataset.from_frame(pd.DataFrame(columns), "y", features=["x"])


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("model", [name for name in MODELS if name != "linear"])
def test_curve_is_validation_curve(model, task):
    features, target, data = table(task, mixed=model != "polynomial")
    values = [1, 2] if model == "polynomial" else [1, 3, 16]
    [(name, renamed)] = reference.grid({MODELS[model].axis.parameter: values}).items()
    scores = validation_curve(
        reference.pipeline(features, model, task),
        features,
        target,
        param_name=name,
        param_range=renamed,
        scoring=reference.SCORING[task],
        cv=reference.folds(task, 2),
    )
    curve = complexity_curve(data, model, values, k=2)
    close([curve.train, curve.validation], reference.errors(task, scores))
    assert (curve.seconds > 0).all()


@pytest.mark.parametrize("model", ["tree", "knn"])
def test_best_and_simplest_follow_the_direction_of_complexity(model):
    curve = complexity_curve(load("salary"), model)
    means = curve.validation.mean(axis=1)
    limit = means.min() + curve.validation[means.argmin()].std(ddof=1) / np.sqrt(5)
    assert curve.best == curve.values[means.argmin()]
    assert curve.simplest == (min if model == "tree" else max)(np.array(curve.values)[means <= limit])


@pytest.mark.parametrize(
    ("options", "folds"),
    [
        ({"shuffle": False}, KFold(5)),
        ({"leave_one_out": True}, LeaveOneOut()),
        ({"scaling": "minmax"}, reference.folds("regression")),
        ({"scaling": "none"}, reference.folds("regression")),
    ],
)
def test_fold_options(options, folds):
    features, target, data = table("regression", mixed=False, rows=20)
    pipeline = reference.pipeline(features, "knn", scaling=options.get("scaling", "standard"))
    ours = cross_validate(data, "knn", **options)
    close(
        ours.validation,
        -cross_val_score(pipeline, features, target, cv=folds, scoring="neg_mean_squared_error"),
    )
    for fold, (_train, validation) in enumerate(folds.split(features)):
        assert np.flatnonzero(ours.fold_of_row == fold).tolist() == validation.tolist()


@pytest.mark.parametrize("task", TASKS)
def test_baseline_is_a_dummy_on_the_same_folds(task):
    features, target, data = table(task, rows=77)
    dummy = DummyClassifier() if data.classes else DummyRegressor()
    scores = cross_val_score(
        dummy, features, target, cv=reference.folds(task), scoring=reference.SCORING[task]
    )
    close(baseline(data).validation, reference.errors(task, scores))


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("model", ["ridge", "tree", "knn"])
def test_the_test_rows_change_nothing(model, task):
    features, target, data = table(task)
    tested = data.split(seed=4)[1].index
    features.loc[tested, ["a", "b", "town"]] = [1e6, np.nan, "elsewhere"]
    target[tested] = target[tested] if data.classes else -1e6  # classes decide the split itself
    changed = Dataset.from_frame(features.assign(y=target), "y")
    before, after = (grid_search(each.split(seed=4)[0], model, k=3) for each in (data, changed))
    np.testing.assert_array_equal(before.validation, after.validation)
    assert before.best_params == after.best_params
    first, second = before.best_model.preparation, after.best_model.preparation
    assert first.names == second.names
    np.testing.assert_array_equal(first.matrix(features), second.matrix(features))


def test_a_small_class_limits_k_and_is_named():
    data = small(x=[1, 5, 2, 8, 3, 4], y=list("aabbcc"))
    assert largest_k(data)[0] == 2
    assert largest_k(load("salary")) == (20, "")
    with pytest.raises(ExplorerError, match=r"“a”.*at most 2"):
        cross_validate(data, "tree", k=3)


@pytest.mark.parametrize("model", ["linear", "ridge", "tree"])
@pytest.mark.parametrize("x", [list("ABABAC"), [0.1] * 6, [1, 2, None, None, None, None]])
def test_rare_categories_constants_and_blanks_give_finite_errors(model, x):
    errors = cross_validate(small(x=x, y=[1, 2, 3, 4, 5, 7]), model, k=3).validation
    assert (errors < 40).all()


def test_sorted_classes_do_harm_only_when_asked_to():
    iris = load("iris")
    assert cross_validate(iris, "tree", k=3).mean < 0.1
    assert cross_validate(iris, "tree", k=3, shuffle=False, stratify=False).mean == 1


def test_a_row_per_fold_still_has_a_winner():
    search = grid_search(
        small(x=[1, 2, 4, 8, 9], y=[1, 2, 4, 8, 9]), "knn", k=5, grid={"n_neighbors": [4, 1]}
    )
    assert search.best_params == {"n_neighbors": 1}


def test_table_and_near_ties():
    search = grid_search(load("salary"), "tree", {"min_samples_leaf": [5], "max_depth": [1, 3, None]})
    assert list(search.table) == ["min_samples_leaf", "max_depth", "mean", "std"]
    assert search.table["max_depth"].tolist() == [1, 3, None]
    limit = search.best_error + search.validation[search.best_index].std(ddof=1) / np.sqrt(5)
    assert search.near_ties.tolist() == (search.table["mean"] <= limit).tolist()
    assert not search.near_ties[0]


def test_defaults_fit_the_table():
    data = table("regression", rows=20)[2]
    assert max(axis_values(data, "knn")) == max(default_grid(data, "knn")["n_neighbors"]) == 15
    assert axis_values(load("breast_cancer"), "polynomial") == [1, 2]
    assert search_size(data, "forest").fits == 80


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: fit(data, "svm"), "Choose from"),
        (lambda data: fit(data.frame, "tree"), "Give a Dataset"),
        (lambda data: fit(data, "tree", depth=3), "max_depth"),
        (lambda data: fit(data, "tree", max_depth=2.5), "whole number"),
        (lambda data: fit(data, "tree", max_depth=True), "whole number"),
        (lambda data: fit(data, "ridge", alpha=np.nan), "a number from"),
        (lambda data: fit(data, "tree", scaling="huge"), "Scaling"),
        (lambda data: fit(data, "polynomial", degree=10), "184,756 terms"),
        (lambda data: fit(data, "tree").error(load("wave")), "own target"),
        (lambda data: cross_validate(data, "knn", n_neighbors=400), "353 training rows"),
        (lambda data: cross_validate(data, "tree", k=1), "K must"),
        (lambda data: cross_validate(data, "tree", seed=-1), "seed"),
        (lambda data: complexity_curve(data, "tree", []), "list of 1"),
        (lambda data: complexity_curve(data, "tree", range(10**12)), "list of 1"),
        (lambda data: complexity_curve(data, "tree", max_depth=3), "varies"),
        (lambda data: grid_search(data, "tree", {"max_depth": 3}), "list of 1"),
        (lambda data: grid_search(data, "tree", [3]), "dictionary"),
        (
            lambda data: grid_search(
                data, "forest", dict.fromkeys(["max_depth", "n_estimators"], range(1, 1001))
            ),
            "5,000,000 fits",
        ),
        (
            lambda data: grid_search(
                data, "forest", {"min_samples_leaf": range(1, 500), "n_estimators": [2000]}
            ),
            "minutes",
        ),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ExplorerError, match=message):
        call(load("diabetes"))


def test_overflow_is_explained():
    with pytest.raises(ExplorerError, match="too large"):
        fit(small(x=[1e29, 2, 3], y=[1, 2, 3]), "polynomial", degree=15, scaling="none")


@pytest.mark.parametrize("model", ["linear", "polynomial", "ridge", "lasso"])
def test_logistic_forms_converge(model):
    estimator = fit(load("penguins"), model).estimator
    solver = estimator[-1] if model == "polynomial" else estimator
    assert solver.n_iter_.max() < solver.max_iter


def test_only_our_own_warnings_are_silenced():
    with warnings.catch_warnings(record=True, action="always") as caught:
        with quietly():
            warnings.warn("ours", ConvergenceWarning, stacklevel=1)
        warnings.warn("theirs", ConvergenceWarning, stacklevel=1)
    assert [str(each.message) for each in caught] == ["theirs"]


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("model", ["forest", "boosting"])
def test_an_ensemble_grown_in_steps_is_the_same(model, task, monkeypatch):
    monkeypatch.setattr(fitting, "STEP_SECONDS", 0)
    features, target, data = table(task)
    *growing, ours = fit_steps(data, model, n_estimators=9)
    theirs = reference.pipeline(features, model, task, n_estimators=9).fit(features, target)
    assert growing == [None] * 4
    if data.classes:
        close(ours.probabilities(features), theirs.predict_proba(features))
    else:
        close(ours.predictions(data)["residual"], target - theirs.predict(features))


def test_metrics():
    actual, predicted = np.random.default_rng(0).integers(0, 3, (2, 30))
    named = ["mean_squared_error", "root_mean_squared_error", "mean_absolute_error", "r2_score"]
    expected = [getattr(metrics, name)(actual, predicted) for name in named]
    close(list(regression_metrics(actual, predicted).values()), expected)
    close(confusion_matrix(actual, predicted, 3), metrics.confusion_matrix(actual, predicted))
    assert np.isnan(regression_metrics([0.1] * 3, [1, 2, 3])["R²"])
