"""Curves and searches against scikit-learn on the same Pipeline."""

from functools import partial
from time import perf_counter

import numpy as np
from sklearn.model_selection import GridSearchCV, validation_curve

from explorer.learning.curve import complexity_curve, complexity_curve_steps
from explorer.learning.search import default_grid, grid_search
from explorer.tables.builtin import BUILTINS, builtin_frame, load
from tests import reference

DEPTHS = range(1, 21)


def timed(work):
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def race(ours, theirs):
    """Our seconds, and scikit-learn's at the better of one core and all. The errors must agree."""
    their_seconds, expected = min(
        (timed(partial(theirs, n_jobs)) for n_jobs in (1, -1)), key=lambda run: run[0]
    )
    our_seconds, result = timed(ours)
    np.testing.assert_allclose(result.mean, expected, rtol=1e-9, atol=1e-9)
    return our_seconds, their_seconds


def tables(name, rows=200):
    features = builtin_frame(name, rows)
    return features, features.pop(BUILTINS[name].target), load(name, rows=rows)


def depth_curve(name, rows=200):
    features, target, data = tables(name, rows)

    def theirs(n_jobs):
        scores = validation_curve(
            reference.pipeline(features, "tree", data.task),
            features,
            target,
            param_name="model__max_depth",
            param_range=DEPTHS,
            scoring=reference.SCORING[data.task],
            cv=reference.folds(data.task),
            n_jobs=n_jobs,
        )[1]
        return reference.errors(data.task, scores).mean(axis=1)

    return race(lambda: complexity_curve(data, "tree", DEPTHS), theirs)


def grid(name, model):
    features, target, data = tables(name)

    def theirs(n_jobs):
        search = GridSearchCV(
            reference.pipeline(features, model, data.task),
            reference.grid(default_grid(data, model)),
            scoring=reference.SCORING[data.task],
            cv=reference.folds(data.task),
            refit=False,
            n_jobs=n_jobs,
        )
        return reference.errors(data.task, search.fit(features, target).cv_results_["mean_test_score"])

    return race(lambda: grid_search(data, model), theirs)


def first_depths(data):
    return next(step for step in complexity_curve_steps(data, "tree", DEPTHS) if not np.isnan(step.mean[1]))


def measure() -> list[tuple[str, float, float]]:
    """What was timed, our seconds and the baseline's."""
    depth_curve("wave", 20)  # scikit-learn's worker processes start here, outside its timings
    whole, theirs = depth_curve("salary", 20_000)
    return [
        ("Depth curve, salary", *depth_curve("salary")),
        ("Depth curve, diabetes", *depth_curve("diabetes")),
        ("Depth curve, 20,000 rows", whole, theirs),
        ("Its first two depths", timed(partial(first_depths, load("salary", rows=20_000)))[0], theirs),
        ("Forest grid, diabetes", *grid("diabetes", "forest")),
        ("Boosting grid, diabetes", *grid("diabetes", "boosting")),
    ]
