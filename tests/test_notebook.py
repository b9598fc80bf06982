import re

import pandas as pd
import plotly.io
import pytest
from playwright.sync_api import expect

import explorer as ex
from tests.driving import ROOT


@pytest.fixture(scope="module")
def example():
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1], names)
    return names


def test_the_documented_example(example):
    assert example["test_error"] < example["test"].y.var() / 2
    assert len(plotly.io.from_json(example["figure"].to_json()).data) == len(example["figure"].data)


def test_an_animation_plays_in_a_notebook_cell(example, browser):
    page = browser.new_page()
    page.set_content(example["film"]._repr_html_())
    expect(page.frame_locator("iframe").locator(".stage-counter")).to_have_text(re.compile(r"[1-9]"))
    expect(page.frame_locator("iframe").locator("[data-role=path] path")).to_have_count(1)
    page.close()


def test_results_show_as_tables_with_the_users_text_as_text(example):
    data = ex.Dataset.from_frame(pd.DataFrame({"<b>x</b>": [1, 2, 4, 8], "y": [1, 3, 4, 9]}), "y")
    assert "&lt;b&gt;x" in ex.descend(data)._repr_html_()
    assert "Diverged" in repr(ex.descend(data, 9))
    for result in (
        example["curve"],
        example["search"],
        ex.cross_validate(data, "linear", 2),
        ex.least_squares(data),
    ):
        assert "<table" in result._repr_html_() and len(repr(result).splitlines()) < 25
