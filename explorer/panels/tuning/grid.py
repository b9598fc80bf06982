"""Choose models, see the size of their grids, and search: cells fill, and one opens into its folds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.charts.sheet import Sheet
from explorer.charts.tuning import fold_pairs_chart, grid_chart, layout_of
from explorer.errors import ExplorerError
from explorer.learning.folds import largest_k
from explorer.learning.models import MODELS
from explorer.learning.search import Search
from explorer.panels import modelling
from explorer.panels.controls import Control, choice, several, slider
from explorer.panels.panel import Panel, State
from explorer.panels.tuning import searching as s
from explorer.panels.tuning.plan import Plan, afresh, plan_of
from explorer.panels.view import View
from explorer.settings.tuning import CELL_X, CELL_Y, GRID_SHOWN, TUNED
from explorer.settings.validation import FOLDS
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    folds = slider(
        FOLDS, modelling.fold_count(view), range(2, largest_k(view.train)[0] + 1), also=afresh(view)
    )
    listed = [replace(several(TUNED, view), also=folds.also), folds]
    with suppress(ExplorerError):  # `draw` says why; these two are the way out
        plan = plan_of(view)
        plan.size.require_feasible()
        found, model = s.standing(view, plan), _shown(view, plan)
        titles = {name: s.title_of(search) for name, search in found.items()}
        listed += s.search_button(view, plan, found)
        listed.append(choice(GRID_SHOWN, model, titles, also={CELL_X: None, CELL_Y: None}))
        flat = layout_of(found[model])
        column, row = flat.place(_opened(view, found[model]))
        ways = (CELL_X, column, flat.columns, flat.across), (CELL_Y, row, flat.rows, flat.up)
        listed += [
            choice(setting, at, dict(enumerate(names)), label=label)
            for setting, at, names, label in ways
            if len(names) > 1 and found[model].done
        ]
    return listed


def draw(view: View) -> Iterator[State]:
    plan = plan_of(view)
    facts: dict[str, float | str] = {
        "fits": plan.size.fits,
        "settings": plan.size.candidates,
        "folds": plan.k,
    }
    if refusal := plan.size.refusal:
        yield State(refusal, [_sizes(plan, {})], facts=facts)
        return
    model = _shown(view, plan)
    for found in s.searching(view, plan, model):
        search, done = found[model], s.share_done(found) == 1
        cell, best = _opened(view, search), search.best_index
        folds = fold_pairs_chart(
            _("Inside the cell"),
            search.data.task,
            (_("This cell"), search.validation[cell]),
            (_("Best"), search.validation[best] if best is not None else np.full(plan.k, np.nan)),
            s.setting_text(search.cells[cell]),
        )
        yield State(
            _verdict(search, cell) if done else s.status(view, plan, found),
            [grid_chart(search, cell, (CELL_X.key, CELL_Y.key)), _sizes(plan, found), folds],
            "aaaabbb/aaaaccc",
            facts=facts | _facts(search, cell) if done else facts,
            **s.pace(view, found),
        )


def _shown(view: View, plan: Plan) -> str:
    wanted = view[GRID_SHOWN]
    return wanted if wanted in plan.grids else max(plan.grids, key=lambda model: plan.sizes[model].candidates)


def _opened(view: View, search: Search) -> int:
    """The cell nearest the one asked for; by default the best."""
    flat = layout_of(search)
    column, row = (
        usual if wanted is None else int(np.clip(round(wanted), 0, len(names) - 1))
        for wanted, usual, names in zip(
            (view[CELL_X], view[CELL_Y]),
            flat.place(search.best_index or 0),
            (flat.columns, flat.rows),
            strict=True,
        )
    )
    return int(flat.cells[row, column])


def _sizes(plan: Plan, found: s.Searches) -> Sheet:
    rows = [
        [
            _(MODELS[model].title),
            " × ".join(str(len(values)) for values in grid.values()) or "1",
            f"{plan.sizes[model].fits:,}",
            number(found[model].best_error if found else np.nan),
        ]
        for model, grid in plan.grids.items()
    ]
    leader = [list(plan.grids).index(search.model) for search in s.ranked(found)[:1]]
    header = [_("Model"), _("Grid"), _("Fits"), _("Best error")]
    return Sheet(_("2. The grids"), header, rows, _("Edit them at the foot of the Tuning page"), leader)


def _verdict(search: Search, cell: int) -> str:
    if cell == search.best_index:
        sentence = _(
            "{model}: its best setting is {setting}, with validation error {error}. Near-ties: {ties}."
        )
    elif search.near_ties[cell]:
        sentence = _("{model} at {setting} has validation error {error}: a near-tie with the best, {best}.")
    else:
        sentence = _(
            "{model} at {setting} has validation error {error}: "
            "over one standard error above the best, {best}."
        )
    return sentence.format(
        model=s.title_of(search),
        setting=s.setting_text(search.cells[cell]),
        error=number(search.mean[cell]),
        best=number(search.best_error),
        ties=search.near_ties.sum() - 1,
    )


def _facts(search: Search, cell: int) -> dict[str, float | str]:
    return {
        "model": s.title_of(search),
        "cells": len(search.cells),
        "best_setting": s.setting_text(search.best_params),
        "best_error": search.best_error,
        "worst_error": search.mean.max(),
        "near_ties": int(search.near_ties.sum()) - 1,
        "cell_error": search.mean[cell],
        "cell_lowest_fold": search.validation[cell].min(),
        "cell_highest_fold": search.validation[cell].max(),
    }


GRID = Panel("search", N_("1–3. Choose and search"), controls, draw, s.cell_tables)
