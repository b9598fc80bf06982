"""One step of descent, as formulas with their numbers and as an arrow. A frame is a step."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.descent import contour_frame, path_marks
from explorer.charts.marks import labels, line
from explorer.charts.sheet import Rows, Sheet
from explorer.charts.theme import INK, shorten
from explorer.learning.descent.landscape import Landscape, usual_pair
from explorer.learning.descent.problem import Problem
from explorer.learning.descent.results import Run
from explorer.tables.columns import Floats
from explorer.text import _, number

MOST_TERMS = 4
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def update_sheet(run: Run, gradients: Floats) -> Sheet:
    """For the two parameters that the contours show."""
    problem = run.problem
    bias, weight = usual_pair(problem)
    term, output = divmod(weight, problem.outputs)
    w, x = _numbered("w", term), _numbered("x", term)
    score = "z" if problem.classes else "ŷ"
    link, cost, error = _formulas(problem)
    # The weight on the contours is always among those written out.
    terms = sorted(list(dict.fromkeys([term, *range(len(problem.terms))]))[:MOST_TERMS])
    more = " + …" if len(terms) < len(problem.terms) else ""

    def rows(theta: Floats, gradient: Floats, value: float) -> Rows:
        def update(at: int) -> str:
            after = theta[at] - run.learning_rate * gradient[at]
            slope = f"({_signed(gradient[at])})" if gradient[at] < 0 else _signed(gradient[at])
            return f"{_signed(theta[at])} − {number(run.learning_rate)} × {slope} = {_signed(after)}"

        weights = theta[output :: problem.outputs]
        products = " + ".join(f"{_signed(weights[at])}·{_numbered('x', at)}" for at in terms)
        model = f"{score} = {products}{more} + {_signed(theta[bias])}".replace("+ −", "− ")
        return [
            [_("Model"), f"{link}{score} = Σ wⱼ·xⱼ + b", model],
            [_("Cost"), f"J = {cost}", _signed(value)],
            [_("Gradient"), f"∂J/∂{w} = {error}·{x}", _signed(gradient[weight])],
            ["", f"∂J/∂b = {error}", _signed(gradient[bias])],
            [_("Update"), f"{w} ← {w} − η·∂J/∂{w}", update(weight)],
            ["", "b ← b − η·∂J/∂b", update(bias)],
        ]

    frames = [rows(_clean(run.path[at]), _clean(gradients[at]), run.costs[at]) for at in run.frames]
    note = _(
        "{x} is {name} as the model sees it · η is the learning rate · n = {rows:,} rows",
        x=x,
        name=shorten(problem.terms[term]),
        rows=len(problem.y),
    )
    if problem.outputs > 1:
        note += " · " + _("For class {name}", name=shorten(problem.classes[output]))
    header = ["", _("Formula"), _("At this step")]
    return Sheet(_("The update"), header, frames[-1], note, (4, 5), frames, prose=True)


def gradient_chart(run: Run, gradients: Floats, land: Landscape) -> go.Figure:
    """The arrow is the next step: the gradient, reversed and times the rate."""
    here = land.project(run.path[run.frames]) @ [1, 1j]
    move = land.project(-run.learning_rate * gradients[run.frames]) @ [1, 1j]
    size, tip = 0.07 * land.reach(run.path[0]).max(), here + move
    barb = np.exp(1j * np.angle(move)) * np.minimum(size, np.abs(move) / 2)
    arrow = np.column_stack([here, tip, tip - barb * np.exp(0.5j), tip, tip - barb * np.exp(-0.5j)])
    label = (tip + 0.4 * size)[:, None]
    marks = [
        *path_marks(run, land),
        line(arrow.real, arrow.imag, INK, width=3.5, role="arrow"),
        labels(label.real, label.imag, ["−η·∇J"], at="middle right", size=17),
    ]
    return contour_frame(land, run.path[0], marks, _("The next step"))


def _formulas(problem: Problem) -> tuple[str, str, str]:
    """From score to prediction, the cost, and the bias's gradient."""
    if not problem.classes:
        return "", "(1/n) Σ (ŷ − y)²", "(2/n) Σ (ŷ − y)"
    if problem.outputs == 1:
        return "p = 1/(1 + e⁻ᶻ),  ", "−(1/n) Σ [y·ln p + (1 − y)·ln(1 − p)]", "(1/n) Σ (p − y)"
    return "p = softmax(z),  ", "−(1/n) Σ Σ y·ln p", "(1/n) Σ (p − y)"


def _clean(values: Floats) -> Floats:
    """Rounding error reads as the zero that it stands for."""
    return np.where(np.abs(values) < 1e-13 * np.abs(values).max(), 0, values)


def _numbered(letter: str, term: int) -> str:
    return letter + str(term + 1).translate(_SUBSCRIPTS)


def _signed(value: float) -> str:
    return number(value).replace("-", "−")
