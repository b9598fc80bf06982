"""The address bar holds every setting. Widgets and the stage change the view by changing it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from explorer.panels.panel import Page
from explorer.panels.view import View
from explorer.settings import SETTINGS, Setting, as_texts
from explorer.settings.general import LANGUAGE, TAB, TABLE
from explorer.settings.lecture import LECTURE, SCENE
from explorer.ui.shelves import session_shelf
from explorer.ui.traffic import traffic

_OF_ONE_PAGE = (TAB.key, LECTURE.key, SCENE.key)


def current_view(page: str) -> View:
    """Streamlit's menu empties the address as it changes page; the settings are put back."""
    last_page, last_query = st.session_state.get("last_link", (page, {}))
    if page != last_page and not st.query_params:
        st.query_params.from_dict({key: text for key, text in last_query.items() if key not in _OF_ONE_PAGE})
    st.session_state["last_link"] = page, st.query_params.to_dict()
    if page != last_page:
        traffic.give_way()
    return View(st.query_params.to_dict(), session_shelf()[1])


def language_of(view: View) -> str:
    return view[LANGUAGE] or ("zh-TW" if (st.context.locale or "").lower().startswith("zh") else "en")


def write_texts(changes: Mapping[str, str]) -> None:
    """Bad values that were already in the link have been reported by now, and go."""
    page, last_query = st.session_state.get("last_link", ("", {}))
    if last_query and not st.query_params:  # the menu has just been used too, and has emptied the address
        st.session_state["last_link"] = page, last_query | dict(changes)
        return
    query = View(st.query_params.to_dict()).query | dict(changes)
    st.query_params.from_dict({key: text for key, text in query.items() if text != ""})


def write(changes: Mapping[Setting[Any], Any]) -> None:
    """The stage follows the address bar, and gets a head start on the rest of the page."""
    write_texts(as_texts(changes))
    traffic.give_way()


def for_tab(page: Page, name: str) -> dict[Setting[Any], Any]:
    return {TAB: None if name == page.panels[0].name else name}


def for_table(view: View, address: str) -> dict[Setting[Any], Any]:
    """This table's own settings go, and those that were put aside for the other come back."""
    aside = st.session_state.get("table_settings", {})
    return dict.fromkeys(_of_its_table(view)) | aside.get(address, {}) | {TABLE: address}


def change_table(address: str) -> None:
    view = View(st.query_params.to_dict())
    st.session_state.setdefault("table_settings", {})[view.table] = _of_its_table(view)
    write(for_table(view, address))


def _of_its_table(view: View) -> dict[Setting[Any], Any]:
    return {SETTINGS[key]: view[SETTINGS[key]] for key in view.query if SETTINGS[key].per_table}


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments that make a Streamlit widget show `value` and report the user's changes."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def bound_to(setting: Setting[Any], value: Any) -> dict[str, Any]:
    return bound(f"setting_{setting.key}", value, lambda new: write({setting: new}))
