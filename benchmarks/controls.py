"""Every control that is not a slider, on the built-in tables, against the bare app's slider and menu."""

from collections import defaultdict
from functools import partial

from numpy import median, percentile

from benchmarks.baselines import baseline_server, opened, page_change, slider_move
from benchmarks.tables import TABLES
from benchmarks.watching import response, watched
from explorer.panels.pages import PAGES
from tests.driving import Visitor, chromium, serving


def retype(field, text):
    field.fill(text)
    field.press("Enter")


def on_stage(user):
    """The stage's choices, switches and buttons, each with a way to change it."""
    for control in user.page.locator(".stage-controls > :not(.stage-slider)").all():
        name, menu = control.inner_text().splitlines()[0], control.locator("select")
        if menu.count() and menu.locator("option").count() > 1:
            yield name, partial(menu.select_option, index=0 if menu.evaluate("m => m.selectedIndex") else 1)
        elif (inputs := control.locator("input:not(:checked), [type=checkbox], button")).count():
            yield name, inputs.last.click


def forms(user):
    page = user.page
    yield "data", "Target", lambda: user.pick("Target", "YearsExperience")
    yield "data", "Features", page.get_by_role("button", name="Remove City").click
    yield "data", "Baseline", lambda: user.pick("Baseline of City", "A")
    for label, text in (("Test size", "0.3"), ("Seed", "7"), ("Rows", "300"), ("Noise", "2")):
        yield "data", label, lambda label=label, text=text: retype(page.get_by_label(label, exact=True), text)
    yield "predict", "Number", lambda: retype(page.get_by_role("spinbutton").first, "3")
    yield "predict", "Category", lambda: user.pick("City", "C")
    yield "tuning", "Grid", lambda: retype(page.get_by_role("textbox", name="max_depth").first, "2, 3")
    yield "", "Language", lambda: user.pick("Language", "繁體中文")


def changes(user, tables):
    """Each control's kind, name and stopwatch. No two timings have the same seed, so no result is cached."""
    seeds = iter(range(1, 10**6))

    def timed(act, address, **settings):
        def seconds():
            user.open(address, seed=next(seeds), **settings).page.wait_for_timeout(200)
            return response(user, act)

        return seconds

    for table in tables:
        other = {"table": "wave" if table == "salary" else "salary"}
        for name, page in PAGES.items():
            where = f"{table}, {name}"
            yield "Table", where, timed(partial(user.pick, "Table", table), page.address, **other)
            start = "data" if name == "folds" else "folds"
            yield "Page", where, timed(partial(user.go_to, page.title), start, table=table)
            for panel in page.panels[1:]:
                click = partial(user.open_tab, panel.title)
                yield "Tab", f"{where}/{panel.name}", timed(click, page.address, table=table)
            for panel in page.panels[: None if table == "salary" else 1]:
                view = {"table": table, "tab": panel.name}
                for label, act in list(on_stage(user.open(page.address, **view))):
                    yield "On the stage", f"{where}/{panel.name}: {label}", timed(act, page.address, **view)
    for address, label, act in forms(user):
        yield "In a form", label, timed(act, address, case='{"City":"A"}')


def measure():
    """The bare app is timed all through the run, since a shared machine's speed drifts."""
    found = defaultdict(list)
    with chromium() as browser, serving() as server, baseline_server("bare") as bare_server:
        user, bare = (watched(Visitor(browser, each.address)) for each in (server, bare_server))

        def baseline(kind):
            for each in (user, bare):  # ours must not work meanwhile, and both start equally cold
                each.page.goto("about:blank")
            return (page_change if kind == "Page" else slider_move)(opened(bare))

        menus, sliders = [], []
        for kind, which, stopwatch in changes(user, TABLES):
            found[kind].append((stopwatch(), which, stopwatch))
            if kind == "Page":
                menus.append(baseline("Page"))
                sliders.append(baseline("Slider"))
        for kind, cases in found.items():
            ours, theirs = [case[0] for case in cases], menus if kind == "Page" else sliders
            for share in (50, 90, 100):
                name = f"{kind}: {share}th percentile of {len(ours)}"
                yield name, percentile(ours, share), percentile(theirs, share)
            # One timing may be slow by chance.
            for _seconds, which, stopwatch in sorted(cases, reverse=True)[:4]:
                pairs = [(stopwatch(), baseline(kind)) for _again in range(5)]
                yield f"    {which}, median of five more", *median(pairs, axis=0)
