"""Widgets for each category column: its order, or else its baseline."""

from typing import Any

import pandas as pd
import streamlit as st
from pandas.api import types

from explorer.panels.view import View
from explorer.settings import Setting
from explorer.settings.data import ORDER_SO_FAR
from explorer.settings.general import BASELINES, ORDER
from explorer.tables.columns import distinct
from explorer.tables.screening import MOST_CATEGORIES
from explorer.text import _, language
from explorer.ui.link import bound, write
from explorer.ui.widgets import literal, message

MOST_AT_ONCE = 3


def category_settings(view: View, features: list[str]) -> None:
    frame = view.frame
    names = [
        name
        for name in features
        if not (types.is_numeric_dtype(frame[name]) or types.is_datetime64_any_dtype(frame[name]))
    ]
    if not names:
        st.caption(_("No feature holds categories, so there is nothing to encode."))
    if len(names) > MOST_AT_ONCE:
        names = [st.selectbox(_("Column of categories"), names, key="category_column")]
    for name in names:
        _one_column(view, frame[name])


def _one_column(view: View, cells: pd.Series) -> None:
    name, categories = str(cells.name), list(distinct(cells))
    if len(categories) > MOST_CATEGORIES:
        message(
            _("“{column}” has {count:,} categories, too many to arrange.", column=name, count=len(categories))
        )
        return
    usual = list(cells.cat.categories) if getattr(cells.dtype, "ordered", False) else []
    given = (view[ORDER_SO_FAR] or {}).get(name) or (view[ORDER] or {}).get(name, usual)
    picked = [each for each in dict.fromkeys(given) if each in categories]

    def changed(order: list[Any]) -> None:
        whole = len(order) == len(categories)
        in_force = order if whole else []
        write(
            _entry(view, ORDER, name, in_force, in_force != usual)
            | _entry(view, ORDER_SO_FAR, name, order, bool(order) and not whole)
        )

    left, right = st.columns([3, 2], vertical_alignment="bottom")
    left.multiselect(
        _("Order of {column}", column=literal(name)),
        categories,
        format_func=str,
        wrap=True,
        placeholder=_("None. Pick from lowest to highest"),
        **bound(f"order_{name}", picked, changed),
    )
    with right:
        if len(picked) == len(categories):
            st.caption(_("Coded 0 to {last}", last=len(picked) - 1))
        elif picked:
            st.caption(
                _("{count} more to pick. Until then it is one-hot.", count=len(categories) - len(picked))
            )
        else:
            _baseline(view, name, categories)


def _baseline(view: View, name: str, categories: list[Any]) -> None:
    options, texts = [*categories, None], [*map(str, categories), _("Keep every category")]
    current = (view[BASELINES] or {}).get(name, categories[-1])
    st.selectbox(
        _("Baseline of {column}", column=literal(name)),
        range(len(options)),
        format_func=texts.__getitem__,
        **bound(
            f"baseline_{name}_{language.get()}",
            options.index(current) if current in options else None,
            lambda at: write(
                _entry(view, BASELINES, name, options[at or 0], at not in (None, len(categories) - 1))
            ),
        ),
    )


def _entry(view: View, setting: Setting[Any], name: str, value: Any, kept: bool) -> dict[Setting[Any], Any]:
    others = {column: each for column, each in (view[setting] or {}).items() if column != name}
    return {setting: others | ({name: value} if kept else {}) or None}
