"""Two exams on different scales, and a mistyped score: the neighbours change, and the tree does not."""

from collections.abc import Iterator

import pandas as pd

from explorer.charts.applicants import neighbours_chart, scaled_chart, tree_chart
from explorer.charts.sheet import Sheet
from explorer.learning.applicants import NEIGHBOURS, Admissions, admissions, applicants
from explorer.panels.controls import Control, choice, slider
from explorer.panels.panel import Panel, State
from explorer.panels.scaling.naming import scaling_name
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.general import SCALING
from explorer.settings.scaling import OUTLIER
from explorer.tables.preparation import SCALINGS
from explorer.text import N_, _


def controls(view: View) -> list[Control]:
    hint = _("TOEFL ends at 120. Anything higher is a typing mistake.")
    return [
        slider(OUTLIER, view[OUTLIER], range(OUTLIER.low, OUTLIER.high + 1, 30), hint=hint),
        choice(SCALING, view[SCALING]),
    ]


def draw(view: View) -> Iterator[State]:
    scaling, score = view[SCALING], view[OUTLIER]
    results = {key: _admissions(score, key) for key in SCALINGS}
    kept = {
        key: len({*each.nearest} & {*_admissions(OUTLIER.low, key).nearest}) for key, each in results.items()
    }
    facts: dict[str, float | str] = {"outlier": score}
    for key, each in results.items():
        figures = {
            "share": 100 * each.toefl_share,
            "votes": each.votes,
            "kept": kept[key],
            "tree": int(each.tree_admits),
        }
        facts |= {f"{key}_{name}": value for name, value in figures.items()}
    shown = results[scaling]
    sentence = _(
        "Synthetic scores, “{scaling}”: TOEFL makes up {share:.0%} of the distances and {votes} of the "
        "{count} nearest were admitted; the tree says “{answer}” under {agreeing} of the 4 scalings.",
        scaling=scaling_name(scaling),
        share=shown.toefl_share,
        votes=shown.votes,
        count=NEIGHBOURS,
        answer=_answer(shown.tree_admits),
        agreeing=sum(each.tree_admits == shown.tree_admits for each in results.values()),
    )
    rows = [
        [scaling_name(key), f"{each.toefl_share:.0%}", _vote(each), _answer(each.tree_admits)]
        for key, each in results.items()
    ]
    header = [_("Scaling"), _("TOEFL's share"), _("Nearest neighbours"), _("Decision tree")]
    yield State(
        sentence,
        [
            neighbours_chart(shown, _("Nearest neighbours: {answer}", answer=_vote(shown))),
            tree_chart(shown, _("Decision tree: {answer}", answer=_answer(shown.tree_admits))),
            scaled_chart(shown, _("The scores as distances see them")),
            Sheet(_("The newcomer under each scaling"), header, rows, strong=[list(SCALINGS).index(scaling)]),
        ],
        "ab/ab/ab/ab/cd/cd/cd",
        readouts={_("Neighbours changed by the outlier"): f"{NEIGHBOURS - kept[scaling]} / {NEIGHBOURS}"},
        facts=facts,
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    frame = shared(applicants, view[OUTLIER]).frame
    return {_("Synthetic applicants"): frame.rename(columns={"admitted": _("Admitted")})}


def _admissions(score: int, scaling: str) -> Admissions:
    return shared(admissions, shared(applicants, score), scaling)


def _answer(admits: bool) -> str:
    return _("admit") if admits else _("refuse")


def _vote(result: Admissions) -> str:
    votes = sorted([result.votes, NEIGHBOURS - result.votes], reverse=True)
    return f"{_answer(result.neighbours_admit)} {votes[0]}:{votes[1]}"


MISTYPED = Panel("outlier", N_("Distances and an outlier"), controls, draw, tables)
