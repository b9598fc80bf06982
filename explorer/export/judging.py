"""What every page that judges a model on folds has in common."""

from collections.abc import Sequence
from typing import Any

from sklearn.model_selection import KFold, StratifiedKFold

from explorer.export.pipeline import pipeline
from explorer.export.rows import read_rows, split_rows
from explorer.export.script import Script
from explorer.learning.folds import Split, k_folds
from explorer.learning.models import MODELS
from explorer.learning.parameters import Params
from explorer.panels.view import View
from explorer.settings.general import SCALING, SEED, TEST_SIZE
from explorer.tables.dataset import Dataset
from explorer.text import _


def split_script(view: View) -> Script:
    """As far as `X_train` and `y_train`."""
    script = Script(view.data)
    read_rows(script)
    split_rows(script, view[TEST_SIZE], view[SEED])
    return script


def shuffled_folds(script: Script, train: Dataset, k: int, seed: int) -> list[Split]:
    define_folds(
        script,
        script.call(StratifiedKFold if train.classes else KFold, n_splits=k, shuffle=True, random_state=seed),
    )
    return k_folds(train, k, seed)


def define_folds(script: Script, splitter: str, *before: str) -> None:
    """Defines `folds` and `scoring`."""
    scoring = "accuracy" if script.data.classes else "neg_mean_squared_error"
    script.add(
        _("The folds divide the training rows alone."),
        *before,
        f"folds = {splitter}",
        f"scoring = {scoring!r}",
    )


def define_model(script: Script, view: View, model: str, params: Params, name: str = "model") -> None:
    (estimator,) = estimators(view, model, [params])
    script.add(
        _(
            "{model}, in a Pipeline so that each fit learns its own preparation.",
            model=_(MODELS[model].title),
        ),
        f"{name} = {pipeline(script, MODELS[model].scaling(view[SCALING]), estimator)}",
    )


def estimators(view: View, model: str, candidates: Sequence[Params]) -> list[Any]:
    kind = MODELS[model]
    return [kind.estimator(view.data.task, view[SEED], kind.checked(params)) for params in candidates]


def to_error(view: View) -> str:
    """What stands before a score to make it an error."""
    return "1 - " if view.data.classes else "-"
