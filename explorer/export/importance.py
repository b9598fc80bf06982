"""The importance page's three measures, and its experiment of dropping a feature."""

from textwrap import dedent

from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.inspection import permutation_importance
from sklearn.model_selection import cross_val_score

from explorer.export.judging import define_model, shuffled_folds, to_error
from explorer.export.pipeline import encoder
from explorer.export.rows import read_rows
from explorer.export.script import Script, block
from explorer.panels.importance import trial_of
from explorer.panels.view import View
from explorer.settings.general import SCALING
from explorer.text import _


def importance_script(view: View) -> Script:
    trial = trial_of(view)
    script, params = Script(trial.data), dict(trial.options)
    model, k, seed = (params.pop(name) for name in ("model", "k", "seed"))
    read_rows(script)
    script.extend("# " + _("The file holds the training rows that the page used, with any added columns."))
    encoder(script, trial.data, shuffled_folds(script, trial.data, k, seed), drop_baseline=False, singly=True)
    define_model(script, view, model, params)
    impurity = """
        model.fit(X, y)
        parts = dict(zip(X.columns, model['encode'].output_indices_.values()))
        shares = np.nan_to_num(model['model'].feature_importances_)
        importance = pd.DataFrame({'impurity': {name: shares[part].sum() for name, part in parts.items()}})
    """
    script.add(
        _("Impurity importance, summed over each feature's encoded columns."), dedent(impurity).strip()
    )
    permutation = """
        rises = []
        for train, held_out in folds.split(X, y):
            fitted = {clone}(model).fit(X.iloc[train], y[train])
            found = {measure}(fitted, X.iloc[held_out], y[held_out], scoring=scoring, random_state={seed})
            rises.append(found.importances_mean)
        importance['permutation'] = np.mean(rises, axis=0)
        importance['permutation_std'] = np.std(rises, axis=0)
    """
    script.add(
        _("Permutation importance: the rise in held-out error when a feature is shuffled."),
        block(permutation, clone=script.use(clone), measure=script.use(permutation_importance), seed=seed),
    )
    _weights(script, view)
    if trial.dropped:
        _dropping(script, view, trial.dropped)
    return script


def _weights(script: Script, view: View) -> None:
    define_model(script, view.but({SCALING: "standard"}), "ridge", {}, "ridge")
    template = """
        Z, W = ridge.fit(X, y)[:-1].transform(X), np.atleast_2d(ridge['model'].coef_)
        one_hot = {one_hot}
        for name, part in parts.items():
            size = np.sqrt((Z[:, part] @ W[:, part].T).var(axis=0).mean())
            signed = len(W) == 1 and name not in one_hot
            importance.loc[name, 'weight'] = np.copysign(size, W[0, part][0]) if signed else size
        print(importance)
    """
    one_hot = [column.name for column in script.data.columns if column.kind == "category"]
    script.add(
        _("Standardised weight: the standard deviation of each feature's contribution."),
        block(template, one_hot=script.literal(one_hot)),
    )


def _dropping(script: Script, view: View, feature: str) -> None:
    without = [
        f"step = encode.transformers[X.columns.get_loc({feature!r})][0]",
        "without = clone(model).set_params(**{'encode__' + step: 'drop'})",
    ]
    if len(script.data.columns) == 1:
        without = [f"without = {script.call(DummyClassifier if script.data.classes else DummyRegressor)}"]
    scores = f"{script.use(cross_val_score)}({{}}, X, y, cv=folds, scoring=scoring).mean()"
    script.add(
        _("The cross-validated error with and without one feature."),
        *without,
        f"error_with = {to_error(view)}{scores.format('model')}",
        f"error_without = {to_error(view)}{scores.format('without')}",
        "print(error_with, error_without)",
    )
