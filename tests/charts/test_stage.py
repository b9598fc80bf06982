"""The stage by itself, given states in an order that the server only sometimes produces."""

import orjson
import pytest
from playwright.sync_api import expect

from explorer.charts.marks import line
from explorer.charts.player import Animation, Playback
from explorer.charts.theme import axis, figure
from explorer.charts.wire import to_json

SHOW = "window.show = (message, arriving) => stage.show(unpack(message, new Map()), arriving)"


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        page.set_content(Animation([]).html())
        page.evaluate(f"() => {{ {SHOW} }}")
        yield page


def message(steps, charts=1, **more):
    path = line(range(steps), range(steps), grow=True, name="Path")
    pictures = [figure("Chart", [path], axis("x", (0, 9)), axis("y", (0, 9)))] * charts
    playback = Playback("Step", list(map(str, range(steps))), autoplay=True, per_second=60)
    made = orjson.loads(to_json(Animation(pictures, playback).message()))
    made["state"] |= more
    return made


@pytest.mark.parametrize(("pause", "end"), [(False, 8), (True, 0)])
def test_playback_waits_for_the_rest_of_a_run(page, pause, end):
    page.evaluate("message => show(message, true)", message(1, progress=0.1))
    page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    if pause:
        page.get_by_role("button", name="Pause").click()
    page.evaluate("message => show(message)", message(9))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("stage.transport.position") == end


def test_a_second_state_does_not_keep_a_slow_chart_off_the_screen(page):
    script = """(message) => {
        const { react } = Plotly;
        Plotly.react = (...given) => {
            for (const until = performance.now() + 20; performance.now() < until; );
            return react(...given);
        };
        show(message, true);
        show(message);
    }"""
    drawn = "document.querySelectorAll('.js-plotly-plot').length"
    assert page.evaluate(f"message => (({script})(message), {drawn})", message(3, charts=4)) == 1
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
