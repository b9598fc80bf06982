from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from explorer.charts.ensembles import boosting_chart, forest_chart, growth_chart, tree_chart
from explorer.charts.importance import importance_chart
from explorer.charts.theme import VALIDATION
from explorer.charts.tuning import fold_pairs_chart, grid_chart, layout_of, leaderboard_chart
from explorer.learning.ensembles import ensembles_steps
from explorer.learning.probing import probe
from explorer.learning.search import grid_search
from explorer.learning.steps import last
from explorer.tables.builtin import load
from tests.pictures import mark


def grow(table):
    data = load(table)
    over = probe(data, data.features, 40)
    return last(ensembles_steps(data, over.rows, 30)), over


@pytest.fixture(scope="module")
def wave():
    return grow("wave")


def test_grid(looks_right):
    search = grid_search(load("wave"), "tree")
    chart = grid_chart(search, 5)
    expected = search.table.pivot(index="min_samples_leaf", columns="max_depth", values="mean")[::-1]
    figures = np.reshape(mark(chart, "figures").text, expected.shape).astype(float)
    assert_allclose(figures, expected, rtol=5e-4)  # printed to four digits
    shades = [trace for trace in chart.data if trace.meta["role"].startswith("shade")]
    errors = [
        expected.to_numpy()[np.rint(each.y[::5]).astype(int), np.rint(each.x[::5]).astype(int)]
        for each in shades
    ]
    assert sum(map(len, errors)) == expected.size
    assert all(paler.min() > stronger.max() for paler, stronger in pairwise(errors))
    best = mark(chart, "best")
    assert expected.iloc[int(best.y[0]), int(best.x[0])] == search.best_error
    assert len(mark(chart, "ties").x) == search.near_ties.sum() - 1
    looks_right(chart)


def test_three_parameters_lie_flat_under_their_own_labels():
    grid = {"weights": ["uniform", "distance"], "p": [1, 2], "n_neighbors": [1, 3, 5]}
    search = grid_search(load("wave"), "knn", grid)
    flat = layout_of(search)
    for at, cell in enumerate(search.cells):
        column, row = flat.place(at)
        assert f"{flat.columns[column]}, {flat.rows[row]}" == "{n_neighbors}, {p}, {weights}".format(**cell)


def test_fold_pairs(looks_right):
    chart = fold_pairs_chart(
        "Folds", "regression", ("A", np.array([3, 4, np.nan])), ("B", np.array([2, 5, 1]))
    )
    assert_allclose([mark(chart, "folds").y, mark(chart, "beside").y], [[3, 4, np.nan], [2, 5, 1]])
    looks_right(chart)


def test_leaderboard(looks_right):
    chart = leaderboard_chart({"A": np.array([1.0, 3]), "B": np.array([4.0, 8])}, "regression", [5, 3])
    assert_allclose([mark(chart, "validation").x, mark(chart, "test").x], [[2, 6], [5, 3]])
    assert_allclose(mark(chart, "spread").x[[0, 1, 3, 4]], [1, 3, 4, 8])
    looks_right(chart)


def test_one_tree(wave, looks_right):
    chart = tree_chart(*wave)
    assert_allclose(mark(chart, "fit").y, wave[0].tree.outputs[0, :, 0])
    looks_right(chart)


def test_a_forest_is_the_mean_of_its_faint_trees(wave, looks_right):
    chart = forest_chart(*wave, 5)
    assert_allclose(mark(chart, "fit").y, mark(chart, "members").y.reshape(5, -1)[:, :-1].mean(axis=0))
    looks_right(chart)


def test_a_forest_of_classes(looks_right):
    looks_right(forest_chart(*grow("moons"), 10))


def test_boosting_adds_a_share_of_its_next_tree(wave, looks_right):
    chart, following = (boosting_chart(*wave, trees, 0.1) for trees in (5, 6))
    assert_allclose(mark(following, "fit").y, mark(chart, "fit").y + 0.1 * mark(chart, "next tree").y)
    assert np.mean(mark(chart, "residuals").y ** 2) == pytest.approx(wave[0].boosting.train[4])
    assert chart.layout == following.layout
    looks_right(chart)


def test_errors_against_trees(wave, looks_right):
    chart = growth_chart(wave[0], 10)
    assert_allclose(mark(chart, "forest validation").y, wave[0].forest.validation)
    assert_allclose(mark(chart, "boosting train").y, wave[0].boosting.train)
    looks_right(chart)


def test_importance(looks_right):
    values = pd.Series({"Age": 4.0, "<b>City</b>": 2.0, "noise": -0.5})
    chart = importance_chart(
        values, "Permutation", "Rise", VALIDATION, spread=values * 0 + 1, added=["noise"]
    )
    assert_allclose([*mark(chart, "bars").x[1::5], mark(chart, "added").x[1]], values)
    assert_allclose(mark(chart, "spread").x[::3], values - 1)
    looks_right(chart)
