import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeRegressor

from explorer.charts.fit import fit_chart
from explorer.learning.fitting import fit
from explorer.tables.builtin import load
from tests.pictures import mark


def test_staircase(looks_right):
    data = load("wave")
    chart = fit_chart(fit(data, "tree", max_depth=3))
    tree = DecisionTreeRegressor(max_depth=3, random_state=0).fit(data.values, data.y)
    assert_allclose(mark(chart, "fit").y, tree.predict(mark(chart, "fit").x[:, None]))
    assert_allclose(mark(chart, "rows").y, data.y)
    looks_right(chart)


def test_regions(looks_right):
    data = load("moons")
    model = fit(data, "knn")
    chart = fit_chart(model)
    names = chart.layout.xaxis.title.text, chart.layout.yaxis.title.text
    for code, name in enumerate(data.classes):
        region = mark(chart, f"region {code}")
        centres = [np.reshape(corners, (-1, 5))[:, :4].mean(axis=1) for corners in (region.x, region.y)]
        assert np.mean(model.predict(pd.DataFrame(dict(zip(names, centres, strict=True)))) == name) > 0.97
    looks_right(chart)


def test_a_sample_is_labelled():
    chart = fit_chart(fit(load("wave", rows=3000), "tree", max_depth=2))
    assert len(mark(chart, "rows").x) == 400
    assert chart.layout.title.subtitle.text == "400 of 3,000 rows drawn"
