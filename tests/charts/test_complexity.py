from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.charts.complexity import complexity_chart, fit_time_chart
from explorer.learning.curve import complexity_curve
from explorer.tables.builtin import load
from explorer.text import speaking
from tests.pictures import mark


@pytest.fixture(scope="module")
def curve():
    return complexity_curve(load("salary").split()[0], "tree")


def test_errors_against_depth(curve, looks_right):
    chart = complexity_chart(curve, 12)
    assert_allclose(mark(chart, "train").y, curve.train.mean(axis=1))
    assert_allclose(mark(chart, "validation").y, curve.validation.mean(axis=1))
    assert_allclose(mark(chart, "validation spread").y[:20], curve.mean - curve.validation.std(axis=1))
    assert [mark(chart, role).x[0] + 1 for role in ("best", "simplest", "current")] == [
        curve.best,
        curve.simplest,
        12,
    ]
    looks_right(chart)


def test_in_chinese(curve, looks_right):
    with speaking("zh-TW"):
        looks_right(complexity_chart(curve, 3))


def test_more_complex_is_to_the_right_whatever_the_order_given():
    curve = complexity_curve(load("wave"), "knn", [1, 30, 5])
    chart = complexity_chart(curve)
    assert list(chart.layout.xaxis.ticktext) == ["30", "5", "1"]
    assert_allclose(mark(chart, "validation").y, curve.mean[[1, 2, 0]])


def test_fit_time(curve, looks_right):
    timed = replace(curve, seconds=np.tile(np.sqrt(np.arange(1, 21))[:, None] / 1000, 5))
    chart = fit_time_chart(timed, 4)
    assert_allclose(mark(chart, "time").y[2::5], np.sqrt(np.arange(1, 21)))
    assert mark(chart, "current").y[2] == 2
    looks_right(chart)


def test_a_wrong_line_fails_the_screenshot_test(curve, camera, monkeypatch, tmp_path):
    monkeypatch.delenv("UPDATE_SCREENSHOTS", raising=False)
    monkeypatch.setattr("tests.pictures.RESULTS", tmp_path)
    chart = complexity_chart(curve, 12)
    camera.compare(chart, "complexity/errors_against_depth")
    mark(chart, "validation").y = curve.mean * 1.03
    with pytest.raises(AssertionError, match="differs from its baseline"):
        camera.compare(chart, "complexity/errors_against_depth")
