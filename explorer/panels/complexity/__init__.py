from explorer.panels.complexity.curve import CURVE
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("complexity", N_("Complexity"), [CURVE])
