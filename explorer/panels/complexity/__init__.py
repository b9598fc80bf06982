from explorer.panels.complexity.curve import CURVE
from explorer.panels.complexity.mistakes import MISTAKES
from explorer.panels.complexity.tree import TREE
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("complexity", N_("Complexity"), [CURVE, TREE, MISTAKES])
