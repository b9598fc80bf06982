"""Every page, in the order of the menu. Each is the `PAGE` of the module of its name."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from explorer.panels.panel import Page, Panel
from explorer.panels.view import View
from explorer.settings.general import TAB

NAMES = ("descent", "folds", "complexity", "data", "scaling", "predict", "ensembles", "tuning", "importance")


@cache
def page_named(name: str) -> Page:
    return import_module(f"explorer.panels.{name}").PAGE


PAGES = {name: page_named(name) for name in NAMES if find_spec(f"explorer.panels.{name}")}


def open_panel(page: Page, view: View) -> Panel:
    panels = {panel.name: panel for panel in page.panels}
    return panels[view.pick(TAB, panels, page.panels[0].name)]
