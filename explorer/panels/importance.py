"""Three measures of a feature's importance, and experiments that tell them apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.importance import importance_chart
from explorer.charts.theme import TRAIN, VALIDATION, shorten
from explorer.charts.tuning import fold_pairs_chart
from explorer.learning.features import Dropped, drop_features_steps, with_near_copy, with_noise
from explorer.learning.fitting import fit
from explorer.learning.importance import importance_steps, own_importance
from explorer.learning.probing import telling_features
from explorer.learning.steps import last
from explorer.panels import modelling
from explorer.panels.controls import Control, choice, switch
from explorer.panels.panel import Page, Panel, State
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.tuning import ADD_COPY, ADD_NOISE, COPIED, DROPPED, JUDGED
from explorer.tables.dataset import Dataset
from explorer.text import N_, _, number

MOST_BARS = 8
TREES = 50
LARGE_TABLE, SMALL_FOREST = 100_000, {"n_estimators": 20, "max_depth": 10}  # to answer in seconds


@dataclass(frozen=True)
class Trial:
    data: Dataset  # with the added columns
    roles: dict[str, str]  # the column that is the "noise", the "copy" or its "original"
    dropped: str | None
    options: dict[str, Any]

    @property
    def added(self) -> list[str]:
        return [name for role, name in self.roles.items() if role != "original"]


def controls(view: View) -> list[Control]:
    trial = trial_of(view)
    listed = [switch(ADD_NOISE, view), switch(ADD_COPY, view)]
    if view[ADD_COPY]:
        listed.append(choice(COPIED, trial.roles["original"], {name: name for name in view.train.features}))
    droppable = {None: _("Keep them all")} | {name: name for name in trial.data.features}
    return [*listed, choice(DROPPED, trial.dropped, droppable), choice(JUDGED, view[JUDGED])]


def draw(view: View) -> Iterator[State]:
    trial, dropping = trial_of(view), None
    for table in _measuring(trial):
        share = table.attrs["progress"]
        if share < 1:
            yield _state(view, trial, table, None, share)
    if trial.dropped:
        for dropping in progress(drop_features_steps, trial.data, features=[trial.dropped], **trial.options):
            if not dropping.done:
                yield _state(view, trial, table, dropping, dropping.progress)
    yield _state(view, trial, table, dropping, None)


def tables(view: View) -> dict[str, pd.DataFrame]:
    names = {
        "feature": _("Feature"),
        "impurity": _("Impurity"),
        "permutation": _("Permutation"),
        "permutation_std": _("Standard deviation"),
        "weight": _("Standardised weight"),
    }
    table = last(_measuring(trial_of(view))).sort_values("permutation", ascending=False, kind="stable")
    return {_("Importance of every feature"): table.reset_index().rename(columns=names)}


def trial_of(view: View) -> Trial:
    data, roles, k = view.train, {}, modelling.fold_count(view)
    if view[ADD_NOISE]:
        data = shared(with_noise, data, view[SEED])
        roles["noise"] = data.features[-1]
    if view[ADD_COPY]:
        roles["original"] = view.pick(COPIED, view.train.features, shared(telling_features, view.train)[0])
        data = shared(with_near_copy, data, roles["original"], view[SEED])
        roles["copy"] = data.features[-1]
    size = {} if view[JUDGED] == "tree" else {"n_estimators": TREES}
    if view[JUDGED] == "forest" and view.train.values.size > LARGE_TABLE:
        size = SMALL_FOREST
    dropped = view[DROPPED] if view[DROPPED] in data.features else None  # its switch may have been turned off
    return Trial(data, roles, dropped, {"model": view[JUDGED], "k": k, "seed": view[SEED], **size})


def _weights(data: Dataset) -> np.ndarray:
    """Ridge's, which stay finite when columns repeat one another or classes separate."""
    return own_importance(fit(data, "ridge"))["weight"]


def _measuring(trial: Trial) -> Iterator[pd.DataFrame]:
    weights = shared(_weights, trial.data)
    for table in progress(importance_steps, trial.data, **trial.options):
        yield table.reindex(columns=["impurity", "permutation", "permutation_std"]).assign(weight=weights)


def _largest(table: pd.DataFrame, trial: Trial) -> pd.DataFrame:
    """The features of the experiments, and those that any measure puts highest; in order of impurity."""
    sizes = table[["impurity", "permutation"]].assign(weight=table["weight"].abs())
    places = sizes.rank(ascending=False).min(axis=1)
    places[table.index.isin([*trial.roles.values(), trial.dropped])] = 0
    kept = places.nsmallest(MOST_BARS).index
    return table.loc[kept].sort_values("impurity", ascending=False, kind="stable")


def _state(
    view: View, trial: Trial, table: pd.DataFrame, dropping: Dropped | None, share: float | None
) -> State:
    shown, classes = _largest(table, trial), trial.data.classes
    bars = partial(importance_chart, added=trial.added)
    pictures = [
        bars(
            shown["impurity"],
            _("Impurity"),
            _("Share of the splits' gain"),
            TRAIN,
            note=_("On training rows"),
        ),
        bars(
            shown["permutation"],
            _("Permutation"),
            _("Rise in error when shuffled"),
            VALIDATION,
            spread=shown["permutation_std"],
            note=_("Held out; ±1 SD"),
        ),
        bars(
            shown["weight"],
            _("Standardised weight"),
            _("Log-odds per SD") if classes else _("{target} per SD", target=shorten(trial.data.target, 14)),
            TRAIN,
            note=_("Ridge; size only") if len(classes) > 2 else _("Ridge"),
        ),
    ]
    readouts, notes = {}, []
    if "max_depth" in trial.options:
        notes.append(
            _(
                "On a table this large, the forest has {n_estimators} trees of depth {max_depth}.",
                **SMALL_FOREST,
            )
        )
    if dropping:
        without, whole = (_("Without it"), dropping.validation[0]), (_("With it"), dropping.whole)
        title = _("Dropping {feature}", feature=shorten(trial.dropped))
        pictures.append(fold_pairs_chart(title, trial.data.task, without, whole))
        readouts = {name: number(errors.mean()) for name, errors in (whole, without)}
    if len(shown) < len(table):
        notes.append(
            _(
                "{shown} of {count:,} features are drawn: the largest by any measure.",
                shown=len(shown),
                count=len(table),
            )
        )
    facts = _facts(table, trial, dropping) if share is None else {}
    caption = _verdict(facts) if share is None else _("Cross-validating: {share:.0%} done.", share=share)
    return State(caption, pictures, "abcd"[: len(pictures)], None, readouts, facts, notes, share)


def _facts(table: pd.DataFrame, trial: Trial, dropping: Dropped | None) -> dict[str, Any]:
    facts: dict[str, Any] = {"features": len(table), "top_by_impurity": table["impurity"].idxmax()}
    for role, name in (trial.roles | {"top": table["permutation"].idxmax()}).items():
        facts |= {role: name} | {f"{role}_{measure}": table.at[name, measure] for measure in table}
        for measure in ("impurity", "permutation"):
            facts[f"{role}_{measure}_rank"] = 1 + int((table[measure] > table.at[name, measure]).sum())
    if dropping:
        errors = {"with": dropping.whole.mean(), "without": dropping.mean[0], "change": dropping.change[0]}
        facts |= {"dropped": trial.dropped} | {f"error_{name}": error for name, error in errors.items()}
    return facts


def _verdict(facts: dict[str, Any]) -> str:
    if "dropped" in facts:
        sentence = _(
            "Refitted without {dropped}, the cross-validated error goes from {error_with} to {error_without}."
        )
    elif "copy" in facts:
        sentence = _(
            "{original} shares its credit with its near-copy: shuffling them changes the held-out error by "
            "{original_permutation} and {copy_permutation}."
        )
    elif "noise" in facts:
        sentence = _(
            "Pure noise takes {noise_impurity} of the impurity importance. Shuffling it changes the held-out "
            "error by {noise_permutation} ± {noise_permutation_std}."
        )
    elif facts["top_permutation"] > 0:
        sentence = _(
            "This model relies most on {top}: shuffling it raises the held-out error by {top_permutation}."
        )
    else:
        sentence = _("No feature raises the held-out error when it is shuffled.")
    return sentence.format(
        **{name: fact if isinstance(fact, str) else number(fact, 3) for name, fact in facts.items()}
    )


PAGE = Page("importance", N_("Importance"), [Panel("importance", N_("Importance"), controls, draw, tables)])
