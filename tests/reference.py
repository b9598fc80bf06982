"""The project's conventions in plain scikit-learn, from a raw DataFrame. It imports nothing of ours."""

from itertools import groupby

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, neighbors, preprocessing, tree
from sklearn.compose import ColumnTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline, make_union

SCALERS = {
    "standard": preprocessing.StandardScaler,
    "minmax": preprocessing.MinMaxScaler,
    "robust": preprocessing.RobustScaler,
}
SCORING = {"regression": "neg_mean_squared_error", "classification": "accuracy"}


class OneHotWithoutLast(preprocessing.OneHotEncoder):
    """Drops the last category that the training rows have; an empty cell keeps its own column."""

    def fit(self, X, y=None):
        self.drop = [max(X[name].dropna()) for name in X]
        return super().fit(X)


def encoder(features, ordered=None, drop_baseline=False):
    """Columns keep their order. `ordered` maps a column to its categories; ordered dtypes need no entry."""
    orders = {
        name: list(cells.cat.categories)
        for name, cells in features.items()
        if isinstance(cells.dtype, pd.CategoricalDtype) and cells.cat.ordered
    } | (ordered or {})

    def kind(name):
        if name in orders:
            return ("ordered", name)
        return ("number",) if pd.api.types.is_numeric_dtype(features[name]) else ("category",)

    parts = []
    for key, group in groupby(features, kind):
        names = list(group)
        blanks = features[names].isna().any(axis=None)
        median = SimpleImputer(strategy="median", keep_empty_features=True)
        if key[0] == "number":
            step = median if blanks else "passthrough"
        elif key[0] == "ordered":
            step = preprocessing.OrdinalEncoder(
                categories=[orders[key[1]]], handle_unknown="use_encoded_value", unknown_value=np.nan
            )
            if blanks:
                step = make_pipeline(step, make_union(median, MissingIndicator(error_on_new=False)))
        else:
            one_hot = OneHotWithoutLast if drop_baseline else preprocessing.OneHotEncoder
            step = one_hot(handle_unknown="ignore", sparse_output=False)
        parts.append((f"part{len(parts)}", step, names))
    return ColumnTransformer(parts)


def estimator(model, task, seed=0):
    def logistic(**params):
        return linear_model.LogisticRegression(max_iter=10_000, random_state=seed, **params)

    regressor, classifier = {
        "linear": (linear_model.LinearRegression(), logistic(alpha=0)),
        "polynomial": (linear_model.LinearRegression(), logistic(alpha=0)),
        "ridge": (linear_model.Ridge(), logistic()),
        "lasso": (linear_model.Lasso(max_iter=10_000), logistic(l1_ratio=1, solver="saga")),
        "tree": (tree.DecisionTreeRegressor(), tree.DecisionTreeClassifier()),
        "forest": (ensemble.RandomForestRegressor(), ensemble.RandomForestClassifier()),
        "boosting": (ensemble.GradientBoostingRegressor(), ensemble.GradientBoostingClassifier()),
        "knn": (neighbors.KNeighborsRegressor(), neighbors.KNeighborsClassifier()),
    }[model]
    chosen = classifier if task == "classification" else regressor
    return chosen.set_params(random_state=seed) if "random_state" in chosen.get_params() else chosen


def pipeline(features, model, task="regression", seed=0, scaling="standard", ordered=None, **params):
    """Encode, scale and fit the raw feature columns."""
    steps = [("encode", encoder(features, ordered, drop_baseline=model in ("linear", "polynomial")))]
    if scaling != "none" and model not in ("tree", "forest", "boosting"):
        steps.append(("scale", SCALERS[scaling]()))
    if model == "polynomial":
        steps.append(("expand", preprocessing.PolynomialFeatures()))
    whole = Pipeline([*steps, ("model", estimator(model, task, seed))])
    one_each = grid({name: [value] for name, value in params.items()})
    return whole.set_params(**{name: values[0] for name, values in one_each.items()})


def grid(values_by_name):
    """A grid under the Pipeline's parameter names."""
    return {
        f"{'expand' if name == 'degree' else 'model'}__{name}": list(values)
        for name, values in values_by_name.items()
    }


def folds(task, k=5, seed=0):
    return (StratifiedKFold if task == "classification" else KFold)(k, shuffle=True, random_state=seed)


def errors(task, scores):
    """From scores under `SCORING` to errors."""
    return 1 - np.asarray(scores) if task == "classification" else -np.asarray(scores)
