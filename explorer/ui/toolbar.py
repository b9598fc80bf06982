"""The row above the stage: the page's views, the table, and the language."""

import streamlit as st

from explorer.panels.panel import Page, Panel
from explorer.panels.shelf import TableFile, title
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE, TAB, TABLE
from explorer.tables.builtin import BUILTINS
from explorer.tables.reading import MAX_BYTES, SUFFIXES
from explorer.text import LANGUAGES, _, language
from explorer.ui.link import bound, bound_to, change_table, for_tab, write
from explorer.ui.widgets import file_field

MOST_UPLOADS = 5


def tabs(page: Page, panel: Panel) -> None:
    titles = {each.name: _(each.title) for each in page.panels}
    if len(titles) == 1:
        st.empty()  # the rest of the row keeps its place from page to page
        return
    st.segmented_control(
        _(TAB.label),
        list(titles),
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound(f"tab_{page.address}_{language.get()}", panel.name, lambda name: write(for_tab(page, name))),
    )


def table_menu(view: View) -> None:
    addresses = list(dict.fromkeys([*BUILTINS, *view.shelf.served(), *view.shelf.uploads, view.table]))
    st.selectbox(
        _(TABLE.label),
        addresses,
        format_func=title,
        label_visibility="collapsed",
        width=150,
        **bound("table", view.table, change_table),
    )


def language_menu() -> None:
    st.selectbox(
        _(LANGUAGE.label),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        label_visibility="collapsed",
        width=112,
        **bound_to(LANGUAGE, language.get()),
    )


def keep_upload(view: View, name: str, content: bytes) -> None:
    """Put a file on the user's shelf and turn to it.

    The file that a link was waiting for keeps the link's settings.
    """
    uploads, file = view.shelf.uploads, TableFile(name, content)
    if any(title(address) == name for address in uploads if address != file.address):
        file = TableFile(f"{file.fingerprint[:4]}-{name}", content)  # the menu must tell the two apart
    uploads[file.address] = file
    if len(uploads) > MOST_UPLOADS:
        del uploads[next(iter(uploads))]
    if view.source == file.fingerprint:
        write({TABLE: file.address})
    else:
        change_table(file.address)


def uploader(view: View) -> None:
    key = f"upload_{st.session_state.setdefault('uploads_made', 0)}"

    def received() -> None:
        if file := st.session_state[key]:
            st.session_state["uploads_made"] += 1  # a fresh widget, so that Streamlit lets go of its own copy
            keep_upload(view, file.name, file.getvalue())

    file_field(_("Upload a table"), SUFFIXES, MAX_BYTES, key, received)
