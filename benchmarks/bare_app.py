"""The floor: an app that imports our libraries, computes nothing and shows four small charts on each page."""

import pandas  # noqa: F401
import plotly.graph_objects as go
import sklearn.ensemble
import sklearn.linear_model  # noqa: F401
import streamlit as st


def charts(title):
    for at, column in enumerate(st.columns(2) + st.columns(2)):
        column.plotly_chart(go.Figure(go.Scatter(y=[1, at, 3]), {"title": title, "height": 280}))


def moving():
    charts(f"rate {st.slider('Learning rate', 0.001, 0.1, 0.01, 0.001, '%.3f'):.3f}")


def still():
    charts("still")


st.navigation([moving, still], position="top").run()
