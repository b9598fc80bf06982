"""The Streamlit script: the menu, and the frame that every page shares."""

from functools import partial
from importlib import import_module
from importlib.util import find_spec

import streamlit as st

from explorer.panels.messages import explain
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.view import View
from explorer.text import _, speaking
from explorer.ui import toolbar
from explorer.ui.assets import browser_file
from explorer.ui.link import current_view, language_of
from explorer.ui.panel import show_panel
from explorer.ui.widgets import message


def main() -> None:
    st.set_page_config("ML Explorer", layout="wide")
    st.html(f"<style>{browser_file('app.css')}</style>")
    # The menu is made before the page is known, and so before the link's settings are put back.
    query = st.query_params.to_dict() or st.session_state.get("last_link", ("", {}))[1]
    with speaking(language_of(View(query))):
        menu = [
            st.Page(
                partial(_show, name),
                title=_(page.title),
                url_path=page.address or name,
                default=not page.address,
            )
            for name, page in PAGES.items()
        ]
        st.navigation(menu, position="top").run()


def _show(name: str) -> None:
    view, page = current_view(name), PAGES[name]
    panel = open_panel(page, view)
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        toolbar.tabs(page, panel)
        st.space("stretch")
        toolbar.table_menu(view)
        toolbar.language_menu()
    try:
        own = f"explorer.ui.pages.{name}"
        (import_module(own).show if find_spec(own) else show_panel)(name, view, panel)
    except Exception as error:
        message(explain(error), alert=True)
