"""What a student can take away: the code and its notebook, and the animation as a file."""

from collections.abc import Callable

import streamlit as st

from explorer.charts.player import Animation
from explorer.errors import ExplorerError
from explorer.export.notebook import bundle, version_note
from explorer.export.pages import SCRIPTS
from explorer.learning.steps import last
from explorer.panels.pages import PAGES
from explorer.panels.panel import Panel
from explorer.panels.view import View
from explorer.text import _, language, speaking
from explorer.ui.widgets import message


def show(page: str, view: View, panel: Panel, plays: bool) -> None:
    if page in SCRIPTS and panel is PAGES[page].panels[0]:
        with st.expander(_("Take it home: the code"), key="take_home", on_change="rerun") as expander:
            if expander.open:
                _code(page, view)
    if plays:
        name = f"{page}-{panel.name}.html"
        _download(_("Download the animation (HTML)"), lambda: _animation(view, panel), name, "text/html")


def _code(page: str, view: View) -> None:
    try:
        script = SCRIPTS[page](view)
    except ExplorerError as error:
        message(str(error))
        return
    st.caption(_("Plain numpy and scikit-learn. Running it gives the numbers above.") + " " + version_note())
    label = _("Download the notebook and its data")
    _download(label, lambda: bundle(page, script, view), f"{page}.zip", "application/zip")
    st.code(script.text)


def _animation(view: View, panel: Panel) -> str:
    state = last(panel.draw(view))
    return Animation(state.pictures, state.playback, state.caption, state.grid).html()


def _download(label: str, make: Callable[[], str | bytes], name: str, mime: str) -> None:
    """`make` runs on a click, in a thread that does not know the user's language."""
    code = language.get()

    def content() -> str | bytes:
        with speaking(code):
            return make()

    st.download_button(
        label, content, name, mime, f"download_{mime}", on_click="ignore", icon=":material/download:"
    )
