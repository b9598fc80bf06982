"""Start with `streamlit run app.py`. Every table in data/ is offered in the app."""

from pathlib import Path

import streamlit as st

from explorer.ui.server import app_arguments

app = st.App(**app_arguments([Path(__file__).parent / "data"]))
