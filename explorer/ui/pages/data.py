"""The Data page: from a file to the settings that every other page uses."""

from typing import Any

import streamlit as st

from explorer.errors import ExplorerError
from explorer.panels.panel import Panel
from explorer.panels.view import View
from explorer.settings import Setting, general
from explorer.tables.builtin import BUILTINS
from explorer.tables.screening import likely_target, unusable
from explorer.text import _, language
from explorer.ui import toolbar
from explorer.ui.categories import category_settings
from explorer.ui.link import bound, bound_to, write
from explorer.ui.panel import show_details, show_stage
from explorer.ui.reading import corrections
from explorer.ui.widgets import heading, message

MOST_REASONS = 8


def show(page: str, view: View, panel: Panel) -> None:
    """The form leads on the first tab. On the others the lesson does."""
    try:
        view.frame  # noqa: B018
    except ExplorerError as error:
        with st.container():
            _unread(view, error)
        return
    leads = panel.name == "table"
    above = st.container() if leads else st.empty()
    below = show_stage(page, view)
    details = below.container()
    with above if leads else below:
        _form(view)
    with details:
        show_details(page, view, panel)


def _unread(view: View, error: ExplorerError) -> None:
    message(str(error), alert=view.source is not None)
    left, right = st.columns(2, gap="large")
    with left:
        _source(view)
    if view.source:
        with right:
            corrections(view, None)


def _form(view: View) -> None:
    first, second, third = st.columns([3, 3, 4], gap="medium")
    with first:
        heading(_("1. Choose a table"))
        _source(view)
        _about(view)
    with second:
        heading(_("2. Say what to predict"))
        features = _roles(view)
    with third:
        heading(_("3. Encode and split"))
        category_settings(view, features)
        with st.container(horizontal=True):
            st.number_input(step=0.05, format="%g", **_number(general.TEST_SIZE, view))
            st.number_input(**_number(general.SEED, view))
    try:
        view.train  # noqa: B018
    except ExplorerError as error:
        message(str(error), alert=True)


def _number(setting: Setting[Any], view: View) -> dict[str, Any]:
    kind = type(setting.default)
    limits = {"min_value": kind(setting.low), "max_value": kind(setting.high)}
    return {"label": _(setting.label), **limits, **bound_to(setting, view[setting])}


def _source(view: View) -> None:
    def pasted() -> None:
        if (text := st.session_state["pasted_table"]).strip():
            toolbar.keep_upload(view, "pasted.txt", text.encode("utf-8-sig"))

    toolbar.uploader(view)
    with st.expander(_("Or paste one")), st.form("paste_table", clear_on_submit=True, border=False):
        st.text_area(_("Cells copied from a spreadsheet, or CSV text"), key="pasted_table")
        st.form_submit_button(_("Use this table"), on_click=pasted)


def _about(view: View) -> None:
    if reading := view.reading:
        rows, columns = reading.frame.shape
        title = _("How it was read: {rows:,} rows, {columns:,} columns", rows=rows, columns=columns)
        st.caption(title)
        if spoilt := sum(column.bad_count for column in reading.columns):
            message(_("Cells that could not be read, and count as missing: {count:,}.", count=spoilt))
        with st.expander(_("Check or correct the reading")):
            corrections(view, reading)
        return
    message(_(BUILTINS[view.table].about))
    if view.synthetic:
        rows_place, noise_place, seed_place = st.columns(3)
        rows_place.number_input(step=50, **_number(general.ROWS, view))
        noise_place.number_input(step=0.25, format="%g", **_number(general.NOISE, view))
        seed_place.number_input(**_number(general.TABLE_SEED, view))


def _roles(view: View) -> list[str]:
    """Shows the target, the task and the features, even when they make no Dataset, and gives the features."""
    names = view.frame.columns.tolist()
    task: str | None
    try:
        data = view.data
        target, features, reasons, task = data.target, data.features, data.left_out, data.task
        unlabelled = data.rows_without_target
    except ExplorerError:
        usual = BUILTINS[view.table].target if view.table in BUILTINS else None
        target = view[general.TARGET] or usual or likely_target(view.frame)
        reasons, task, unlabelled = unusable(view.frame.drop(columns=target)), view[general.TASK], 0
        wanted = view[general.FEATURES]
        features = [name for name in names if name not in reasons] if wanted is None else wanted
    candidates = [name for name in names if name != target]
    features = [name for name in candidates if name in features]

    def retarget(new: str) -> None:
        """A chosen feature stays chosen, though unused, while it is the target."""
        kept = view[general.FEATURES] if set(view[general.FEATURES] or ()) - {new} else None
        write({general.TARGET: new, general.TASK: None, general.FEATURES: kept})

    tasks = {key: _(label) for key, label in (general.TASK.options or {}).items()}
    left, right = st.columns(2)
    left.selectbox(_(general.TARGET.label), names, **bound("target", target, retarget))
    right.selectbox(
        _(general.TASK.label),
        list(tasks),
        format_func=tasks.__getitem__,
        placeholder=_("Automatic"),
        **bound(f"task_{language.get()}", task, lambda new: write({general.TASK: new})),
    )
    st.multiselect(
        _(general.FEATURES.label),
        candidates,
        wrap=True,
        placeholder=_("Choose at least one"),
        **bound("features", features, lambda new: write({general.FEATURES: new})),
    )
    if left_out := [f"{name} ({_(why)})" for name, why in reasons.items() if name not in features]:
        listed = ", ".join(left_out[:MOST_REASONS]) + "…" * (len(left_out) > MOST_REASONS)
        message(_("Left out: {columns}. To use one, add it to the features.", columns=listed))
    if unlabelled:
        message(_("Rows left out because they have no target: {count:,}.", count=unlabelled))
    return features
