"""Choose a slice of the cost, and a place on it to start from."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.descent import contour_frame, path_marks, plane_names
from explorer.charts.surface import surface_chart
from explorer.charts.theme import shorten
from explorer.learning.descent.landscape import (
    Landscape,
    Surface,
    by_influence,
    landscape,
    surface,
    usual_pair,
)
from explorer.learning.descent.problem import Problem
from explorer.panels.controls import Control, choice, even_ticks, slider
from explorer.panels.descent.running import (
    playback,
    problem_of,
    rate_of,
    rate_slider,
    runs,
    share_done,
    start_of,
)
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.descent import ITERATIONS
from explorer.settings.inside import DIRECTIONS, PLANE_X, PLANE_Y, START_X, START_Y, TURN
from explorer.tables.columns import Floats
from explorer.text import N_, _, number

MOST_OFFERED = 40  # weights in a menu


def controls(view: View) -> list[Control]:
    ground, _usual, point = _ground(view)
    land, problem = ground.land, ground.land.problem
    names = {at: shorten(problem.name(at), 22) for at in _offered(problem)}
    afresh = {START_X: None, START_Y: None}
    across = land.pair[0] if land.pair else DIRECTIONS
    menus = [
        choice(
            PLANE_X, across, names | {DIRECTIONS: _("Flattest and steepest")}, also=afresh | {PLANE_Y: None}
        )
    ]
    if land.pair:
        others = {at: name for at, name in names.items() if at != across}
        menus.append(choice(PLANE_Y, land.pair[1], others, also=afresh))
    starts = [
        slider(setting, value, even_ticks(middle - ground.half, middle + ground.half, 40))
        for setting, value, middle in zip((START_X, START_Y), point, land.centre, strict=True)
    ]
    turn = slider(TURN, view[TURN], range(0, 361, 5))
    return [*menus, *starts, rate_slider(problem, rate_of(view, problem)), turn]


def draw(view: View) -> Iterator[State]:
    ground, usual, point = _ground(view)
    land, problem = ground.land, ground.land.problem
    start = usual + (point - land.project(usual)) @ land.axes
    across, up = plane_names(land)
    corner = land.lift(land.centre + ground.half / 1.15)  # so that the window is the surface's square
    for run in runs(problem, rate_of(view, problem), view[ITERATIONS], start.tolist()):
        click = {"click": [START_X.key, START_Y.key]}
        contours = contour_frame(land, corner, path_marks(run, land), _("Click to set the start"), meta=click)
        if run.diverged:
            outcome = _("From this start, rate {rate} diverges.", rate=number(run.learning_rate))
        else:
            first, cost = number(run.costs[0]), number(run.costs[-1])
            outcome = _("From this start the cost goes from {first} to {cost}.", first=first, cost=cost)
        yield State(
            f"{outcome} {_slice(land)}",
            [contours, surface_chart(run, ground, view[TURN])],
            playback=playback(run),
            facts={"across": across, "up": up, "start_x": point[0], "start_y": point[1]}
            | {"start_cost": run.costs[0], "cost": run.costs[-1], "lowest": problem.lowest_cost or np.nan},
            progress=share_done(run),
        )


def _slice(land: Landscape) -> str:
    if land.problem.size == 2:
        return _("With only two parameters, this is the whole landscape.")
    if land.pair is None and not land.problem.classes:
        return _("The slice runs along the flattest and steepest directions, where the contours are exact.")
    across, up = map(shorten, plane_names(land))
    return _(
        "The slice is {across} and {up}: 2 of {count} dimensions.",
        across=across,
        up=up,
        count=land.problem.size,
    )


def _offered(problem: Problem) -> list[int]:
    return sorted(
        [*by_influence(problem)[:MOST_OFFERED], *range(problem.size - problem.outputs, problem.size)]
    )


def _ground(view: View) -> tuple[Surface, Floats, Floats]:
    """The slice, the page's usual start, and the point on the slice to start from."""
    problem = problem_of(view)
    offered, (bias, weight) = _offered(problem), usual_pair(problem)
    across, pair = view.pick(PLANE_X, [*offered, DIRECTIONS], bias), None
    if across != DIRECTIONS:
        others = [at for at in offered if at != across]
        pair = across, view.pick(PLANE_Y, others, bias if across == weight else weight)
    land, usual = (
        shared(landscape, problem, pair),
        np.array(start_of(view, problem) or np.zeros(problem.size)),
    )
    chosen = zip((view[START_X], view[START_Y]), land.project(usual), strict=True)
    point = np.array([otherwise if value is None else value for value, otherwise in chosen])
    return shared(surface, land, usual.tolist()), usual, point


LANDSCAPE = Panel("landscape", N_("Landscape"), controls, draw)
