"""Fit a line by hand, and then let descent finish the job."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.byhand import hand_contour_chart, residual_chart
from explorer.charts.descent import cost_title
from explorer.charts.player import Playback
from explorer.charts.theme import shorten
from explorer.charts.wire import Picture
from explorer.errors import ExplorerError
from explorer.learning.descent.byhand import Line, line_features, line_on, rescaled
from explorer.learning.descent.comparing import clock, on_clock
from explorer.panels.controls import Changes, Control, button, choice, even_ticks, slider
from explorer.panels.descent.running import runs, share_done
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.inside import HAND_BIAS, HAND_FEATURE, HAND_WEIGHT, TAKE_OVER
from explorer.tables.columns import Floats
from explorer.text import N_, _, number

CLOSE = 1.02  # times the lowest cost


def controls(view: View) -> list[Control]:
    model = _line(view)
    names = {name: shorten(name) for name in shared(line_features, view.train)}
    afresh: Changes = {HAND_WEIGHT: None, HAND_BIAS: None, TAKE_OVER: False}
    sliders = [
        slider(setting, value, even_ticks(low, high, 100), typed=True, also={TAKE_OVER: False})
        for setting, value, (low, high) in zip(
            (HAND_WEIGHT, HAND_BIAS), _theta(view, model), model.window, strict=True
        )
    ]
    return [
        choice(HAND_FEATURE, model.rows.features[0], names, also=afresh),
        *sliders,
        button(_("Back to my line"), {TAKE_OVER: False})
        if view[TAKE_OVER]
        else button(_("Let descent take over"), {TAKE_OVER: True}),
    ]


def draw(view: View) -> Iterator[State]:
    model = _line(view)
    thetas, lowest = _theta(view, model)[None], model.raw.lowest_cost
    cost = model.raw.costs(thetas)[0]
    facts = {"feature": model.rows.features[0], "w": thetas[0, 0], "b": thetas[0, 1], "cost": cost}
    facts |= {"lowest": np.nan if lowest is None else lowest}
    facts |= dict(zip(("best_w", "best_b"), model.raw.anchor, strict=True))
    readouts = {cost_title(model.raw): number(cost), _("Lowest possible"): number(facts["lowest"])}
    if not view[TAKE_OVER]:
        yield State(
            _verdict(thetas[0], cost, lowest), _pictures(model, thetas), readouts=readouts, facts=facts
        )
        return
    start = rescaled(thetas, model.raw, model.scaled)[0].tolist()
    rate, iterations = (0.5, 1000) if model.rows.classes else (0.05, 100)
    for whole in runs(model.scaled, rate * model.scaled.stable_rate, iterations, start):
        run = on_clock(whole, clock(whole.steps[-1], 45))
        path = rescaled(run.path, model.scaled, model.raw)
        sentence = _("Descent from your line, on the standardised feature: w = {w}, b = {b}, cost {cost}.")
        captions = [
            sentence.format(w=number(w), b=number(b), cost=number(now))
            for (w, b), now in zip(path, run.costs, strict=True)
        ]
        yield State(
            captions[-1],
            _pictures(model, path),
            playback=Playback(_("Step"), list(map(number, run.steps)), True, per_second=7, captions=captions),
            readouts={_("Your cost"): number(cost), _("Lowest possible"): number(facts["lowest"])},
            facts=facts | {"final_w": path[-1, 0], "final_b": path[-1, 1], "final_cost": run.costs[-1]},
            progress=share_done(whole),
        )


def _pictures(model: Line, thetas: Floats) -> list[Picture]:
    click = {"click": [HAND_BIAS.key, HAND_WEIGHT.key]}
    return [residual_chart(model, thetas), hand_contour_chart(model, thetas, meta=click)]


def _verdict(theta: Floats, cost: float, lowest: float | None) -> str:
    if lowest is None:
        sentence = _(
            "With w = {w} and b = {b} the cost is {cost}. "
            "This feature separates the classes, so steeper is always better."
        )
    elif cost <= CLOSE * lowest:
        sentence = _(
            "With w = {w} and b = {b} the cost is {cost}: within 2% of the lowest possible, {lowest}."
        )
    else:
        sentence = _("With w = {w} and b = {b} the cost is {cost}. At the star it is lowest: {lowest}.")
    return sentence.format(
        w=number(theta[0]), b=number(theta[1]), cost=number(cost), lowest=number(lowest or 0)
    )


def _line(view: View) -> Line:
    if len(view.data.classes) > 2:
        raise ExplorerError(
            _("One weight and one bias can fit a number or two classes. Choose such a target to fit by hand.")
        )
    names = shared(line_features, view.train)
    if not names:
        raise ExplorerError(_("Fitting by hand needs a feature that holds numbers, not all the same."))
    return shared(line_on, view.train, view.pick(HAND_FEATURE, names, names[0]))


def _theta(view: View, model: Line) -> Floats:
    usual = (0.0, float(f"{model.flat[1]:.3g}"))
    chosen = (view[HAND_WEIGHT], view[HAND_BIAS])
    return np.array([flat if value is None else value for value, flat in zip(chosen, usual, strict=True)])


BY_HAND = Panel("hand", N_("By hand"), controls, draw)
