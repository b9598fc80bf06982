"""Where a click on the menu or the toolbar leads, so that the stage can set off before Streamlit hears."""

from collections.abc import Mapping
from typing import Any

from explorer.panels.pages import PAGES
from explorer.panels.view import View
from explorer.settings import Setting, as_texts
from explorer.settings.general import LANGUAGE, TAB
from explorer.tables.builtin import BUILTINS
from explorer.text import LANGUAGES, _
from explorer.ui.link import for_tab, for_table


def destinations(here: str, view: View) -> dict[str, dict[str, Any]]:
    """By the kind, and then the text, of what is clicked. A click that is missed only draws later."""

    def to(page: str, changes: Mapping[Setting[Any], Any]) -> dict[str, Any]:
        return {"page": page, "changes": as_texts(changes)}

    return {
        "menu": {_(page.title): to(name, {TAB: None}) for name, page in PAGES.items() if name != here},
        "tabs": {_(panel.title): to(here, for_tab(PAGES[here], panel.name)) for panel in PAGES[here].panels},
        "tables": {name: to(here, for_table(view, name)) for name in BUILTINS if name != view.table},
        "languages": {title: to(here, {LANGUAGE: code}) for code, title in LANGUAGES.items()},
    }
