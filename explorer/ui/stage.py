"""Puts the stage on a Streamlit page."""

from collections.abc import Callable
from functools import cache
from time import monotonic
from typing import Any

import streamlit as st

from explorer.charts.player import stage_words
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE
from explorer.text import LANGUAGES, language, speaking
from explorer.ui.assets import browser_file
from explorer.ui.link import write_texts
from explorer.ui.routes import script_addresses
from explorer.ui.shelves import session_shelf


@cache
def _component() -> Callable[..., Any]:
    # Shadow DOM would break Plotly's layout.
    return st.components.v2.component("stage", js=browser_file("mount.js"), isolate_styles=False)


@cache
def _words(code: str) -> dict[str, str]:
    with speaking(code):
        return stage_words()


def mount(kind: str, view: View, **data: Any) -> None:
    """`kind` names the class in the browser that takes `data`. What it reports is written to the link."""

    def changed() -> None:
        if change := st.session_state[kind].get("change"):
            st.session_state["seen"] = change["number"]
            write_texts(change["changes"])

    # Bad values go along too, so that the stage can say which they were.
    settings = {key: st.query_params[key] for key in view.rejected if key in st.query_params} | view.query
    common = {
        "kind": kind,
        "scripts": script_addresses(),
        "words": {code: _words(code) for code in LANGUAGES},
        "shelf": session_shelf()[0],
        "source": view.source,
        "settings": settings | {LANGUAGE.key: language.get()},
        "seen": st.session_state.get("seen", 0),
        "run": monotonic(),  # unchanged data is not delivered, and the stage may have guessed wrongly since
    }
    _component()(key=kind, data=common | data, on_change_change=changed)
