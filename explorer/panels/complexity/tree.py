"""The tree itself, growing with its staircase and its error curves."""

from collections.abc import Iterator
from dataclasses import replace

from explorer.charts.tree import tree_chart
from explorer.learning.nodes import tree_nodes
from explorer.panels import modelling
from explorer.panels.complexity.curve import states
from explorer.panels.controls import Control
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.text import N_


def controls(view: View) -> list[Control]:
    depth = modelling.complexity_slider(modelling.chosen(view, "tree"))
    return [
        depth,
        modelling.folds_slider(view),
        *modelling.feature_choice(view),
        *modelling.table_sliders(view),
    ]


def draw(view: View) -> Iterator[State]:
    picked, levels = modelling.chosen(view, "tree"), 3 if view.train.classes else 4  # class names are wider
    root = tree_nodes(modelling.fitted(view, picked), levels)
    diagram = tree_chart(root)
    for state, _curve in states(view, picked, compact=True):
        facts = {**state.facts, "leaves": root.leaves, "question": str(root.rule or "")}
        yield replace(
            state, pictures=[diagram, *state.pictures[::-1]], grid="aa/aa/aa/aa/bc/bc/bc", facts=facts
        )


TREE = Panel("tree", N_("See the tree"), controls, draw)
