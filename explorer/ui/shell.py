"""The Streamlit script: the menu, and the frame that every page shares."""

from typing import Any

import streamlit as st

from explorer.panels.messages import explain
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.settings.general import TABLE
from explorer.settings.lecture import LECTURE
from explorer.text import _, speaking
from explorer.ui import lecture, toolbar
from explorer.ui.assets import browser_file
from explorer.ui.link import current_view, language_of
from explorer.ui.pages import data, predict, tuning
from explorer.ui.panel import show_panel
from explorer.ui.share import share_menu
from explorer.ui.shelves import served_paths
from explorer.ui.traffic import traffic
from explorer.ui.widgets import message

BODIES = {"data": data.show, "predict": predict.show, "tuning": tuning.show}  # pages with forms of their own


def main() -> None:
    st.set_page_config("ML Explorer", layout="wide")
    st.html(f"<style>{browser_file('app.css')}</style>")
    # The menu is made before the page is known, and so before the link's settings are put back.
    query = st.query_params.to_dict() or st.session_state.get("last_link", ("", {}))[1]
    with speaking(language_of(View(query))):
        # Streamlit clears what a page's own function drew. Drawn from here, the stage lives on between pages.
        menu = [
            st.Page(lambda: None, title=_(page.title), url_path=name, default=not page.address)
            for name, page in PAGES.items()
        ]
        lectures = st.Page(lecture.show, title=_("Lectures"), url_path=lecture.ADDRESS)
        page = st.navigation([*menu, lectures], position="top")
        if "last_link" not in st.session_state and not query and page is menu[0]:
            _open_what_was_named(lectures)
        with traffic.urgent():
            page.run()
            if page is not lectures:
                _show(list(PAGES)[menu.index(page)])


def _open_what_was_named(lectures: Any) -> None:
    """After `ml-explorer FILE`, the bare address opens that file."""
    named = Shelf([path for path in served_paths if path.is_file()])
    if address := next(iter(named.served([".toml"])), None):
        st.switch_page(lectures, query_params={LECTURE.key: address})
    if address := next(iter(named.served()), None):
        st.query_params[TABLE.key] = address


def _show(name: str) -> None:
    view, page = current_view(name), PAGES[name]
    panel = open_panel(page, view)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        toolbar.tabs(page, panel)
        st.space("stretch")
        toolbar.table_menu(view)
        share_menu(name, view)
        toolbar.language_menu()
    try:
        BODIES.get(name, show_panel)(name, view, panel)
    except Exception as error:
        message(explain(error), alert=True)
