"""The cross-validation, complexity and tuning pages."""

from itertools import groupby

from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    LeaveOneOut,
    ParameterGrid,
    cross_validate,
    validation_curve,
)

from explorer.export.judging import (
    define_folds,
    define_model,
    estimators,
    shuffled_folds,
    split_script,
    to_error,
)
from explorer.export.pipeline import encoder, parameter_grid
from explorer.export.script import Script, block
from explorer.learning.folds import Split, k_folds, one_out
from explorer.learning.models import MODELS
from explorer.panels import modelling
from explorer.panels.folds import kfold
from explorer.panels.tuning.plan import plan_of
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.validation import ROW_ORDER
from explorer.text import _


def folds_script(view: View) -> Script:
    script, picked, rows = split_script(view), modelling.chosen(view), kfold.ordered_rows(view)
    splits, drops_baseline = _chosen_folds(script, view), MODELS[picked.model].drops_baseline
    encoder(script, rows, splits, drops_baseline)
    define_model(script, view, picked.model, picked.params)
    if not drops_baseline:
        encoder(script, rows, splits, drop_baseline=True)
    define_model(script, view, "linear", {}, "linear")
    template = """
        errors = pd.DataFrame()
        for name, each in [('model', model), ('linear', linear)]:
            scores = {cross_validate}(
                each, X_train, y_train, cv=folds, scoring=scoring, return_train_score=True
            )
            errors[name + '_train'] = {to_error}scores['train_score']
            errors[name + '_validation'] = {to_error}scores['test_score']
        print(errors)
        print(pd.DataFrame({{'mean': errors.mean(), 'std': errors.std(ddof=0)}}))
    """
    script.add(
        _("Each fold's errors, then their mean and spread."),
        block(template, cross_validate=script.use(cross_validate), to_error=to_error(view)),
    )
    return script


def complexity_script(view: View) -> Script:
    script, picked = split_script(view), modelling.chosen(view)
    splits = shuffled_folds(script, view.train, modelling.fold_count(view), view[SEED])
    encoder(script, view.train, splits, MODELS[picked.model].drops_baseline)
    define_model(script, view, picked.model, picked.params)
    candidates = estimators(view, picked.model, [{picked.axis.parameter: value} for value in picked.values])
    grid = parameter_grid(candidates)
    name, values = grid.popitem() if len(grid) == 1 else ("model", candidates)
    arguments = "model", "X_train", "y_train", f"param_name={name!r}", "param_range=values"
    template = """
        values = {values}
        train, validation = {curve}
        errors = pd.DataFrame({{
            'train': {to_error}train.mean(axis=1),
            'validation': {to_error}validation.mean(axis=1),
        }})
        errors.index = pd.Index({index}, name={parameter!r})
        print(errors)
    """
    script.add(
        _("The mean errors over the folds, from the simplest model to the most complex."),
        block(
            template,
            values=script.literal(values),
            curve=script.call(validation_curve, *arguments, "cv=folds", "scoring=scoring"),
            to_error=to_error(view),
            index="values" if values == picked.values else script.literal(picked.values),
            parameter=picked.axis.parameter,
        ),
    )
    return script


def tuning_script(view: View) -> Script:
    script, plan = split_script(view), plan_of(view)
    plan.size.require_feasible()
    splits = shuffled_folds(script, view.train, plan.k, view[SEED])
    script.add(_("Every model is searched on the same folds."), "searches = {}")
    search = script.call(GridSearchCV, "model", "grid", "cv=folds", "scoring=scoring")
    for drops_baseline, models in groupby(plan.grids, lambda model: MODELS[model].drops_baseline):
        encoder(script, view.train, splits, drops_baseline)
        for model in models:
            cells = list(ParameterGrid(plan.grids[model]))
            define_model(script, view, model, cells[0])
            grid = parameter_grid(estimators(view, model, cells)) if len(cells) > 1 else {}
            script.extend(
                f"grid = {script.literal(grid)}",
                f"searches[{model!r}] = {search}.fit(X_train, y_train)",
            )
    template = """
        errors = {{}}
        for name, search in searches.items():
            errors[name] = {to_error}search.cv_results_['mean_test_score']
            print(pd.DataFrame(search.cv_results_['params']).assign(error=errors[name]))
            print(name, search.best_params_, errors[name].min())
        winner = searches[min(errors, key=lambda name: errors[name].min().round(12))]
    """
    script.add(_("Choose by the validation error."), block(template, to_error=to_error(view)))
    script.add(
        _("The test rows only report. Run this line once, when every choice is made."),
        f"# print({to_error(view)}winner.score(X_test, y_test))",
    )
    return script


def _chosen_folds(script: Script, view: View) -> list[Split]:
    rows, k, order = kfold.ordered_rows(view), modelling.fold_count(view), view[ROW_ORDER]
    if order != "shuffled":
        sorting = "np.lexsort([X_train.index, y_train])" if order == "sorted" else "np.argsort(X_train.index)"
        script.add(
            _("The split shuffled the rows. Put them in order."),
            f"order = {sorting}",
            "X_train, y_train = X_train.iloc[order], y_train[order]",
        )
    if kfold.one_out(view):
        define_folds(script, script.call(LeaveOneOut))
        return one_out(rows)
    if order == "shuffled":
        return shuffled_folds(script, rows, k, view[SEED])
    define_folds(script, script.call(KFold, n_splits=k))
    return k_folds(rows, k, view[SEED], shuffle=False, stratify=False)
