"""Add features one at a time: the predictions tighten, and the first weight changes."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.adding import added_cost_chart, first_weight_chart
from explorer.charts.descent import cost_title
from explorer.charts.predictions import prediction_chart
from explorer.charts.theme import shorten
from explorer.learning.descent.adding import Addition, adding_order, addition, addition_steps, best_on
from explorer.learning.descent.results import Run
from explorer.panels.controls import Control, slider
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.inside import FEATURES_USED
from explorer.tables.dataset import Dataset
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    order, used = _features(view)
    hint = _("In order: {names}", names=", ".join(map(shorten, order[:6])) + ", …" * (len(order) > 6))
    return [slider(FEATURES_USED, used, range(1, len(order) + 1), hint=hint)]


def draw(view: View) -> Iterator[State]:
    order, used = _features(view)
    train, run, now = shared(_fitted, view.train, order[:used])
    picture, measure = prediction_chart(run, train, by_row=True), cost_title(run.problem)
    notes = [_("Logistic regression with scikit-learn's usual penalty, alpha = 1.")] if train.classes else []
    if len(order) < len(view.train.features):
        notes.append(_("At most {count} features are added here.", count=len(order)))
    for added in progress(addition_steps, view.train, order):
        first, count = added[0], len(order)
        facts: dict[str, float | str] = {"first": first.feature, "added": now.feature}
        yield State(
            _verdict(first, now, used),
            [picture, added_cost_chart(added, used, count, measure), first_weight_chart(added, used, count)],
            readouts={measure: number(now.cost), _("First weight"): number(now.weight)},
            facts=facts
            | {"used": used, "count": count}
            | {"cost": now.cost, "first_cost": first.cost, "full_cost": added[-1].cost}
            | {"weight": now.weight, "first_weight": first.weight, "full_weight": added[-1].weight},
            notes=notes,
            progress=len(added) / count if len(added) < count else None,
        )


def _verdict(first: Addition, now: Addition, used: int) -> str:
    if used == 1:
        sentence = _("With {first} alone, the lowest training cost is {cost}, at a weight of {weight}.")
    else:
        sentence = _(
            "With {used} features, up to {added}, the cost goes from {first_cost} to {cost}, "
            "and the weight of {first} from {first_weight} to {weight}."
        )
    return sentence.format(
        used=used,
        first=shorten(first.feature),
        added=shorten(now.feature),
        cost=number(now.cost),
        first_cost=number(first.cost),
        weight=number(now.weight),
        first_weight=number(first.weight),
    )


def _features(view: View) -> tuple[list[str], int]:
    order = shared(adding_order, view.train, FEATURES_USED.high)
    return order, view.pick(FEATURES_USED, range(1, len(order) + 1), 1)


def _fitted(train: Dataset, features: list[str]) -> tuple[Dataset, Run, Addition]:
    """The best model as a run of no steps, which descent's charts can draw."""
    best = best_on(train, features)
    now = addition(best, features)
    records = np.zeros(1, np.int64), np.array([now.cost]), best.theta[None]
    return train.select(features), Run(best.problem, best.theta, *records, 0.0, 0, "batch", len(train)), now


ADDING = Panel("features", N_("Features"), controls, draw)
