"""The fitted model that the link asks to predict with."""

from collections.abc import Iterator

from explorer.learning.contributions import Predictor
from explorer.learning.fitting import Model, fit_steps
from explorer.learning.models import MODELS
from explorer.panels import modelling
from explorer.panels.descent.running import current_runs
from explorer.panels.sharing import progress
from explorer.panels.tuning.searching import winner_steps
from explorer.panels.view import View
from explorer.settings.data import PREDICTOR
from explorer.text import _


def predictor_steps(view: View) -> Iterator[Predictor | None]:
    """None while it is being fitted, then the model."""
    if view[PREDICTOR] == "descent":
        yield from (run if run.done else None for run in current_runs(view))
    elif view[PREDICTOR] == "model":
        picked = modelling.chosen(view)
        yield from progress(fit_steps, view.train, picked.model, **modelling.options(view), **picked.params)
    else:
        yield from winner_steps(view)


def title_of(model: Predictor) -> str:
    return _(MODELS[model.name].title) if isinstance(model, Model) else _("Gradient descent")
