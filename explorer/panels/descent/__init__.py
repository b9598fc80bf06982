from explorer.panels.descent.overview import OVERVIEW
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("", N_("Gradient descent"), [OVERVIEW])
