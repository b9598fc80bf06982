"""The pages that judge a model on folds."""

from collections.abc import Sequence
from typing import Any

from sklearn.model_selection import KFold, StratifiedKFold, validation_curve

from explorer.export.pipeline import encoder, parameter_grid, pipeline
from explorer.export.rows import read_rows, split_rows
from explorer.export.script import Script, block
from explorer.learning.folds import k_folds
from explorer.learning.models import MODELS
from explorer.learning.parameters import Params
from explorer.panels import modelling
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


def _validating(view: View, model: str, params: Params) -> Script:
    """As far as `model`, `folds` and `scoring`."""
    script, kind, k, seed = Script(), MODELS[model], modelling.fold_count(view), view[SEED]
    read_rows(script, view.data)
    split_rows(script, view.data, view[TEST_SIZE], seed)
    encoder(script, view.data, view.train, k_folds(view.train, k, seed), kind.drops_baseline)
    splitter = StratifiedKFold if view.data.classes else KFold
    script.add(
        _("A Pipeline is fitted afresh in every fold, so nothing is learnt from the rows held out."),
        f"model = {pipeline(script, kind.scaling(view[SCALING]), *_estimators(view, model, [params]))}",
        f"folds = {script.call(splitter, n_splits=k, shuffle=True, random_state=seed)}",
        f"scoring = {'accuracy' if view.data.classes else 'neg_mean_squared_error'!r}",
    )
    return script


def _estimators(view: View, model: str, candidates: Sequence[Params]) -> list[Any]:
    kind = MODELS[model]
    return [kind.estimator(view.data.task, view[SEED], kind.checked(params)) for params in candidates]


def _to_error(view: View) -> str:
    """What stands before a score to make it an error."""
    return "1 - " if view.data.classes else "-"
