"""Ways to show text and tables in which a user's words can never become markup."""

import re
from collections.abc import Callable, Collection
from html import escape
from math import ceil

import pandas as pd
import streamlit as st

from explorer.export.spreadsheet import to_csv
from explorer.text import _, number

MOST_PLAIN_ROWS = 14
MOST_CELLS_SHOWN = 20_000


def message(text: str, alert: bool = False) -> None:
    st.html(f'<p class="message" role="{"alert" if alert else "status"}">{escape(text)}</p>')


def heading(text: str) -> None:
    st.html(f'<h2 class="heading">{escape(text)}</h2>')


def literal(text: object) -> str:
    """For a widget's label, which Streamlit reads as Markdown.

    A code span is the only place that it leaves alone.
    """
    words = " ".join(str(text).split())
    if re.fullmatch(r"[^\W_]+( [^\W_]+)*", words):
        return words
    fence = "`" * (words.count("`") + 1)
    return f"{fence} {words} {fence}"


def file_field(
    label: str, suffixes: Collection[str], most_bytes: int, key: str, on_change: Callable[[], None]
) -> None:
    """Streamlit's own words in it are always English, so app.css shows these in their place."""
    megabytes, kinds = ceil(most_bytes / 2**20), ", ".join(suffix[1:].upper() for suffix in suffixes)
    button, limits = _("Choose a file"), _("{kinds}, up to {size} MB", kinds=kinds, size=megabytes)
    st.html(f'<style>.st-key-{key} {{ --choose: "{button}"; --limits: "{limits}" }}</style>')
    st.file_uploader(label, list(suffixes), key=key, on_change=on_change, max_upload_size=megabytes)


def table(title: str, frame: pd.DataFrame) -> None:
    """A table with its download. A long one shows its first rows; the download has them all."""
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        heading(title)
        st.download_button(
            "CSV",
            lambda: to_csv(frame),
            f"{title}.csv",
            "text/csv",
            f"csv_{title}",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )
    if len(frame) <= MOST_PLAIN_ROWS and frame.shape[1] <= 8:
        st.html(frame.to_html(index=False, border=0, classes="figures", float_format=number, na_rep="—"))
        return
    shown = frame.iloc[: max(10, MOST_CELLS_SHOWN // frame.shape[1])]
    st.dataframe(shown, hide_index=True, placeholder="—")
    if len(shown) < len(frame):
        st.caption(
            _(
                "The first {shown:,} of {rows:,} rows. The download has them all.",
                shown=len(shown),
                rows=len(frame),
            )
        )
