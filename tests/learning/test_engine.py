"""Everything that the engine scores, against scikit-learn's own tools on a Pipeline."""

import pickle
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from threadpoolctl import ThreadpoolController

from explorer.learning import engine, sweeps
from explorer.learning.curve import complexity_curve, complexity_curve_steps
from explorer.learning.fitting import fit
from explorer.learning.folds import k_folds
from explorer.learning.growing import Boosting
from explorer.learning.models import MODELS
from explorer.learning.search import grid_search, grid_search_steps
from explorer.learning.validation import cross_validate
from explorer.tables.builtin import load
from tests import reference
from tests.learning.examples import TASKS, close, table

GRIDS = {
    "linear": {"fit_intercept": [False, True]},
    "polynomial": {"degree": [1, 2]},
    "ridge": {"alpha": [30, 0.1]},
    "lasso": {"alpha": [3, 0.1]},
    "tree": {"max_depth": [None, 2, 30]},
    "forest": {"max_depth": [2, None], "n_estimators": [6, 2]},
    "boosting": {"learning_rate": [0.1, 0.5], "n_estimators": [2, 7]},
    "knn": {"n_neighbors": [8, 1]},
}


def test_every_model_is_compared():
    assert GRIDS.keys() == MODELS.keys()


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("model", GRIDS)
def test_scores_and_winner_are_scikit_learns(model, task, mixed):
    features, target, data = table(task, mixed)
    theirs = GridSearchCV(
        reference.pipeline(features, model, task, seed=3),
        reference.grid(GRIDS[model]),
        scoring=reference.SCORING[task],
        cv=reference.folds(task, 3, seed=3),
        error_score="raise",
    ).fit(features, target)
    expected = reference.errors(task, [theirs.cv_results_[f"split{fold}_test_score"] for fold in range(3)]).T

    with warnings.catch_warnings(action="error"):
        search = grid_search(data, model, GRIDS[model], k=3, seed=3)
        folds = cross_validate(data, model, k=3, seed=3, **search.cells[0])
        predicted = search.best_model.predict(features)
    close(search.validation, expected)
    close(search.table["std"], theirs.cv_results_["std_test_score"])
    close(folds.validation, expected[0])
    assert search.best_index == theirs.best_index_
    same = np.testing.assert_array_equal if data.classes else close
    same(predicted, theirs.predict(features))


@given(
    model=st.sampled_from(["tree", "forest", "boosting"]),
    task=st.sampled_from(TASKS),
    mixed=st.booleans(),
    seed=st.integers(0, 2**32 - 1),
    params=st.fixed_dictionaries(
        {"max_depth": st.none() | st.integers(1, 12)},
        optional={
            "min_samples_leaf": st.integers(1, 9),
            "min_samples_split": st.integers(2, 20),
            "max_features": st.sampled_from([1, 2, 50, 0.5, 1.0, "sqrt", "log2", None]),
        },
    ),
)
def test_directly_grown_trees_equal_the_estimators(model, task, mixed, seed, params):
    data = table(task, mixed, seed=seed)[2]
    params = params if model == "tree" else params | {"n_estimators": 12}
    folds = cross_validate(data, model, k=2, seed=seed, **params)
    train, validation = map(data.take, k_folds(data, 2, seed)[0])
    fitted = fit(train, model, seed=seed, **params)
    theirs = replace(fitted, estimator=clone(fitted.estimator).fit(fitted.preparation.matrix(train), train.y))
    close([folds.train[0], folds.validation[0]], [theirs.error(train), theirs.error(validation)])
    np.testing.assert_array_equal(fitted.predict(validation), theirs.predict(validation))
    np.testing.assert_array_equal(
        fitted.estimator.feature_importances_, theirs.estimator.feature_importances_
    )


def test_a_planted_forest_is_scikit_learns_own_even_without_one_class():
    iris = load("iris")
    data = iris.take(np.flatnonzero(iris.y != 1))
    ours = pickle.loads(pickle.dumps(fit(data, "forest", seed=3, n_estimators=7).estimator))
    theirs = RandomForestClassifier(7, random_state=3).fit(data.values, data.y)
    assert repr(ours.estimators_) == repr(theirs.estimators_) and ours.get_params() == theirs.get_params()
    np.testing.assert_array_equal(ours.estimators_samples_, theirs.estimators_samples_)
    np.testing.assert_array_equal(ours.predict_proba(iris.values), theirs.predict_proba(iris.values))


@pytest.mark.parametrize("params", [{"subsample": 0.5}, {"max_leaf_nodes": 3}, {"ccp_alpha": 0.1}])
def test_parameters_outside_the_fast_path_are_honoured(params):
    features, target, data = table("regression", mixed=False)
    train, validation = k_folds(data, 2, 0)[0]
    theirs = reference.pipeline(features, "boosting", n_estimators=4, **params)
    theirs.fit(features.iloc[train], target[train])
    expected = np.mean((theirs.predict(features.iloc[validation]) - target[validation]) ** 2)
    close(cross_validate(data, "boosting", k=2, n_estimators=4, **params).validation[0], expected)


@pytest.mark.parametrize("mixed", [False, True])
@pytest.mark.parametrize("task", TASKS)
def test_boosting_rounds_as_scikit_learn_does(task, mixed):
    """To the last bit, because any other rounding breaks later ties differently."""
    data = table(task, mixed)[2]
    fitted = fit(data, "boosting", n_estimators=1)
    matrix = fitted.preparation.matrix(data).astype(np.float32)
    theirs = clone(fitted.estimator).set_params(n_estimators=40).fit(matrix, data.y)
    ours = Boosting(theirs, [matrix], data.y)
    for _round in range(40):
        ours.add()
    sums = theirs.decision_function(matrix) if data.classes else theirs.predict(matrix)
    np.testing.assert_array_equal(ours.sums[0].squeeze(), sums)


def test_one_feature_is_not_all_features():
    data = table("regression")[2]
    search = grid_search(data, "tree", {"max_features": [1, 1.0]})
    close(
        search.validation, [cross_validate(data, "tree", max_features=each).validation for each in (1, 1.0)]
    )


@pytest.fixture
def tiny_steps(monkeypatch):
    monkeypatch.setattr(engine, "STEP_SECONDS", 0)


@pytest.mark.usefixtures("tiny_steps")
def test_steps_grow_from_the_cheap_end_and_name_no_unscored_winner():
    steps = list(complexity_curve_steps(load("salary"), "tree", [9, 1, 4], k=2))
    assert [step.progress for step in steps] == pytest.approx(np.arange(1, 7) / 6)
    assert (steps[0].best, steps[0].simplest, steps[1].best) == (None, None, 1)
    assert steps[-1].done


@pytest.mark.usefixtures("tiny_steps")
def test_any_thread_may_take_the_next_step_and_none_works_between():
    data, grid = load("moons"), {"n_estimators": [2, 3]}
    steps, threads, seen = grid_search_steps(data, "boosting", grid, k=2), threading.active_count(), []
    while not seen or not seen[-1].done:
        with ThreadPoolExecutor(1) as pool:
            seen.append(pool.submit(next, steps).result())
        assert threading.active_count() <= threads
    assert seen[0].best_params is None
    assert not seen[0].near_ties.any()
    close(seen[-1].validation, grid_search(data, "boosting", grid, k=2).validation)


@pytest.mark.usefixtures("tiny_steps")
@pytest.mark.parametrize("model", ["tree", "forest", "boosting", "knn"])
def test_work_survives_pickling_between_steps(model, monkeypatch):
    data, work = table("classification")[2], engine._work
    expected = complexity_curve(data, model, [1, 3], k=2).validation
    monkeypatch.setattr(engine, "_work", lambda *task: work(*pickle.loads(pickle.dumps(task))))
    close(complexity_curve(data, model, [1, 3], k=2).validation, expected)


def test_threads_change_no_score():
    data, grid = load("diabetes"), {"max_depth": [3, None], "n_estimators": [4, 12]}
    with parallel_config("sequential"):
        alone = grid_search(data, "forest", grid)
    np.testing.assert_array_equal(grid_search(data, "forest", grid).validation, alone.validation)


def test_every_worker_has_one_blas_thread_and_the_callers_limit_comes_back(monkeypatch):
    blas, seen, score = ThreadpoolController().select(user_api="blas"), set(), sweeps.error
    monkeypatch.setattr(sweeps, "error", lambda *args: seen.update(threads(blas)) or score(*args))
    with blas.limit(limits=2):
        before = threads(blas)
        grid_search(load("diabetes"), "forest", {"n_estimators": [20]})
        assert (seen, threads(blas)) == ({1}, before)


def threads(blas):
    return {library["num_threads"] for library in blas.info()}


def test_a_dask_cluster_gives_the_same_scores():
    distributed = pytest.importorskip("distributed")
    data, grid = load("salary"), {"max_depth": [2, None], "n_estimators": [3, 8]}
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        with parallel_config("dask"):
            remote = grid_search(data, "forest", grid)
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    np.testing.assert_array_equal(remote.validation, grid_search(data, "forest", grid).validation)
