"""Saved links must keep their meaning, so keys and defaults may be added but never changed."""

import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from explorer.panels.pages import PAGES
from explorer.panels.view import View
from explorer.settings import SETTINGS

RELEASED = json.loads(Path(__file__).with_name("released_links.json").read_text())


def test_released_pages_and_tabs_still_exist():
    now = {page.address: [panel.name for panel in page.panels] for page in PAGES.values()}
    for address, tabs in RELEASED["tabs"].items():
        assert now[address][0] == tabs[0] and set(tabs) <= set(now[address])


def test_released_settings_keep_their_defaults_and_values():
    for key, (default, values) in RELEASED["settings"].items():
        assert json.loads(json.dumps(SETTINGS[key].default)) == default, key
        assert [text for text in values if key in View({key: text}).rejected] == [], key


@given(st.floats(1e-30, 1e30), st.lists(st.text(), min_size=1))
def test_values_survive_the_link_exactly(rate, names):
    changes = {SETTINGS["rate"]: rate, SETTINGS["features"]: names}
    view = View(View().but(changes).query)
    assert {setting: view[setting] for setting in changes} == changes
