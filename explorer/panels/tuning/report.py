"""The leaderboard, ranked by cross-validation, and the test set, which only reports."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from explorer.charts.sheet import Sheet
from explorer.charts.tuning import leaderboard_chart
from explorer.learning.metrics import error
from explorer.learning.search import Search
from explorer.learning.steps import last
from explorer.learning.validation import baseline, baseline_guess
from explorer.panels.controls import Changes, Control, button
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import shared
from explorer.panels.tuning import searching as s
from explorer.panels.tuning.plan import ANY_SEARCH, Plan, openings, plan_of
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.tuning import OPENED, OPENINGS, SEARCH
from explorer.tables.columns import Floats
from explorer.text import N_, _, number


@dataclass(frozen=True, eq=False)
class Entrant:
    title: str
    setting: str
    folds: Floats
    search: Search | None = None  # the baseline has none

    def test_error(self, view: View) -> float:
        if self.search and (model := last(s.refit_steps(self.search))):
            return model.error(view.test)
        return error(view.test.y, baseline_guess(view.train), view.test.task)


def controls(view: View) -> list[Control]:
    plan = plan_of(view)
    if plan.size.refusal:
        return []
    found = s.standing(view, plan)
    if s.share_done(found) < 1 or _is_open(view, plan, found):
        return s.search_button(view, plan, found)
    changes: Changes = {OPENED: plan.seal, OPENINGS: min(openings(view) + 1, OPENINGS.high), SEARCH: "run"}
    return [button(_("Open the test set"), changes, _("Do this once, when every choice is made."))]


def draw(view: View) -> Iterator[State]:
    plan = plan_of(view)
    plan.size.require_feasible()
    for found in s.searching(view, plan):
        entrants, pace = _entrants(view, plan, found), s.pace(view, found)
        if s.share_done(found) < 1:
            yield _state(view, s.status(view, plan, found), entrants, None, **pace)
            continue
        tests: list[float] | None = None
        if _is_open(view, plan, found):
            tests = []
            for entrant in entrants:
                share = len(tests) / len(entrants)
                yield _state(view, _("Refitting on all the training rows."), entrants, None, progress=share)
                tests.append(entrant.test_error(view))
        facts = _facts(view, entrants, tests)
        yield _state(view, _verdict(facts), entrants, tests, facts=facts, **pace)


def tables(view: View) -> dict[str, pd.DataFrame]:
    plan = plan_of(view)
    found = s.standing(view, plan)
    entrants = _entrants(view, plan, found)
    rows = [[each.title, each.setting, each.folds.mean(), each.folds.std()] for each in entrants]
    names = [_("Model"), _("Best setting"), _("Validation error"), _("Standard deviation")]
    frame = pd.DataFrame(rows, columns=names)
    if _is_open(view, plan, found):
        frame[_("Test error")] = [each.test_error(view) for each in entrants]
    return {_("Leaderboard"): frame}


def _is_open(view: View, plan: Plan, found: s.Searches) -> bool:
    return view[OPENED] in (plan.seal, ANY_SEARCH) and s.share_done(found) == 1


def _entrants(view: View, plan: Plan, found: s.Searches) -> list[Entrant]:
    """The tuned models in order, and then the baseline."""
    guess = _("Always the commonest class") if view.train.classes else _("Always the mean")
    return [
        *(
            Entrant(
                s.title_of(each), s.setting_text(each.best_params), each.validation[each.best_index], each
            )
            for each in s.ranked(found)
        ),
        Entrant(_("Baseline"), guess, shared(baseline, view.train, plan.k, view[SEED]).validation),
    ]


def _state(
    view: View, caption: str, entrants: list[Entrant], tests: list[float] | None, **more: Any
) -> State:
    shown = [number(test) for test in tests] if tests else [_("Sealed")] * len(entrants)
    rows = [
        [each.title, each.setting, number(each.folds.mean()), test]
        for each, test in zip(entrants, shown, strict=True)
    ]
    header = [_("Model"), _("Best setting"), _("Validation error"), _("Test error")]
    board = Sheet(
        _("Leaderboard"), header, rows, _("Ranked by cross-validation alone"), [0] * (len(rows) > 1)
    )
    warning = _("The test set has been opened more than once. If it guided a change, its error now flatters.")
    return State(
        caption,
        [board, leaderboard_chart({each.title: each.folds for each in entrants}, view.train.task, tests)],
        "a/b",
        readouts={_("Test rows"): number(len(view.test)), _(OPENINGS.label): number(openings(view))},
        notes=[warning] * (openings(view) > 1),
        **more,
    )


def _facts(view: View, entrants: list[Entrant], tests: list[float] | None) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "winner": entrants[0].title,
        "winner_setting": entrants[0].setting,
        "openings": openings(view),
    }
    places = {each.search.model if each.search else "baseline": at for at, each in enumerate(entrants)}
    for name, at in (places | {"winner": 0}).items():
        facts[f"{name}_validation"] = entrants[at].folds.mean()
        if tests:
            facts[f"{name}_test"] = tests[at]
    return facts


def _verdict(facts: dict[str, Any]) -> str:
    if facts["winner_validation"] >= facts["baseline_validation"]:
        sentence = _(
            "No model beats the baseline's validation error, {baseline}. {model} is nearest, at {error}."
        )
    elif "winner_test" in facts:
        sentence = _(
            "{model} was chosen by its validation error, {error}. "
            "The figure to report is its test error, {test}."
        )
    else:
        sentence = _(
            "{model} wins with validation error {error}, against the baseline's {baseline}. "
            "The test set is sealed."
        )
    return sentence.format(
        model=facts["winner"],
        error=number(facts["winner_validation"]),
        baseline=number(facts["baseline_validation"]),
        test=number(facts.get("winner_test", 0)),
    )


REPORT = Panel("report", N_("4. Report"), controls, draw, tables)
