"""One tree, a forest and boosting side by side, as trees are added."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from explorer.charts.ensembles import boosting_chart, forest_chart, growth_chart, tree_chart
from explorer.learning.ensembles import Ensembles, ensembles_steps
from explorer.learning.probing import Probe, probe
from explorer.learning.steps import last
from explorer.panels import modelling
from explorer.panels.controls import Control, choice, slider, whole_log_ticks
from explorer.panels.panel import Page, Panel, State
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.tuning import BOOSTING_RATE, TREES
from explorer.tables.dataset import Dataset
from explorer.text import N_, _, number

RATES = (0.03, 0.1, 0.3, 1.0)
PROBED_CELLS = 5_000  # points times classes, kept for every tree


def controls(view: View) -> list[Control]:
    rates = {rate: number(rate) for rate in sorted({*RATES, view[BOOSTING_RATE]})}
    return [
        slider(TREES, view[TREES], whole_log_ticks(TREES.low, TREES.high)),
        choice(BOOSTING_RATE, view[BOOSTING_RATE], rates),
        *modelling.feature_choice(view),
    ]


def draw(view: View) -> Iterator[State]:
    over, notes = _probe(view), []
    if len(over.rows.features) < len(view.train.features):
        notes.append(_("These models use only the two features drawn."))
    for grown in _growing(view):
        trees, done = min(view[TREES], grown.grown), grown.progress == 1
        facts = _facts(grown, trees)
        figures = {name: number(facts[f"{name}_validation"], 3) for name in ("tree", "forest", "boosting")}
        yield State(
            _(
                "Validation error is {tree} for one full tree, {forest} for a forest of {trees}, "
                "and {boosting} for boosting with {trees}.",
                trees=trees,
                **figures,
            ),
            [
                tree_chart(grown, over, _("Other features held typical") if over.held else ""),
                forest_chart(grown, over, trees),
                boosting_chart(grown, over, trees, view[BOOSTING_RATE]),
                growth_chart(grown, trees),
            ],
            "abc/ddc",
            readouts={
                _("One tree"): figures["tree"],
                _("Random forest"): figures["forest"],
                _("Gradient boosting"): figures["boosting"],
            },
            facts=facts if done else {},
            notes=notes,
            progress=None if done else grown.progress,
        )


def tables(view: View) -> dict[str, pd.DataFrame]:
    grown = last(_growing(view))
    return {
        title: pd.DataFrame(
            {
                _("Trees"): np.arange(1, grown.grown + 1),
                _("Training error"): growth.train,
                _("Validation error"): growth.validation,
            }
        )
        for title, growth in ((_("Random forest"), grown.forest), (_("Gradient boosting"), grown.boosting))
    }


def _rows(view: View) -> Dataset:
    """Classes are learnt from the features drawn: in a slice through others, a whole class can go missing."""
    rows = view.train
    return shared(Dataset.select, rows, modelling.probed(view).features) if rows.classes else rows


def _probe(view: View) -> Probe:
    features = modelling.probed(view).features
    points = 150 if len(features) == 1 else min(40, int((PROBED_CELLS / len(view.train.classes)) ** 0.5))
    return shared(probe, _rows(view), features, max(2, points))


def _growing(view: View) -> Iterator[Ensembles]:
    rows, probes = _rows(view), _probe(view).rows
    return progress(ensembles_steps, rows, probes, TREES.high, view[SEED], learning_rate=view[BOOSTING_RATE])


def _facts(grown: Ensembles, trees: int) -> dict[str, float]:
    facts = {"trees": trees, "tree_train": grown.tree.train[0], "tree_validation": grown.tree.validation[0]}
    for name, growth in (("forest", grown.forest), ("boosting", grown.boosting)):
        errors = growth.validation[: grown.grown]
        facts |= {
            f"{name}_train": growth.train[trees - 1],
            f"{name}_validation": errors[trees - 1],
            f"{name}_first_validation": errors[0],
            f"{name}_last_validation": errors[-1],
            f"{name}_best_validation": errors.min(),
            f"{name}_best_trees": errors.argmin() + 1,
        }
    return facts


PAGE = Page("ensembles", N_("Ensembles"), [Panel("ensembles", N_("Ensembles"), controls, draw, tables)])
