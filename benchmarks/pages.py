"""Starting, opening each page, other controls, superseded work and data sent, in Chromium."""

from time import perf_counter

from benchmarks.baselines import baseline_server, charts_show, slider_move
from explorer.panels.pages import PAGES
from tests.driving import Visitor, chromium, serving

PICTURE = ".stage-marks path, .stage-sheet td, .stage .main-svg"


def first_picture(browser, start, shown):
    started = perf_counter()
    with start() as server:
        user = Visitor(browser, server.address).open(wait=False)
        shown(user.page)
        seconds = perf_counter() - started
        user.context.close()
    return seconds


def count_bytes(user):
    """What the socket and the stage's requests bring, as it crosses the network."""
    total, requests = [0], set()
    tools = user.context.new_cdp_session(user.page)
    tools.send("Network.enable")
    tools.on(
        "Network.requestWillBeSent",
        lambda e: "/stage/states" in e["request"]["url"] and requests.add(e["requestId"]),
    )
    tools.on(
        "Network.loadingFinished",
        lambda e: e["requestId"] in requests and total.append(e["encodedDataLength"]),
    )
    tools.on(
        "Network.webSocketFrameReceived", lambda e: total.append(len(e["response"]["payloadData"]) * 3 / 4)
    )
    return total


def timed(user, act):
    """From the input until the sentence has changed: the new state is drawn, or has begun to be."""
    before = user.caption.inner_text()
    user.page.evaluate("""() => { for (const kind of ["pointerup", "input"])
        addEventListener(kind, (e) => { window.acted = e.timeStamp; }, { capture: true, once: true }) }""")
    act()
    user.page.wait_for_function(
        "(text) => document.querySelector('.stage-caption')?.innerText !== text", arg=before
    )
    seconds = user.page.evaluate("performance.now() - acted") / 1000
    user.ready()
    return seconds


def moves(user, seed, count):
    """The time to the whole result after the last of some quick moves of a costly slider."""
    user.open("complexity", rows=20_000, seed=seed, k=2)
    for k in [*range(20, 2, -1), 19, 18][: count - 1]:
        user.slider("Folds (K)").fill(str(k if k != 5 else 6))
        user.page.wait_for_timeout(50)
    started = perf_counter()
    user.slider("Folds (K)").fill("5")
    user.page.wait_for_selector('.stage[data-state="ready"]')
    return perf_counter() - started


def measure():
    with chromium() as browser:
        bare = min(
            first_picture(
                browser, lambda: baseline_server("bare"), lambda page: charts_show(page, "rate 0.010")
            )
            for _ in "12"
        )
        ours = min(
            first_picture(
                browser, serving, lambda page: page.wait_for_selector(".stage-marks path", state="attached")
            )
            for _ in "12"
        )
        yield "First picture after starting, against the bare app", ours, bare
        bare = slider_move(browser, "bare")
        with serving() as server:
            user = Visitor(browser, server.address)
            sent = count_bytes(user)
            user.open().ahead()
            yield (
                "Scaling, against a bare app's slider",
                timed(user, user.page.get_by_label("Min-max").click),
                bare,
            )
            user.page.get_by_role("combobox", name="Table").click()
            yield "Table", timed(user, user.page.get_by_role("option", name="wave").click), bare
            yield (
                "Tab",
                timed(user, user.page.get_by_test_id("stButtonGroup").locator("button").nth(1).click),
                bare,
            )
            user.open("complexity").ahead()
            yield (
                "Model",
                timed(user, lambda: user.page.get_by_label("Model", exact=True).select_option(label="Ridge")),
                bare,
            )
            for rows in (200, 20_000, 200_000):
                for name, page in PAGES.items():
                    user.page.goto("about:blank")
                    sent.clear()
                    started = perf_counter()
                    user.open(page.address, wait=False, rows=rows, seed=9).page.wait_for_selector(
                        PICTURE, state="attached"
                    )
                    seconds = perf_counter() - started
                    if rows == 200 or name == "descent":
                        user.ready().ahead()
                    yield (
                        f"Load /{page.address}, first picture, {rows:,} rows ({sum(sent) / 1e6:.2f} MB)",
                        seconds,
                    )
            yield "Last of 20 quick moves of K, against one move", moves(user, 1, 20), moves(user, 2, 1)
