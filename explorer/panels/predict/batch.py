"""Predictions for many cases, each with what is unusual about it."""

import numpy as np
import pandas as pd

from explorer.charts.data import cell_text
from explorer.learning.contributions import Predictor
from explorer.panels.sharing import shared
from explorer.panels.shelf import TableFile
from explorer.panels.view import View
from explorer.settings.reading import DECIMAL, KEEP, MISSING
from explorer.tables.cases import Oddity, oddities, read_cases
from explorer.tables.columns import Column
from explorer.tables.dataset import Dataset
from explorer.tables.reading import Reading, ReadOptions
from explorer.text import _


def new_cases(view: View, file: TableFile) -> Reading:
    """Read with the same markers and decimal mark as the table that the model learnt from."""
    options = ReadOptions(decimal=view[DECIMAL], missing=view[MISSING], keep=view[KEEP])
    return shared(_read, file, view.train.columns, options)


def _read(file: TableFile, columns: tuple[Column, ...], options: ReadOptions) -> Reading:
    return read_cases(file.content, columns, options)


def predictions(model: Predictor, train: Dataset, rows: pd.DataFrame) -> pd.DataFrame:
    """The prediction first, then the user's own columns, none of which is overwritten."""
    added = {_("Predicted {target}", target=train.target): model.predict(rows)}
    if train.classes:
        added[_("Probability")] = model.probabilities(rows).max(axis=1)
    if found := oddities(train, rows):
        added[_("Caution")] = cautions = np.full(len(rows), "", dtype=object)
        for oddity in found:
            cautions[oddity.rows] += f"{caution(oddity)} "
        added[_("Caution")] = np.array([text.strip() for text in cautions], dtype=object)
    table = rows.copy()
    for place, (name, values) in enumerate(added.items()):
        while name in table:
            name += "*"
        table.insert(place, name, values)
    return table


def caution(oddity: Oddity) -> str:
    name = oddity.column.name
    if oddity.kind == "outside":
        low, high = map(cell_text, oddity.limits)
        return _(
            "“{column}” is outside the training range, {low} to {high}.", column=name, low=low, high=high
        )
    if oddity.kind == "unseen":
        return _("“{column}” has a value that no training row has.", column=name)
    if oddity.column.categories:
        return _("“{column}” is empty.", column=name)
    return _("“{column}” is empty, so it takes the training median.", column=name)
