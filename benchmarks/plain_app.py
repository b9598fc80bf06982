"""The baseline: the same lesson written the usual way, with Streamlit's own sliders and charts."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor

from explorer import load
from explorer.tables.preparation import prepare

train = load("salary").split()[0]
x, y = prepare(train)[1], train.y
rate = st.slider("Learning rate", 0.001, 0.1, 0.01, 0.001, "%.3f")

w, b, history = np.zeros(x.shape[1]), 0.0, []
for _ in range(20_000):
    error = x @ w + b - y
    history.append([np.mean(error**2), *w, b])
    w = w - rate * 2 * np.array([np.mean(error * column) for column in x.T])
    b -= rate * 2 * error.mean()
history = np.array(history)
trees = (DecisionTreeRegressor(max_depth=depth) for depth in range(1, 21))
errors = [-cross_val_score(tree, x, y, scoring="neg_mean_squared_error").mean() for tree in trees]

ws, bs = np.linspace(-20, 50, 50), np.linspace(-10, 150, 50)
contour = go.Contour(x=ws, y=bs, z=[[np.mean((x[:, 0] * u + v - y) ** 2) for u in ws] for v in bs])
frames = [go.Frame(data=[contour, go.Scatter(x=history[:n, 1], y=history[:n, -1])]) for n in range(1, 501, 5)]
figures = [
    go.Figure(go.Scatter(y=history[:, 0])),
    go.Figure(frames[-1].data, frames=frames),
    go.Figure(go.Scatter(y=errors)),
    go.Figure(go.Scatter(x=y, y=x @ w + b, mode="markers")),
]
for column, figure in zip(st.columns(2) + st.columns(2), figures, strict=True):
    column.plotly_chart(figure.update_layout(title=f"rate {rate:.3f}", height=280))
