"""Starts and drives the two ordinary Streamlit apps that the browser's figures are set beside."""

import sys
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


def slider_move(browser, name, moves=5):
    """From letting go of the slider to four redrawn charts."""
    with baseline_server(name) as server:
        user, seconds = watched(Visitor(browser, server.address)).open(wait=False), []
        charts_show(user.page, "rate 0.010")
        thumb, mouse = user.page.get_by_test_id("stSliderThumbValue"), user.page.mouse
        for _move in range(moves):
            box = thumb.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] + 6
            mouse.move(x, y)
            mouse.down()
            mouse.move(x + 60, y, steps=2)
            user.page.evaluate("title => { window.wanted = title }", f"rate {thumb.inner_text()}")
            assert thumb.inner_text() != "0.010"
            seconds.append(response(user, mouse.up))
        user.context.close()
    return median(seconds)


def page_change(browser, moves=9):
    """From a click on the bare app's menu to the four charts of another page."""
    with baseline_server("bare") as server:
        user, seconds = watched(Visitor(browser, server.address)), []
        for _move in range(moves):
            charts_show(user.open(wait=False).page, "rate 0.010")
            user.page.wait_for_timeout(200)
            user.page.evaluate("window.wanted = 'still'")
            seconds.append(response(user, user.page.get_by_role("link", name="still").click))
        user.context.close()
    return median(seconds)
