"""How a file was read, and the widgets that correct it."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from explorer.errors import ExplorerError
from explorer.panels.view import View
from explorer.settings import SETTINGS, Setting
from explorer.settings.data import ORDER_SO_FAR
from explorer.settings.general import BASELINES, ORDER
from explorer.settings.reading import (
    CORRECTIONS,
    DECIMAL,
    ENCODING,
    HEADER,
    KEEP,
    KINDS,
    MISSING,
    SEPARATOR,
    SHEET,
)
from explorer.tables import reading as reader
from explorer.text import _, language
from explorer.ui.link import bound, write
from explorer.ui.widgets import message


def corrections(view: View, reading: reader.Reading | None) -> None:
    """`reading` is None when reading failed, which is when these are needed most."""
    if reading:
        message("\n".join(reading.notes()))
    left, right = st.columns(2)
    sheets = reading.sheets if reading else _sheets(view)
    if len(sheets) > 1:
        _menu(SHEET, view, {name: name for name in sheets})
    with left:
        st.number_input(
            _(HEADER.label),
            HEADER.low,
            HEADER.high,
            value=None,
            placeholder=_("Automatic"),
            help=_("0 if the table has no header."),
            **bound("read_header", view[HEADER], lambda row: _correct(HEADER, row)),
        )
    for place, setting in ((right, DECIMAL), (left, ENCODING), (right, SEPARATOR)):
        with place:
            _menu(setting, view, {value: _(label) for value, label in (setting.options or {}).items()})
    for setting, example in ((MISSING, "-200"), (KEEP, "NA")):
        _markers(setting, view, example)
    if reading:
        _kind(view, reading)
    if any(setting.key in view.query for setting in CORRECTIONS):
        st.button(
            _("Undo all corrections"), on_click=lambda: write(_about_columns() | dict.fromkeys(CORRECTIONS))
        )


def _sheets(view: View) -> tuple[str, ...]:
    try:
        plain = view.but(dict.fromkeys(CORRECTIONS)).reading
    except ExplorerError:
        return ()
    return plain.sheets if plain else ()


def _about_columns() -> dict[Setting[Any], Any]:
    return {each: None for each in SETTINGS.values() if each.per_table and each not in CORRECTIONS} | {
        KINDS: None
    }


def _correct(setting: Setting[Any], value: Any) -> None:
    """These can rename every column, so choices that name one are forgotten."""
    forgotten = {} if setting is DECIMAL else _about_columns()
    write(forgotten | ({HEADER: None} if setting is SHEET else {}) | {setting: value})


def _menu(setting: Setting[Any], view: View, options: Mapping[str, str]) -> None:
    texts = {"": _("Automatic"), **options}
    value = view[setting] if view[setting] in options else ""
    st.selectbox(
        _(setting.label),
        list(texts),
        format_func=texts.__getitem__,
        **bound(f"read_{setting.key}_{language.get()}", value, lambda new: _correct(setting, new or None)),
    )


def _markers(setting: Setting[Any], view: View, example: str) -> None:
    markers = list(dict.fromkeys(view[setting] or []))
    st.multiselect(
        _(setting.label),
        markers,
        accept_new_options=True,
        placeholder=_("Type a value, such as {example}", example=example),
        **bound(f"read_{setting.key}", markers, lambda new: write({setting: new or None, BASELINES: None})),
    )


def _kind(view: View, reading: reader.Reading) -> None:
    left, right = st.columns(2)
    name = left.selectbox(_("Column"), list(reading.kinds), key="read_column")
    texts = {kind: _(label) for kind, label in reader.KINDS.items()}

    def changed(kind: str) -> None:
        others = {
            setting: {column: value for column, value in (view[setting] or {}).items() if column != name}
            or None
            for setting in (ORDER, ORDER_SO_FAR, BASELINES)
        }
        write(others | {KINDS: (view[KINDS] or {}) | {name: kind}})

    right.selectbox(
        _("Read it as"),
        list(texts),
        format_func=texts.__getitem__,
        **bound(f"read_kind_{language.get()}", reading.kinds[name], changed),
    )
