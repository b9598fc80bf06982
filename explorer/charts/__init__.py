"""A function per picture, from a result to a Plotly figure.

The pages' further pictures are in the modules here.
"""

from explorer.charts.complexity import complexity_chart, fit_time_chart
from explorer.charts.descent import contour_chart, cost_chart, parameter_chart
from explorer.charts.fit import fit_chart
from explorer.charts.player import animate
from explorer.charts.predictions import prediction_chart

__all__ = [
    "animate",
    "complexity_chart",
    "contour_chart",
    "cost_chart",
    "fit_chart",
    "fit_time_chart",
    "parameter_chart",
    "prediction_chart",
]
