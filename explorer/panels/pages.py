"""Every page, in the order of the menu."""

from explorer.panels import complexity, data, descent, ensembles, folds, importance, predict, scaling, tuning
from explorer.panels.panel import Page, Panel
from explorer.panels.view import View
from explorer.settings.general import TAB

PAGES: dict[str, Page] = {
    module.PAGE.address or "descent": module.PAGE
    for module in (descent, folds, complexity, data, scaling, predict, ensembles, tuning, importance)
}


def open_panel(page: Page, view: View) -> Panel:
    panels = {panel.name: panel for panel in page.panels}
    return panels[view.pick(TAB, panels, page.panels[0].name)]
