"""Input to paint while the mouse is down, and frames per second in playback, in Chromium."""

from statistics import median

import numpy as np

from benchmarks.baselines import plain_slider
from benchmarks.tables import TABLES
from explorer.panels.pages import PAGES
from tests.driving import Visitor, chromium, serving

# From the input event, to the end of the first frame in which the pictures have changed.
WATCH = """() => {
    window.paints = [];
    let since = null;
    addEventListener("input", (event) => { since = event.timeStamp; }, true);
    new MutationObserver(() => {
        if (since === null) return;
        const from = since;
        since = null;
        requestAnimationFrame(() => setTimeout(() => paints.push(performance.now() - from)));
    }).observe(document.querySelector(".stage-grid"),
        { subtree: true, attributeFilter: ["d"], childList: true });
}"""
NOTHING_AHEAD = """const realFetch = fetch;
window.fetch = (url, options) =>
    options?.body?.includes?.('"ahead"') ? Promise.reject() : realFetch(url, options);
"""
FRAMES = """() => new Promise((done) => {
    const moved = new Map(), start = performance.now();
    for (const marks of document.querySelectorAll(".stage-marks"))
        new MutationObserver(() => moved.set(marks, (moved.get(marks) ?? 0) + 1))
            .observe(marks, { subtree: true, attributeFilter: ["d"] });
    const rate = () => Math.min(...moved.values()) / (performance.now() - start) * 1000;
    setTimeout(() => done([moved.size, rate()]), 2000);
})"""


def drag(user, label):
    user.page.evaluate("paints.length = 0")
    for share in np.linspace(0.05, 0.8, 12):
        user.hold(label, share)
        user.page.wait_for_timeout(70)
    paints = user.page.evaluate("paints")
    user.release()
    return median(paints) / 1000 if paints else "no change"


def sliders(user, address, **settings):
    labels = user.open(address, **settings).page.locator(".stage-slider label").all_inner_texts()
    for label in labels:
        user.open(address, **settings).ahead().page.evaluate(WATCH)
        yield label, drag(user, label)


def playback(user, **settings):
    user.open(**settings).ahead().page.get_by_role("button", name="Play", exact=True).click()
    pictures, rate = user.page.evaluate(FRAMES)
    return f"Playback, {pictures} pictures moving, {' '.join(settings.values())}", f"{rate:.0f} fps"


def measure():
    """Every slider on salary; the first tab of the three main pages on each of TABLES too."""
    with chromium() as browser:
        plain = plain_slider(browser)
        with serving() as server:
            user = Visitor(browser, server.address)
            yield playback(user, tab="descent")
            yield playback(user, tab="race")
            cold = Visitor(browser, server.address)
            cold.page.add_init_script(NOTHING_AHEAD)
            cold.open(seed=1).page.evaluate(WATCH)
            yield "Learning rate, with no states fetched ahead", drag(cold, "Learning rate"), plain
            cold.context.close()
            for table in TABLES:
                for name, page in list(PAGES.items())[: None if table == "salary" else 3]:
                    for panel in page.panels[: None if table == "salary" else 1]:
                        for label, seconds in sliders(user, page.address, tab=panel.name, table=table):
                            yield (
                                f"{table}, {name}/{panel.name}: {label}",
                                seconds,
                                None if isinstance(seconds, str) else plain,
                            )
