"""A decision tree as a diagram, in the user's own names and units."""

from itertools import count

import numpy as np
import plotly.graph_objects as go

from explorer.charts.marks import labels, points, segments
from explorer.charts.theme import ACCENT, INK, MUTED, axis, figure, shorten
from explorer.learning.nodes import Node, Rule
from explorer.text import _, number

type Placed = tuple[Node, float, float | None]  # a node, its place across, and its parent's


def tree_chart(root: Node) -> go.Figure:
    placed = _placed(root)
    slots = sum(node.yes is None for node, _x, _parent in placed)
    nodes = [node for node, _x, _parent in placed]
    x = np.array([(at + 0.5) / slots for _node, at, _parent in placed])
    parent = np.array([np.nan if at is None else (at + 0.5) / slots for _node, _x, at in placed])
    y, asks = (
        -np.array([node.depth for node in nodes], dtype=float),
        np.array([bool(node.yes) for node in nodes]),
    )
    first = y == -1
    room = max(9, 130 // slots)  # characters for an answer
    traces = [
        segments(parent, y + 0.7, x, y + 0.3, MUTED, width=1.5, role="branches"),
        labels((x + parent)[first] / 2, y[first] + 0.5, [_("yes"), _("no")][: first.sum()], MUTED),
        labels(
            x[asks],
            y[asks],
            [_question(node.rule, 2 * room) for node in nodes if node.rule and node.yes],
            INK,
            size=14,
            role="questions",
        ),
        points(x[~asks], y[~asks] + 0.3, ACCENT, size=7),
        labels(
            x[~asks],
            y[~asks] - 0.06,
            [_answer(node, room) for node in nodes if not node.yes],
            ACCENT,
            size=14,
            role="answers",
        ),
    ]
    note = _("Left is yes · n is the number of rows · leaves: {leaves:,}", leaves=root.leaves)
    if any(node.rule and not node.yes for node in nodes):
        note += " · " + _("▼ counts the leaves folded away")
    across, up = axis("", (0, 1), visible=False), axis("", (min(y.min(), -3) - 0.45, 0.35), visible=False)
    margin = {"l": 8, "r": 8, "t": 80, "b": 4}
    return figure(_("The tree"), traces, across, up, note, margin=margin, meta={"wide": True})


def _placed(root: Node) -> list[Placed]:
    """Ends take the places 0, 1, 2… from the left, and a question stands midway between its two branches."""
    places = count()

    def place(node: Node) -> list[Placed]:
        if node.yes is None or node.no is None:
            return [(node, next(places), None)]
        sides = place(node.yes), place(node.no)
        middle = (sides[0][0][1] + sides[1][0][1]) / 2
        joined: list[Placed] = [(node, middle, None)]
        for top, *rest in sides:
            joined += [(top[0], top[1], middle), *rest]
        return joined

    return place(root)


def _question(rule: Rule, room: int) -> str:
    test = str(rule).removeprefix(rule.feature).strip()
    return f"{shorten(rule.feature, room)}\n{shorten(test, room)}"


def _answer(node: Node, room: int) -> str:
    prediction = shorten(node.prediction, room) if node.shares else number(node.prediction, 3)
    return f"{prediction}\n{f'▼ {node.leaves:,}' if node.rule else f'n={node.rows:,}'}"
