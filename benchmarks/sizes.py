"""Every public function, on small, large and wide tables, against scikit-learn on the same Pipeline."""

from sklearn.inspection import permutation_importance
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split, validation_curve

import explorer as ex
from benchmarks.tables import SHAPES, mixed_table
from benchmarks.timing import fastest
from explorer.tables.preparation import prepare
from tests import reference
from tests.learning.descent.loop import textbook

DEPTHS, GRID = range(1, 11), {"max_depth": [2, 4], "min_samples_leaf": [1, 5]}


def pairs(x, y):
    data, folds = ex.Dataset.from_frame(x.join(y), "y"), reference.folds("regression")
    tree, linear = (reference.pipeline(x, name, "regression") for name in ("tree", "linear"))
    tree.set_params(model__max_depth=5)
    usual = {"cv": folds, "scoring": "neg_mean_squared_error", "n_jobs": -1 if x.size > 50_000 else 1}

    def their_importance():
        for train, held in folds.split(x):
            permutation_importance(
                tree.fit(x.iloc[train], y[train]), x.iloc[held], y[held], n_jobs=usual["n_jobs"]
            )

    def fresh():
        return data.take(slice(None))

    yield "split", lambda: data.split(), lambda: train_test_split(x, y)
    yield "descend", lambda: ex.descend(fresh()), lambda: textbook(prepare(data)[1], data.y, 0.01, 1000)
    yield "least_squares", lambda: ex.least_squares(fresh()), lambda: linear.fit(x, y)
    yield (
        "fit, predict",
        lambda: ex.fit(data, "tree", max_depth=5).predict(x),
        lambda: tree.fit(x, y).predict(x),
    )
    yield (
        "cross_validate",
        lambda: ex.cross_validate(data, "tree", max_depth=5),
        lambda: cross_val_score(tree, x, y, **usual),
    )
    yield (
        "complexity_curve",
        lambda: ex.complexity_curve(data, "tree", DEPTHS),
        lambda: validation_curve(tree, x, y, param_name="model__max_depth", param_range=DEPTHS, **usual),
    )
    search = GridSearchCV(tree, reference.grid(GRID), refit=False, **usual)
    yield "grid_search", lambda: ex.grid_search(data, "tree", GRID), lambda: search.fit(x, y)
    yield "importance", lambda: ex.importance(data, "tree", max_depth=5), their_importance


def measure():
    for rows, columns in SHAPES:
        for name, ours, theirs in pairs(*mixed_table(rows, columns)):
            yield f"{name}, {rows:,} × {columns}", fastest(ours), fastest(theirs)
