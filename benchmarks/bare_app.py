"""The floor: a Streamlit page that imports our libraries, computes nothing and shows four small charts."""

import pandas  # noqa: F401
import plotly.graph_objects as go
import sklearn.ensemble
import sklearn.linear_model  # noqa: F401
import streamlit as st

rate = st.slider("Learning rate", 0.001, 0.1, 0.01, 0.001, "%.3f")
for at, column in enumerate(st.columns(2) + st.columns(2)):
    column.plotly_chart(go.Figure(go.Scatter(y=[1, at, 3]), {"title": f"rate {rate:.3f}", "height": 280}))
