import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explorer.lectures import BUILT_IN
from explorer.lectures.files import read_lecture
from tests.driving import ROOT

OVERFLOWING = """() => [...document.querySelectorAll(".presenter, .stage-rail, .stage-sheet")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.className)"""
EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/teaching.md").read_text(), re.S)[1]


def at(user, scene):
    expect(user.page.locator(".presenter")).to_have_attribute("data-scene", scene)


def upload(user, text):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode()}
    user.open("lecture", wait=False).page.locator("input[type=file]").set_input_files(file)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(
    ("language", "screen"),
    [("en", {}), ("zh-TW", {}), ("en", {"width": 1920, "height": 1080, "color_scheme": "dark"})],
)
def test_every_scene_by_keyboard_alone(visit, name, language, screen):
    user = visit(**screen).open("lecture", lecture=name, lang=language)
    answer, overflowing = user.page.locator(".presenter-answer"), {}
    for number, scene in enumerate(read_lecture(BUILT_IN[name].read_bytes()).scenes, 1):
        at(user, f"{number}")
        expect(user.page.get_by_role("heading", level=1)).to_have_text(scene.question[language])
        expect(answer).to_be_empty()
        overflowing[number] = user.page.evaluate(OVERFLOWING)
        user.page.keyboard.press("PageDown")
        at(user, f"{number} revealed")
        assert re.fullmatch(
            re.sub(r"\\\{\w+\\\}", "[^{}—]+", re.escape(scene.answer[language])), answer.inner_text()
        )
        overflowing[number] += user.page.evaluate(OVERFLOWING)
        user.page.keyboard.press("ArrowRight")
    assert {number: boxes for number, boxes in overflowing.items() if boxes} == {}


def test_an_uploaded_lecture_with_improvising(user):
    upload(user, EXAMPLE)
    at(user, "1")
    keys, answer, rate = (
        user.page.keyboard,
        user.page.locator(".presenter-answer"),
        user.slider("Learning rate"),
    )
    expect(user.slider("Iterations")).to_have_count(0)
    user.hold("Learning rate", 0.2)
    user.release()
    keys.press("ArrowRight")  # the slider still has the focus
    expect(answer).to_contain_text("It diverges: the largest stable rate is 0.2")
    user.hold("Learning rate", 0.2)
    expect(answer).to_contain_text("At rate")
    user.release()
    keys.press("r")
    expect(rate).to_have_attribute("aria-valuetext", "0.01")
    expect(answer).to_be_empty()

    expect(user.page.get_by_text("Take a vote first.")).to_be_hidden()
    keys.press("n")
    expect(user.page.get_by_text("Take a vote first.")).to_be_visible()
    found = Axe().run(user.page, context=".presenter").response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    keys.press("Space")
    expect(user.page.get_by_role("button", name="Pause")).to_be_visible()
    keys.press("Escape")
    expect(user.page.get_by_role("button", name="Present")).to_have_count(3)


def test_a_mistake_in_an_upload_names_the_scene_and_key(user):
    upload(user, EXAMPLE.replace("reveal.rate = 0.3", "reveal.rate = -1"))
    expect(user.page.get_by_role("alert")).to_contain_text("Scene 1: reveal.rate cannot be -1")


def test_the_next_scene_is_ready_before_it_is_called_and_survives_a_reload(user):
    user.open("lecture", lecture="descent").ahead()
    user.page.route("**/stage/states", lambda route: route.abort())
    for scene in ("1 revealed", "2"):
        user.page.keyboard.press("PageDown")
        at(user, scene)
    user.page.unroute_all()
    user.linked("scene", "2").page.reload()
    at(user, "2")
