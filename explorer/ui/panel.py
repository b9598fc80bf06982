"""The usual body of a page: the stage, and the panel's tables below it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import ExplorerError
from explorer.panels.messages import messages
from explorer.panels.pages import PAGES
from explorer.panels.panel import Panel
from explorer.panels.view import View
from explorer.ui import takehome, toolbar
from explorer.ui.destinations import destinations
from explorer.ui.stage import mount
from explorer.ui.traffic import traffic
from explorer.ui.widgets import message, table


def show_panel(page: str, view: View, panel: Panel) -> None:
    if has_its_file(view):
        st.empty()
        with show_stage(page, view):
            show_details(page, view, panel)


def show_stage(page: str, view: View) -> DeltaGenerator:
    """Gives the place for what goes below the stage.

    To stay mounted from page to page, the stage must follow exactly one element: a form, or `st.empty`.
    """
    mount("LiveStage", view, page=page, destinations=destinations(page, view))
    # In a shared place, the last page's tables would stay until this one's slow work had ended.
    visited = st.session_state["visited"] = st.session_state.get("visited", {}) | {page: None}
    return {name: st.container() if name == page else st.empty() for name in visited}[page]


def has_its_file(view: View) -> bool:
    """A link to an upload asks for the file."""
    try:
        view.file  # noqa: B018
    except ExplorerError as error:
        message(str(error))
        toolbar.uploader(view)
        return False
    return True


def show_details(page: str, view: View, panel: Panel) -> None:
    """The panel's tables and downloads, once the stage has its whole state."""
    for latest in messages(PAGES[page], View(view.query, view.shelf)):  # noqa: B007
        st.session_state.get("seen")  # Streamlit can end a superseded run only when it is called
    if latest.failed:
        return  # the stage has said why
    with traffic.turn_for_tables():
        tables = panel.tables(view) if latest.tables is None else latest.tables
        columns = st.columns(min(2, len(tables)), gap="large") if tables else []
        for at, (title, frame) in enumerate(tables.items()):
            with columns[at % 2]:
                table(title, frame)
        takehome.show(page, view, panel, latest.plays)
