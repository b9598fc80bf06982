from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import ExplorerError
from explorer.lectures.files import read_lecture, scene_text
from explorer.panels.view import View

# Format 1 as released. This file must open, whole, in every later release.
RELEASED = """format = 1
title = { en = "Rates", zh-TW = "學習率" }
[settings]
table = "diabetes"
[[scene]]
title = "Too fast"
page = "descent"
settings = { iterations = 50, features = ["bmi", "bp"], scaling = "minmax" }
reveal.rate = 0.9
controls = ["rate"]
question = "What happens?"
answer = "The limit is {limit}."
notes = "Ask for hands."
"""


def test_format_one():
    lecture = read_lecture(RELEASED.encode("utf-8-sig"))
    assert lecture.title == {"en": "Rates", "zh-TW": "學習率"}
    assert vars(lecture.scenes[0]) == {
        "title": {"en": "Too fast"},
        "page": "descent",
        "settings": {
            "table": "diabetes",
            "iterations": "50",
            "features": '["bmi","bp"]',
            "scaling": "minmax",
        },
        "reveal": {"rate": "0.9"},
        "controls": ["rate"],
        "question": {"en": "What happens?"},
        "answer": {"en": "The limit is {limit}."},
        "notes": {"en": "Ask for hands."},
    }


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("iterations = 50", "iterations = 0", "Scene 1: settings.iterations cannot be 0"),
        ("iterations = 50", "steps = 5", "Scene 1: settings: there is no setting “steps”"),
        ("iterations = 50", 'tab = "x"', "Scene 1: tab cannot be “x”"),
        ('"descent"', '"home"', "Scene 1: page cannot be “home”"),
        ("question", "qestion", "Scene 1: A key cannot be “qestion”"),
        ('["rate"]', '"rate"', "Scene 1: controls must be a list"),
        ('"Ask for hands."', "3", "Scene 1: notes must be text"),
        ('"diabetes"', '"diabetis"', "settings.table cannot be diabetis"),
        ("format = 1", "format = 2", "format = 1"),
        ('"Too fast"', "Too fast", "line 6"),
    ],
)
def test_a_mistake_is_located(right, wrong, message):
    with pytest.raises(ExplorerError, match=message):
        read_lecture(RELEASED.replace(right, wrong).encode())


def test_a_copied_view_reads_back_as_itself():
    query = {"table": "diabetes", "features": '["bmi","bp"]', "rate": "0.125", "seed": "7"}
    scene = read_lecture((RELEASED + scene_text("descent", View(query | {"lang": "en"}))).encode()).scenes[1]
    assert (scene.page, scene.settings, scene.controls) == (
        "descent",
        query,
        ["rate", "iterations", "scaling"],
    )


KEYS = st.sampled_from(
    ["page", "settings", "reveal", "controls", "title", "rate", "tab", "table", "order", "en"]
)
VALUES = st.recursive(
    st.sampled_from(["descent", "rate", ""]) | st.floats() | st.integers(-5, 5) | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(max_examples=300)
@given(scene=st.dictionaries(KEYS, VALUES, max_size=2), noise=st.binary(max_size=3))
def test_any_file_is_a_lecture_or_a_message(scene, noise):
    content = tomli_w.dumps({"format": 1, "scene": [{"page": "descent"} | scene]}).encode()
    for each in (content, content + noise):
        with suppress(ExplorerError):
            assert len(read_lecture(each).scenes) == 1
