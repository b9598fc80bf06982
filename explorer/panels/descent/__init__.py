from explorer.panels.complexity.curve import CURVE
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("", N_("Gradient descent"), [CURVE])
