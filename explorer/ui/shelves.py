"""Each session's tables. Uploads stay in memory, and go when their session does."""

from pathlib import Path
from secrets import token_urlsafe
from weakref import WeakValueDictionary

import streamlit as st

from explorer.panels.shelf import Shelf

served_paths: list[Path] = []  # set once, as the server starts
_shelves: WeakValueDictionary[str, Shelf] = WeakValueDictionary()


def session_shelf() -> tuple[str, Shelf]:
    """This session's shelf, and the secret by which its stage asks for it. No link holds that secret."""
    if "shelf" not in st.session_state:
        token, shelf = st.session_state["shelf"] = token_urlsafe(24), Shelf(served_paths)
        _shelves[token] = shelf
    return st.session_state["shelf"]


def shelf_for(token: str) -> Shelf:
    return _shelves.get(token) or Shelf(served_paths)
