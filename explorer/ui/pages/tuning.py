"""The Tuning page: the stage, with the grids to edit or the way on to predicting."""

import re
from contextlib import suppress
from typing import Any

import streamlit as st

from explorer.charts.tuning import value_text
from explorer.errors import ExplorerError
from explorer.learning.models import MODELS
from explorer.learning.search import search_size
from explorer.panels.modelling import fold_count
from explorer.panels.panel import Panel
from explorer.panels.tuning.plan import afresh, grid_of, openings
from explorer.panels.view import View
from explorer.settings.data import PREDICTOR
from explorer.settings.general import TAB
from explorer.settings.tuning import GRIDS, OPENINGS, SEARCH, TUNED
from explorer.text import _, language
from explorer.ui.link import bound, write
from explorer.ui.panel import has_its_file, show_details, show_stage
from explorer.ui.widgets import heading, message

PER_ROW = 3


def show(page: str, view: View, panel: Panel) -> None:
    if not has_its_file(view):
        return
    view = _with_every_opening(view)
    st.empty()
    with show_stage(page, view):
        _below(page, view, panel)


def _below(page: str, view: View, panel: Panel) -> None:
    if view[SEARCH] == "run":
        onward = view.but({PREDICTOR: "winner", TAB: None}).query
        predict = st.Page(lambda: None, url_path="predict")  # Streamlit knows a page by its address
        st.page_link(predict, label=_("Predict with the winner"), query_params=onward)
    if panel.name == "search" or view[GRIDS]:
        with suppress(ExplorerError):  # the stage has said why
            _editors(view)
    show_details(page, view, panel)


def _with_every_opening(view: View) -> View:
    """The Back button takes the count out of the link, but cannot make the user unsee the test set."""
    counts = st.session_state.setdefault("openings", {})
    with suppress(ExplorerError):  # the stage says why
        rows = view.test.fingerprint
        counts[rows] = max(counts.get(rows, 0), openings(view))
        if counts[rows] > openings(view):
            return view.but({OPENINGS: counts[rows]})
    return view


def _editors(view: View) -> None:
    grids = {model: grid_of(view, model) for model in view[TUNED]}
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        heading(_("2. Edit the grids"))
        changes = afresh(view) | {GRIDS: None}
        st.button(_("Restore the usual grids"), on_click=write, args=(changes,), disabled=not view[GRIDS])
    for at, (model, grid) in enumerate(grids.items()):
        if at % PER_ROW == 0:
            columns = st.columns(PER_ROW)
        with columns[at % PER_ROW], st.container(border=True):
            _editor(view, model, grid)


def _editor(view: View, model: str, grid: dict[str, list[Any]]) -> None:
    kind = MODELS[model]
    known = kind.parameters
    grid = {name: values for name, values in grid.items() if name in known}

    def keep(new: dict[str, list[Any]]) -> None:
        write(afresh(view) | {GRIDS: (view[GRIDS] or {}) | {model: new}})

    def starting(name: str) -> list[Any]:
        usual = kind.estimator("regression", 0, {}).get_params() | kind.defaults
        return list(kind.grid.get(name) or known[name].choices or [usual[name]])

    def vary(names: list[str]) -> None:
        keep({name: grid.get(name) or starting(name) for name in names})

    st.multiselect(
        _(kind.title),
        list(known),
        placeholder=_("Nothing to tune"),
        **bound(f"varied_{model}_{language.get()}", list(grid), vary),
    )
    for name, values in grid.items():

        def retype(text: str, name: str = name) -> None:
            keep(grid | {name: read_values(text) or starting(name)})

        st.text_input(
            f"{_(known[name].label)} (`{name}`)",
            help=_("Separate values with commas. It takes: {allowed}.", allowed=known[name].allowed),
            **bound(f"grid_{model}_{name}", ", ".join(map(value_text, values)), retype),
        )
    try:
        size = search_size(view.train, model, grid, fold_count(view))
        size.require_feasible()
        st.caption(_("{fits:,} fits", fits=size.fits))
    except ExplorerError as error:
        message(str(error), alert=True)


def read_values(text: str) -> list[Any]:
    """Each value once. What is no number, None, True or False stays text, for the model to judge."""
    values = map(_value, re.findall(r"""[^\s,;，、\[\]()'"]+""", text))
    return list({repr(value): value for value in values}.values())


def _value(word: str) -> Any:
    for read in (int, float):
        with suppress(ValueError):
            if abs(value := read(word)) < 1e99:
                return value
    return {"none": None, "true": True, "false": False}.get(word.lower(), word)
