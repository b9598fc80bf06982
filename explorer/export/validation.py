"""The pages that judge a model on folds."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sklearn.model_selection import GridSearchCV, KFold, ParameterGrid, StratifiedKFold, validation_curve

from explorer.export.pipeline import encoder, parameter_grid, pipeline
from explorer.export.rows import read_rows, split_rows
from explorer.export.script import Script, block
from explorer.learning.folds import Split, k_folds
from explorer.learning.models import MODELS
from explorer.learning.parameters import Params
from explorer.panels import modelling
from explorer.panels.tuning.plan import plan_of
from explorer.panels.view import View
from explorer.settings.general import SCALING, SEED, TEST_SIZE
from explorer.text import _


def complexity_script(view: View) -> Script:
    picked = modelling.chosen(view)
    script = _validating(view, picked.model, picked.params)
    candidates = _estimators(view, picked.model, [{picked.axis.parameter: value} for value in picked.values])
    grid = parameter_grid(candidates)
    ((name, values),) = grid.items() if len(grid) == 1 else [("model", candidates)]
    arguments = "model", "X_train", "y_train", "param_range=values", "cv=folds", "scoring=scoring"
    template = """
        values = {values}
        train, validation = {curve}
        errors = pd.DataFrame(
            {{'train': {perfect}train.mean(axis=1), 'validation': {perfect}validation.mean(axis=1)}},
            index=pd.Index({index}, name={parameter!r}),
        )
        print(errors)
    """
    script.add(
        _("The mean errors over the folds, from the simplest model to the most complex."),
        block(
            template,
            values=script.literal(values),
            curve=script.call(validation_curve, *arguments, param_name=name),
            perfect=_to_error(view),
            index="values"
            if values == picked.values
            else script.literal(picked.values).replace("\n", "\n    "),
            parameter=picked.axis.parameter,
        ),
    )
    return script


def tuning_script(view: View) -> Script:
    plan = plan_of(view)
    plan.size.require_feasible()
    script, splits = _on_folds(view)
    script.add(_("Every model is searched on the same folds."), "searches = {}")
    for drops_baseline, models in groupby(plan.grids, lambda model: MODELS[model].drops_baseline):
        encoder(script, view.data, view.train, splits, drops_baseline)
        for model in models:
            candidates = _estimators(view, model, list(ParameterGrid(plan.grids[model])))
            search = script.call(GridSearchCV, "model", "grid", "cv=folds", "scoring=scoring")
            script.add(
                _(MODELS[model].title),
                f"model = {pipeline(script, MODELS[model].scaling(view[SCALING]), candidates[0])}",
                f"grid = {script.literal(parameter_grid(candidates) if candidates[1:] else {})}",
                f"searches[{model!r}] = {search}.fit(X_train, y_train)",
            )
    template = """
        errors = {{}}
        for name, search in searches.items():
            errors[name] = {perfect}search.cv_results_['mean_test_score']
            print(name, search.best_params_, errors[name].min())
        winner = searches[min(errors, key=lambda name: errors[name].min().round(12))]
    """
    script.add(_("Choose by the validation error."), block(template, perfect=_to_error(view)))
    script.add(
        _("The test rows only report. Run this line once, when every choice is made."),
        f"# print({_to_error(view)}winner.score(X_test, y_test))",
    )
    return script


def _on_folds(view: View) -> tuple[Script, list[Split]]:
    """As far as `folds` and `scoring`."""
    script, k, seed = Script(), modelling.fold_count(view), view[SEED]
    read_rows(script, view.data)
    split_rows(script, view.data, view[TEST_SIZE], seed)
    splitter = StratifiedKFold if view.data.classes else KFold
    script.add(
        _("The folds divide the training rows alone."),
        f"folds = {script.call(splitter, n_splits=k, shuffle=True, random_state=seed)}",
        f"scoring = {'accuracy' if view.data.classes else 'neg_mean_squared_error'!r}",
    )
    return script, k_folds(view.train, k, seed)


def _validating(view: View, model: str, params: Params) -> Script:
    """As far as `model`."""
    (script, splits), kind = _on_folds(view), MODELS[model]
    encoder(script, view.data, view.train, splits, kind.drops_baseline)
    script.add(
        _("A Pipeline is fitted afresh in every fold, so nothing is learnt from the rows held out."),
        f"model = {pipeline(script, kind.scaling(view[SCALING]), *_estimators(view, model, [params]))}",
    )
    return script


def _estimators(view: View, model: str, candidates: Sequence[Params]) -> list[Any]:
    kind = MODELS[model]
    return [kind.estimator(view.data.task, view[SEED], kind.checked(params)) for params in candidates]


def _to_error(view: View) -> str:
    """What stands before a score to make it an error."""
    return "1 - " if view.data.classes else "-"
