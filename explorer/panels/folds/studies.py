"""Why cross-validate, how more rows help, and how a leak flatters."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.folds import means_chart
from explorer.charts.player import Playback
from explorer.charts.resampling import learning_chart, redraw_chart
from explorer.learning.leakage import leakage_steps
from explorer.learning.resampling import learning_curve_steps, redraw_splits_steps
from explorer.panels import modelling
from explorer.panels.controls import Control, slider, whole_log_ticks
from explorer.panels.folds.scale import error_top
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.validation import NOISE_COLUMNS
from explorer.text import N_, _, number


def _said(sentence: str, facts: dict[str, float]) -> str:
    return sentence.format(**{name: number(fact, 3) for name, fact in facts.items()})


def draw_redraws(view: View) -> Iterator[State]:
    train, picked, k = view.train, modelling.chosen(view), modelling.fold_count(view)
    count = 60 if len(train) <= 2_000 else 15
    for draws in progress(
        redraw_splits_steps, train, picked.model, count, k, **modelling.options(view), **picked.params
    ):
        chart = redraw_chart(draws, train.task, error_top(view, *draws.single, least=1 / 8))
        if draws.progress < 1:
            yield State(modelling.working(draws.progress), [chart], progress=draws.progress)
            continue
        facts = {"draws": count, "k": k, "first": draws.single[0]}
        for name, errors in (("single", draws.single), ("mean", draws.k_fold)):
            facts |= {f"{name}_low": errors.min(), f"{name}_high": errors.max(), f"{name}_std": errors.std()}
        sentence = _(
            "Over {draws} draws, one split's error lands anywhere from {single_low} to "
            "{single_high}; the mean of "
            "{k} folds, from {mean_low} to {mean_high}."
        )
        playback = Playback(_("Draw"), [str(at + 1) for at in range(count)], smooth=False, per_second=8)
        yield State(_said(sentence, facts), [chart], playback=playback, facts=facts)


def learning_controls(view: View) -> list[Control]:
    return [*modelling.model_controls(view), *modelling.table_sliders(view)]


def draw_learning(view: View) -> Iterator[State]:
    picked, k = modelling.chosen(view), modelling.fold_count(view)
    for curve in progress(
        learning_curve_steps, view.train, picked.model, None, k, **modelling.options(view), **picked.params
    ):
        chart = learning_chart(curve, len(view.train), error_top(view, 1.6 * curve.mean[-1], least=1 / 8))
        if not curve.done:
            yield State(modelling.working(curve.progress), [chart], progress=curve.progress)
            continue
        gaps = curve.mean - curve.train.mean(axis=1)
        facts = {"few": curve.sizes[0], "many": curve.sizes[-1], "first_gap": gaps[0], "gap": gaps[-1]}
        facts |= {"validation": curve.mean[-1]}
        sentence = _(
            "The gap between validation and training error is {first_gap} with {few} "
            "rows, and {gap} with {many}."
        )
        yield State(_said(sentence, facts), [chart], facts=facts)


def leakage_controls(view: View) -> list[Control]:
    return [
        slider(NOISE_COLUMNS, view[NOISE_COLUMNS], whole_log_ticks(NOISE_COLUMNS.low, NOISE_COLUMNS.high))
    ]


def draw_leakage(view: View) -> Iterator[State]:
    for result in progress(leakage_steps, columns=view[NOISE_COLUMNS], seed=view[SEED]):
        sides = {
            _("Chosen before splitting: leaked"): result.leaked,
            _("Chosen inside each fold: honest"): result.honest,
        }
        title = _("Synthetic: {rows} rows of pure noise, two random classes", rows=result.rows)
        chart, share = (
            means_chart(sides, "classification", 0.8, title, 0.5),
            float(np.isfinite(result.honest).mean()),
        )
        facts = {
            "columns": result.columns,
            "kept": result.kept,
            "leaked": result.leaked.mean(),
            "honest": result.honest.mean(),
        }
        sentence = _(
            "Keeping the best {kept} of {columns} columns of noise gives error {leaked} "
            "if they are chosen before "
            "splitting, and {honest} if inside each fold."
        )
        caption = _said(sentence, facts) if share == 1 else modelling.working(share)
        yield State(caption, [chart], facts=facts, progress=None if share == 1 else share)


REDRAWS = Panel("why", N_("Why cross-validate"), modelling.model_controls, draw_redraws)
LEARNING = Panel("learning", N_("Learning curves"), learning_controls, draw_learning)
LEAKAGE = Panel("leakage", N_("Leakage"), leakage_controls, draw_leakage)
