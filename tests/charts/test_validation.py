import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import explorer as ex
from explorer.charts.folds import fold_diagram, fold_error_chart, means_chart
from explorer.charts.mistakes import confusion_chart, held_out_chart
from explorer.charts.resampling import learning_chart, redraw_chart
from explorer.charts.tree import tree_chart
from explorer.learning.nodes import tree_nodes
from explorer.learning.resampling import learning_curve_steps, redraw_splits_steps
from explorer.learning.steps import last
from explorer.learning.validation import out_of_fold_steps
from tests.pictures import mark

WAVE = ex.load("wave", rows=60)


@pytest.fixture(scope="module")
def folds():
    return ex.cross_validate(WAVE, "tree", 4, max_depth=3)


def test_diagram(folds, looks_right):
    chart = fold_diagram(folds)
    x, y = (
        np.reshape(each, (-1, 5))[:, :4].mean(axis=1)
        for each in (mark(chart, "validation").x, mark(chart, "validation").y)
    )
    for fold, (_train, held_out) in enumerate(KFold(4, shuffle=True, random_state=0).split(WAVE.y)):
        assert_allclose(x[np.isclose(y, 1 - (fold + 0.5) / 4)], held_out + 1)
    assert len(mark(chart, "current").meta["frames"]["y"]) == 5
    looks_right(chart)


def test_fold_errors(folds, looks_right):
    chart = fold_error_chart(folds, 1.5)
    assert_allclose([mark(chart, "train").y, mark(chart, "validation").y], [folds.train, folds.validation])
    looks_right(chart)


def test_means(looks_right):
    chart = means_chart({"One": np.array([1.0, 3]), "Two": np.array([2.0, 8])}, "regression", 7, "Errors", 6)
    assert_allclose(mark(chart, "means").y, [2, 5])
    assert_allclose(mark(chart, "bars").y, [1, 3, np.nan, 2, 8, np.nan])
    looks_right(chart)


def test_redraws(looks_right):
    draws = last(redraw_splits_steps(WAVE, "tree", 30, max_depth=3))
    chart = redraw_chart(draws, "regression", 1.5)
    assert_allclose([mark(chart, "single").x, mark(chart, "k-fold").x], [draws.single, draws.k_fold])
    looks_right(chart)


def test_learning(looks_right):
    curve = last(learning_curve_steps(ex.load("wave"), "tree", max_depth=3))
    chart = learning_chart(curve, len(ex.load("wave")), 1)
    assert_allclose([mark(chart, "train").x, mark(chart, "train").y], [curve.sizes, curve.train.mean(axis=1)])
    assert_allclose(mark(chart, "validation").y, curve.validation.mean(axis=1))
    looks_right(chart)


def test_confusion(looks_right):
    iris = ex.load("iris")
    tree, splits = (
        DecisionTreeClassifier(max_depth=2, random_state=0),
        StratifiedKFold(5, shuffle=True, random_state=0),
    )
    predicted = cross_val_predict(tree, iris.values, iris.y, cv=splits)
    assert_array_equal(last(out_of_fold_steps(iris, "tree", max_depth=2)), predicted)
    counts = confusion_matrix(iris.y, predicted)
    chart = confusion_chart(counts, iris.classes)
    cells = mark(chart, "cells")
    assert [str(counts[int(y), int(x)]) for x, y in zip(cells.x, cells.y, strict=True)] == list(cells.text)
    looks_right(chart)


def test_held_out(looks_right):
    tree = DecisionTreeRegressor(max_depth=3, random_state=0)
    chart = held_out_chart(WAVE, last(out_of_fold_steps(WAVE, "tree", max_depth=3)))
    assert_allclose(
        mark(chart, "rows").y,
        cross_val_predict(tree, WAVE.values, WAVE.y, cv=KFold(5, shuffle=True, random_state=0)),
    )
    looks_right(chart)


def test_tree(looks_right):
    model = ex.fit(ex.load("salary"), "tree", max_depth=5)
    chart = tree_chart(tree_nodes(model, 3))
    assert (
        mark(chart, "questions").text[0] == f"YearsExperience<br>≤ {model.estimator.tree_.threshold[0]:.6g}"
    )
    folded = [int(text.split("▼")[1]) if "▼" in text else 1 for text in mark(chart, "answers").text]
    assert sum(folded) == model.estimator.get_n_leaves()
    looks_right(chart)
