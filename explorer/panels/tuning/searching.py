"""Running the search, and ranking what it finds. Nothing here sees the test rows."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.tuning import value_text
from explorer.errors import ExplorerError
from explorer.learning.fitting import Model, fit_steps
from explorer.learning.models import MODELS
from explorer.learning.search import Search, grid_search_steps, unscored
from explorer.panels import modelling
from explorer.panels.controls import Control, button
from explorer.panels.sharing import progress, so_far
from explorer.panels.tuning.plan import Plan, plan_of
from explorer.panels.view import View
from explorer.settings.tuning import SEARCH
from explorer.text import _

type Searches = dict[str, Search]  # by model


def standing(view: View, plan: Plan) -> Searches:
    """How far each search has got, without doing any more."""
    return {
        model: (view[SEARCH] and _steps(so_far, view, plan, model))
        or unscored(view.train, model, grid, plan.k, **modelling.options(view))
        for model, grid in plan.grids.items()
    }


def searching(view: View, plan: Plan, first: str = "") -> Iterator[Searches]:
    """Growing results while the search runs. Otherwise just how it stands."""
    found = standing(view, plan)
    yield found
    for model in sorted(found, key=lambda model: model != first) if view[SEARCH] == "run" else ():
        if not found[model].done:
            for search in _steps(progress, view, plan, model):
                yield (found := found | {model: search})


def share_done(found: Searches) -> float:
    return float(np.mean(~np.isnan(np.vstack([search.validation for search in found.values()]))))


def pace(view: View, found: Searches) -> dict[str, Any]:
    """A state's `progress` and `lasting`."""
    share = share_done(found)
    return {
        "progress": share if view[SEARCH] == "run" and share < 1 else None,
        "lasting": view[SEARCH] != "stop",
    }


def status(view: View, plan: Plan, found: Searches) -> str:
    """A sentence on a search that is not finished."""
    size = plan.size
    if view[SEARCH] is None:
        return _(
            "{settings:,} settings × {folds} folds is {fits:,} fits, all on the training rows. Press Search.",
            settings=size.candidates,
            folds=plan.k,
            fits=size.fits,
        )
    if view[SEARCH] == "run":
        sentence = _("Searching: {done:,} of {fits:,} fits done.")
    else:
        sentence = _("Stopped after {done:,} of {fits:,} fits. Search carries on from here.")
    return sentence.format(done=round(share_done(found) * size.fits), fits=size.fits)


def search_button(view: View, plan: Plan, found: Searches) -> list[Control]:
    if share_done(found) == 1:
        return []
    if view[SEARCH] == "run":
        return [button(_("Stop"), {SEARCH: "stop"})]
    return [button(_("3. Search"), {SEARCH: "run"}, _("{fits:,} fits", fits=plan.size.fits))]


def ranked(found: Searches) -> list[Search]:
    """By cross-validation. Of equals, the simpler kind of model comes first."""
    scored = [search for search in found.values() if search.best_index is not None]
    return sorted(scored, key=lambda search: float(f"{search.best_error:.12g}"))


def refit_steps(search: Search) -> Iterator[Model | None]:
    options = {"seed": search.seed, "scaling": search.scaling}
    return progress(fit_steps, search.data, search.model, **options, **search.best_params or {})


def winner_steps(view: View) -> Iterator[Model | None]:
    """None while it is sought; then the best tuned model by cross-validation, on all the training rows."""
    if view[SEARCH] is not None:
        plan = plan_of(view)
        plan.size.require_feasible()
        for found in searching(view, plan):
            if share_done(found) == 1:
                yield from refit_steps(ranked(found)[0])
                return
            if view[SEARCH] == "run":
                yield None
    raise ExplorerError(_("There is no winner yet. On the Tuning page, press Search and let it finish."))


def title_of(search: Search) -> str:
    return _(MODELS[search.model].title)


def setting_text(params: dict[str, Any] | None) -> str:
    pairs = (f"{name}={value_text(value)}" for name, value in (params or {}).items())
    return ", ".join(pairs) or _("Nothing to tune")


def cell_tables(view: View) -> dict[str, pd.DataFrame]:
    plan = plan_of(view)
    plan.size.require_feasible()
    names = {"mean": _("Validation error"), "std": _("Standard deviation")}
    return {title_of(search): search.table.rename(columns=names) for search in ranked(standing(view, plan))}


def _steps(get: Callable[..., Any], view: View, plan: Plan, model: str) -> Any:
    return get(grid_search_steps, view.train, model, plan.grids[model], plan.k, **modelling.options(view))
