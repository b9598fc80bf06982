"""Each row goes to training or to test."""

from collections.abc import Iterator

from explorer.charts.data import split_chart, target_shares_chart
from explorer.charts.sheet import Sheet
from explorer.panels.data.rows import Window, first_rows, rows_sheet, split_controls
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.tables.dataset import Dataset
from explorer.text import N_, _


def draw(view: View) -> Iterator[State]:
    data, train, test = view.data, view.train, view.test
    if data.classes:
        caption = _(
            "Seed {seed} keeps {test:,} rows for the test and trains on {train:,}, with each class in "
            "proportion."
        )
    else:
        caption = _(
            "Seed {seed} keeps {test:,} rows for the test; the model learns from the other {train:,} alone."
        )
    means = {} if data.classes else {"train_mean": train.y.mean(), "test_mean": test.y.mean()}
    yield State(
        caption.format(seed=view[SEED], test=len(test), train=len(train)),
        [
            split_chart(data.index.isin(test.index)),
            target_shares_chart(data, train, test),
            _sheet(_("The first training rows"), train),
            _sheet(_("The first test rows"), test),
        ],
        "ab/ab/ab/cd/cd",
        readouts={_("Training rows"): f"{len(train):,}", _("Test rows"): f"{len(test):,}"},
        facts={"rows": len(data), "train_rows": len(train), "test_rows": len(test), **means},
    )


def _sheet(title: str, part: Dataset) -> Sheet:
    frame = first_rows(part).frame
    window = Window([0, -1], frame.shape[1])
    return rows_sheet(title, frame.iloc[:, window.places], window.note)


SPLIT = Panel("split", N_("Split"), split_controls, draw)
