"""What each scaling does to the columns: their place and width change, and their shape does not."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from explorer.charts.scaling import spread_chart
from explorer.learning.spreads import Spreads, spreads
from explorer.panels.controls import Control, choice
from explorer.panels.panel import Panel, State
from explorer.panels.scaling.naming import scaling_name
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.validation import ALONG
from explorer.tables.preparation import SCALINGS
from explorer.text import N_, _, number

MOST_SHOWN = 4


def controls(view: View) -> list[Control]:
    names = view.train.features
    return [choice(ALONG, names[_feature(view)], {name: name for name in names})]


def draw(view: View) -> Iterator[State]:
    found, shown = {key: _spreads(view, key) for key in SCALINGS}, _shown(view)
    first, names = shown[0], found["none"].preparation.names
    facts: dict[str, float | str] = {"feature": names[first]}
    for key, each in found.items():
        figures = each.summary.loc[first].to_dict() | dict(
            zip(("test_min", "test_max"), each.test_ends[first], strict=True)
        )
        facts |= {f"{key}_{name}": value for name, value in figures.items()}
    standard = found["standard"].summary.loc[first]
    sentence = (
        _(
            "“{name}” keeps its shape: min-max puts its training rows between 0 and 1, while "
            "standardising gives mean 0 and deviation 1, here from {low} to {high}."
        )
        if standard["std"] > 0.5
        else _("“{name}” is the same in every training row, so there is nothing to scale.")
    )
    yield State(
        sentence.format(name=names[first], low=number(standard["min"], 3), high=number(standard["max"], 3)),
        [spread_chart(each, shown, scaling_name(key)) for key, each in found.items()],
        "ab/cd",
        readouts={_("Columns shown"): f"{len(shown)} / {len(names)}"} if len(shown) < len(names) else {},
        facts=facts,
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    titles = [
        _("Minimum"),
        _("Maximum"),
        _("Mean"),
        _("Standard deviation"),
        _("Median"),
        _("Interquartile range"),
    ]
    found = {scaling_name(key): _spreads(view, key) for key in SCALINGS}
    return {
        title: pd.DataFrame(each.summary.to_numpy(), each.preparation.names, titles).reset_index(
            names=_("Column")
        )
        for title, each in found.items()
    }


def _spreads(view: View, scaling: str) -> Spreads:
    return shared(spreads, view.train, view.test, scaling)


def _widest_first(view: View) -> list[int]:
    """Numbers come before one-hot columns, which show little."""
    raw = _spreads(view, "none")
    flags = [piece.role != "value" for piece in raw.preparation.pieces]
    return np.lexsort([-raw.summary["std"], flags]).tolist()


def _feature(view: View) -> int:
    names, widest = view.train.features, _spreads(view, "none").preparation.sources[_widest_first(view)[0]]
    return names.index(view.pick(ALONG, names, names[widest]))


def _shown(view: View) -> list[int]:
    order, sources, feature = _widest_first(view), _spreads(view, "none").preparation.sources, _feature(view)
    first = next(at for at in order if sources[at] == feature)
    return [first, *(at for at in order if at != first)][:MOST_SHOWN]


DISTRIBUTIONS = Panel("distributions", N_("Distributions"), controls, draw, tables)
