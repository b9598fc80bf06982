"""Starts and drives the two ordinary Streamlit apps that the browser's figures are set beside."""

import sys
from statistics import median
from time import perf_counter

from tests.driving import Visitor, serving


def baseline_server(name):
    return serving((sys.executable, "-m", "streamlit", "run", f"benchmarks/{name}_app.py", "--server.port"))


def charts_show(page, rate):
    script = (
        "(title) => [...document.querySelectorAll('.gtitle')].filter(t => t.textContent == title).length == 4"
    )
    page.wait_for_function(script, arg=f"rate {rate:.3f}")


def slider_move(browser, name, moves=5):
    """From a key press to four redrawn charts, less the 200 ms for which Streamlit's slider waits for more
    keys."""
    with baseline_server(name) as server:
        user, seconds = Visitor(browser, server.address).open(wait=False), []
        charts_show(user.page, 0.01)
        for move in range(1, moves + 1):
            started = perf_counter()
            user.page.get_by_role("slider").press("ArrowRight")
            charts_show(user.page, 0.01 + move / 1000)
            seconds.append(perf_counter() - started - 0.2)
        user.context.close()
    return median(seconds)
