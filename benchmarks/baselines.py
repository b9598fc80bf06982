"""Starts and drives the two ordinary Streamlit apps that the browser's figures are set beside."""

import sys
from functools import partial
from statistics import median

from benchmarks.watching import response, watched
from tests.driving import Visitor, serving


def baseline_server(name):
    return serving((sys.executable, "-m", "streamlit", "run", f"benchmarks/{name}_app.py", "--server.port"))


def charts_show(page, title):
    script = (
        "(text) => [...document.querySelectorAll('.gtitle')].filter(t => t.textContent == text).length == 4"
    )
    page.wait_for_function(script, arg=title)


def opened(user):
    charts_show(user.open(wait=False).page, "rate 0.010")
    user.page.wait_for_timeout(200)
    return user


def slider_move(user):
    """From letting go of the slider to four redrawn charts."""
    thumb, mouse = user.page.get_by_test_id("stSliderThumbValue"), user.page.mouse
    box = thumb.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] + 6
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 60, y, steps=2)
    user.page.evaluate("title => { window.wanted = title }", f"rate {thumb.inner_text()}")
    assert thumb.inner_text() != "0.010"
    return response(user, mouse.up)


def page_change(user):
    """From a click on the bare app's menu to the four charts of another page."""
    user.page.evaluate("window.wanted = 'still'")
    return response(user, partial(user.go_to, "still"))


def plain_slider(browser):
    with baseline_server("plain") as server:
        user = opened(watched(Visitor(browser, server.address)))
        seconds = median(slider_move(user) for _move in range(3))
        user.context.close()
    return seconds
