"""Each training row as predicted by the fold that held it out."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.mistakes import confusion_chart, held_out_chart
from explorer.learning.metrics import confusion_matrix, error
from explorer.learning.validation import out_of_fold_steps
from explorer.panels import modelling
from explorer.panels.controls import Control
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress
from explorer.panels.view import View
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    return [*modelling.model_controls(view), *modelling.feature_choice(view)]


def draw(view: View) -> Iterator[State]:
    train, picked, k = view.train, modelling.chosen(view), modelling.fold_count(view)
    shape = modelling.fit_picture(view, picked)
    for predicted in progress(
        out_of_fold_steps, train, picked.model, k, **modelling.options(view), **picked.params
    ):
        made = ~np.isnan(predicted)
        wrong = error(train.y, predicted, train.task)
        if train.classes:
            counts = confusion_matrix(train.y[made], predicted[made].astype(int), len(train.classes))
            picture = confusion_chart(counts, train.classes)
            sentence = _(
                "{setting}: of {rows:,} rows, each predicted without training on it, {count:,} are wrong."
            )
        else:
            picture = held_out_chart(train, predicted)
            sentence = _("{setting}: a row predicted without training on it is typically {root} off (RMSE).")
        if not made.all():
            yield State(modelling.working(made.mean()), [picture, shape], progress=float(made.mean()))
            continue
        figures = {"rows": len(train), "count": round(wrong * len(train)), "root": number(wrong**0.5, 3)}
        yield State(
            sentence.format(setting=picked.named(), **figures), [picture, shape], facts={"error": wrong}
        )


MISTAKES = Panel("mistakes", N_("Mistakes"), controls, draw)
