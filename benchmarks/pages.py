"""Starting, opening each page on tables of every size, the data sent, and superseded work, in Chromium."""

from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.baselines import baseline_server, charts_show
from benchmarks.dragging import WATCH, drag
from benchmarks.tables import table_files
from explorer.panels.pages import PAGES
from tests.driving import COMMAND, PATIENCE, Visitor, chromium, serving

PICTURE = ".stage-marks path, .stage-sheet td, .stage .main-svg"


def appears(page, selector):
    """Looks in every frame; Playwright's own wait looks only twice a second."""
    page.wait_for_function("selector => !!document.querySelector(selector)", arg=selector)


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
        "Network.dataReceived",
        lambda e: e["requestId"] in requests and total.append(e["encodedDataLength"]),
    )
    tools.on(
        "Network.webSocketFrameReceived", lambda e: total.append(len(e["response"]["payloadData"]) * 3 / 4)
    )
    return total


def moves(user, seed, count):
    """The time to the whole result after the last of some quick moves of a costly slider."""
    user.open("complexity", rows=20_000, seed=seed, k=2)
    for k in [*range(20, 2, -1), 19, 18][: count - 1]:
        user.slider("Folds (K)").fill(str(k if k != 5 else 6))
        user.page.wait_for_timeout(50)
    started = perf_counter()
    user.slider("Folds (K)").fill("5")
    appears(user.page, '.stage[data-state="ready"]')
    return perf_counter() - started


def loading(user, address, shown, **settings):
    user.page.goto("about:blank")
    started = perf_counter()
    user.open(address, wait=False, **settings)
    shown(user.page)
    return perf_counter() - started


def has_picture(page):
    appears(page, PICTURE)


def has_charts(page):
    charts_show(page, "rate 0.010")


def every_page(user, sent, table, bare):
    """The slowest page to its first picture, and the most data by the time that all work has ended."""
    seconds, megabytes = {}, {}
    for name, page in PAGES.items():
        sent.clear()
        seconds[name] = loading(user, page.address, has_picture, table=table)
        user.page.wait_for_selector('.stage[data-ahead="ready"]', timeout=10 * PATIENCE)
        megabytes[name] = sum(sent) / 1e6
    slowest, largest = max(seconds, key=seconds.get), max(megabytes, key=megabytes.get)
    yield f"{table}: median page", median(seconds.values()), bare
    yield f"    slowest: {slowest}", seconds[slowest], bare
    yield f"    most data: {largest}", f"{megabytes[largest]:.2f} MB"
    for address, label in (("", "Learning rate"), ("complexity", "Tree depth")):
        user.open(address, table=table).ahead().page.evaluate(WATCH)
        yield f"    dragging {label}", drag(user, label)


def measure():
    with chromium() as browser, TemporaryDirectory() as folder:
        starts = [(serving, has_picture), (lambda: baseline_server("bare"), has_charts)]
        # In turn, because a shared machine's speed drifts.
        rounds = [[first_picture(browser, *start) for start in starts] for _ in range(7)]
        yield "First picture after starting, against the bare app", *map(median, zip(*rounds, strict=True))
        with baseline_server("bare") as server:
            user = Visitor(browser, server.address)
            bare = median(loading(user, "", has_charts) for _ in "12345")
        files = table_files(folder)
        with serving((*COMMAND, *files, "--port")) as server:
            user = Visitor(browser, server.address).open()
            sent = count_bytes(user)
            for table in ["salary", *(f"file:{path.name}" for path in files)]:
                yield from every_page(user, sent, table, bare)
            many, one = (median(moves(user, count + run, count) for run in range(5)) for count in (20, 1))
            yield "Last of 20 quick moves of K, against one move", many, one
