"""The table as it was read, a few columns at a time."""

from collections.abc import Iterator

import pandas as pd

from explorer.charts.data import distributions_chart
from explorer.errors import ExplorerError
from explorer.panels.controls import Control, slider
from explorer.panels.data.rows import ROWS_SHOWN, Window, rows_sheet
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.panels.warnings import warnings
from explorer.settings.data import COLUMN_PAGE
from explorer.tables.dataset import Dataset
from explorer.tables.distribution import distribution
from explorer.text import N_, _

PER_PAGE = 6


def controls(view: View) -> list[Control]:
    pages = _pages(view)
    return [slider(COLUMN_PAGE, view.pick(COLUMN_PAGE, pages, 1), pages)] if len(pages) > 1 else []


def draw(view: View) -> Iterator[State]:
    frame = view.frame
    first = PER_PAGE * (view.pick(COLUMN_PAGE, _pages(view), 1) - 1)
    shown = frame.iloc[:, first : first + PER_PAGE]
    facts: dict[str, float | str] = {"rows": len(frame), "columns": frame.shape[1]}
    try:
        data, notes = view.data, warnings(view)
    except ExplorerError as error:  # seeing the table is how a user finds out what is wrong
        caption, target, notes = str(error), None, []
    else:
        caption, target = summary(data), data.target
        facts |= {
            "target": target,
            "task": data.task,
            "features": len(data.features),
            "left_out": len(data.left_out),
            "rows_without_target": data.rows_without_target,
        }
    pictures = [
        rows_sheet(
            _("The first rows"), shown.head(ROWS_SHOWN), Window([*range(shown.shape[1])], frame.shape[1]).note
        ),
        distributions_chart([distribution(shown[name]) for name in shown], target),
    ]
    yield State(caption, pictures, "a/a/b/b/b", facts=facts, notes=notes)


def summary(data: Dataset) -> str:
    if data.classes:
        text = _("{rows:,} rows to learn which of {classes} classes “{target}” is. Features: {features:,}.")
    else:
        text = _("{rows:,} rows to learn the number “{target}”. Features: {features:,}.")
    return text.format(
        rows=len(data), classes=len(data.classes), target=data.target, features=len(data.features)
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    return {_("The whole table"): view.frame}


def _pages(view: View) -> range:
    return range(1, -(-view.frame.shape[1] // PER_PAGE) + 1)


TABLE = Panel("table", N_("Table"), controls, draw, tables)
