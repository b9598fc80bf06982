"""The Predict page: a case to type and trace, and many to paste or upload."""

from typing import Any

import pandas as pd
import streamlit as st

from explorer.errors import ExplorerError
from explorer.panels.panel import Panel
from explorer.panels.predict.batch import new_cases, predictions
from explorer.panels.predict.case import as_rows, changed_case, current_case
from explorer.panels.predict.predictor import predictor_steps
from explorer.panels.shelf import TableFile
from explorer.panels.view import View
from explorer.settings.data import CASE
from explorer.tables.columns import LARGEST_NUMBER, Column
from explorer.tables.reading import MAX_BYTES, SUFFIXES
from explorer.text import _
from explorer.ui.link import bound, write
from explorer.ui.panel import has_its_file, show_details, show_stage
from explorer.ui.widgets import file_field, literal, message, table

ABREAST = 6


def show(page: str, view: View, panel: Panel) -> None:
    if not has_its_file(view):
        return
    with st.container(key="case_form"):
        _type_a_case(view)
        many = st.expander(_("Many cases: paste or upload, and download the predictions"))
    with show_stage(page, view):
        show_details(page, view, panel)
    with many:
        _many_cases(view)


def _type_a_case(view: View) -> None:
    columns, case = view.train.columns, current_case(view)
    if len(columns) > ABREAST:
        groups = [columns[first : first + ABREAST] for first in range(0, len(columns), ABREAST)]
        titles = [f"{group[0].name} … {group[-1].name}" for group in groups]
        menu, *places = st.columns(ABREAST + 1, vertical_alignment="bottom")
        columns = groups[titles.index(menu.selectbox(_("Features to type"), titles, key="case_group"))]
    else:
        places = list(st.columns(max(4, len(columns)), vertical_alignment="bottom"))
    for place, column in zip(places, columns, strict=False):
        with place:
            _field(view, column, case[column.name])


def _field(view: View, column: Column, value: Any) -> None:
    def binding(shown: Any) -> dict[str, Any]:
        key = f"case_{column.kind}_{column.name}"
        return bound(key, shown, lambda new: write({CASE: changed_case(view, column.name, new)}))

    label = literal(column.name)
    if column.kind == "number":
        shown = None if value is None else float(column.codes(pd.Series([value]))[0])
        st.number_input(label, -LARGEST_NUMBER, LARGEST_NUMBER, None, 1.0, "%g", **binding(shown))
    elif column.kind == "date":
        st.text_input(label, placeholder="2024-12-31", **binding(None if value is None else str(value)))
    else:
        options = list(dict.fromkeys([*column.categories, *([] if value is None else [value])]))
        st.selectbox(label, options, accept_new_options=column.kind == "category", **binding(value))


def _many_cases(view: View) -> None:
    """They stay in this session's memory: a link carries the traced case only."""
    state = st.session_state
    upload_key = f"cases_{state.setdefault('cases_given', 0)}"

    def keep(content: bytes) -> None:
        state["cases_given"] += 1
        state["cases"] = (view.table, TableFile("", content)) if content.strip() else (None, None)

    def pasted() -> None:
        text = state["pasted_cases"]
        keep(text.encode("utf-8-sig") if text.strip() else b"")

    left, right = st.columns(2, gap="large")
    with left:
        file_field(
            _("Upload new cases"),
            SUFFIXES,
            MAX_BYTES,
            upload_key,
            lambda: keep(file.getvalue() if (file := state[upload_key]) else b""),
        )
        with st.form("paste_cases", border=False):
            example = ",".join(view.train.features) + "\n" + ",".join(map(str, current_case(view).values()))
            st.text_area(_("Or type or paste them, in raw units"), key="pasted_cases", placeholder=example)
            st.form_submit_button(_("Predict these"), on_click=pasted)
    with right:
        owner, file = state.get("cases", (None, None))
        try:
            _results(view, file if owner == view.table else None)
        except ExplorerError as error:
            message(str(error), alert=True)


def _results(view: View, file: TableFile | None) -> None:
    reading = new_cases(view, file) if file else None
    for model in predictor_steps(view):
        st.session_state.get("seen")  # Streamlit can end a superseded run only when it is called
        if model is not None:
            rows = reading.frame if reading else as_rows(current_case(view)).infer_objects()
            table(_("Predictions"), predictions(model, view.train, rows))
    if reading and reading.bad_cells:
        message("\n".join(reading.notes()))
