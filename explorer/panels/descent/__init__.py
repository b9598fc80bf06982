from explorer.panels.descent.adding import ADDING
from explorer.panels.descent.byhand import BY_HAND
from explorer.panels.descent.compare import COMPARE
from explorer.panels.descent.landscape import LANDSCAPE
from explorer.panels.descent.overview import OVERVIEW
from explorer.panels.descent.race import RACE
from explorer.panels.descent.stopping import STOPPING
from explorer.panels.descent.update import UPDATE
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page(
    "", N_("Gradient descent"), [OVERVIEW, BY_HAND, ADDING, UPDATE, LANDSCAPE, RACE, COMPARE, STOPPING]
)
