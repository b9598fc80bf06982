"""A class on one server. Each user speaks to it as a browser does, over loopback, and draws nothing."""

import gzip
import json
import os
import random
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.baselines import baseline_server
from explorer.panels.pages import PAGES
from explorer.panels.view import View
from explorer.tables.builtin import BUILTINS
from explorer.ui.server import HEAD_START_SECONDS
from tests.driving import serving

USERS, SECONDS, EVERY = 100, int(os.environ.get("CROWD_SECONDS", "300")), 5


class User:
    def __init__(self, server):
        self.host = server.address.removeprefix("http://")
        self.socket = connect(
            f"ws://{self.host}/_stcore/stream",
            max_size=None,
            open_timeout=120,
            proxy=None,
            ping_interval=None,
        )

    def rerun(self, page="", settings=()):
        request = BackMsg()
        request.rerun_script.query_string, request.rerun_script.page_name = urlencode(settings), page
        self.socket.send(request.SerializeToString())
        while (answer := ForwardMsg.FromString(self.socket.recv(300))).WhichOneof(
            "type"
        ) != "script_finished":
            assert answer.delta.new_element.WhichOneof("type") != "exception"

    def ask(self, page, settings, **more):
        connection = HTTPConnection(self.host, timeout=300)
        body = json.dumps({"page": page, "shelf": "", "settings": settings, **more})
        connection.request(
            "POST", "/stage/states", body, {"content-type": "application/json", "accept-encoding": "gzip"}
        )
        return connection

    def picture(self, page, settings):
        with closing(self.ask(page, settings)) as connection:
            last = gzip.decompress(connection.getresponse().read()).splitlines()[-1]
        assert b'"error":false' in last, last[:300]


def all_at_once(server, ours):
    def visit(_number):
        user = User(server)
        user.rerun(settings={"seed": "5"})
        if ours:
            user.picture("descent", {"seed": "5"})
        user.socket.close()

    warm = User(server)
    warm.rerun()
    started = time.perf_counter()
    with ThreadPoolExecutor(30) as users:
        list(users.map(visit, range(30)))
    return time.perf_counter() - started


def student(server, seed, changes, every, sliders):
    """Moves a slider on one of the three main pages, again and again. Gives the seconds to each picture,
    from there to the tables below it, and in all."""
    chance, user, seconds = random.Random(seed), User(server), []
    page, table = chance.choice(list(sliders))
    settings, start = (
        {"table": table, "seed": str(chance.randrange(10))},
        time.monotonic() + chance.random() * every,
    )
    for change in range(changes):
        time.sleep(max(0, start + change * every - time.monotonic()))
        slider = chance.choice(sliders[page, table])
        settings[slider.key] = chance.choice(slider.values[: len(slider.values) * 3 // 4 + 1])
        started = time.perf_counter()
        user.picture(page, settings)
        drawn = time.perf_counter()
        user.rerun(PAGES[page].address, settings)
        ended = time.perf_counter()
        seconds.append((drawn - started, ended - drawn, ended - started))
        ahead = [
            user.ask(page, settings, ahead={"key": each.key, "values": each.values})
            for each in sliders[page, table]
        ]
        time.sleep(max(0, start + (change + 0.98) * every - time.monotonic()))
        for connection in ahead:
            with suppress(OSError):
                connection.sock.shutdown(socket.SHUT_RDWR)
            connection.close()
    user.socket.close()
    return seconds


def one_by_one(server, sliders):
    return [each for seed in range(USERS) for each in student(server, seed, 2, 0, sliders)]


def beside_a_large_grid(sliders):
    """One user's seconds, while two others' searches each want every core."""
    with serving() as server, ThreadPoolExecutor() as pool:
        settled(server)
        searches = [
            pool.submit(User(server).picture, "tuning", {"rows": "50000", "search": "run", "seed": seed})
            for seed in "12"
        ]
        seconds = one_by_one(server, sliders)
        assert not any(search.done() for search in searches)
        server.kill()
    return seconds


def processes(server):
    return [first := psutil.Process(server.pid), *first.children(recursive=True)]


def megabytes(server):
    return str(sum(each.memory_info().rss for each in processes(server)) // 2**20)


def processor_seconds(server):
    return sum(sum(each.cpu_times()[:2]) for each in processes(server))


def overfilled(server):
    """The memory after each of five rounds, any one of which brings more than the caches hold."""
    user = User(server)
    for seed in range(1, 801):
        for page in ("descent", "folds"):
            user.picture(page, {"rows": "100000", "table_seed": str(seed)})
        if seed % 160 == 0:
            yield megabytes(server)


def percentiles(who, seconds, alone):
    for at, what in enumerate(("picture", "tables", "both")):
        for share in (50, 95):
            yield (
                f"{who}: {what}, {share}th percentile, against alone",
                *(np.percentile(each, share, axis=0)[at] for each in (seconds, alone)),
            )


def settled(server):
    """Until both of its processes have started. Next to nothing is cached."""
    User(server).rerun()
    time.sleep(HEAD_START_SECONDS + 5)


def a_class(server, size, seconds, sliders, alone):
    settled(server)
    before = processor_seconds(server)
    with ThreadPoolExecutor(size) as users:
        running = [
            users.submit(student, server, seed, seconds // EVERY, EVERY, sliders) for seed in range(size)
        ]
        memory = []
        for _fifth in range(5):
            time.sleep(seconds / 5)
            memory.append(megabytes(server))
    together = [each for user in running for each in user.result()]
    spent = (processor_seconds(server) - before) / len(together)
    yield from percentiles(f"{size} users, {seconds} s", together, alone)
    yield f"{len(together):,} changes with no error; processor time for each", f"{spent * 1000:.0f} ms"
    yield "MB at each fifth of the run", " ".join(memory)


def measure():
    with baseline_server("plain") as server:
        plain = all_at_once(server, False)
    sliders = {
        (name, table): [
            each for each in page.panels[0].controls(View({"table": table})) if each.kind == "slider"
        ][:2]
        for name, page in list(PAGES.items())[:3]
        for table in BUILTINS
    }
    for _start in range(3):
        with serving() as server:
            yield "30 users open one link, against the plain app", all_at_once(server, True), plain
    with serving() as server:
        settled(server)
        alone = one_by_one(server, sliders)
    yield from percentiles("Beside two large grids", beside_a_large_grid(sliders), alone)
    with serving() as server:
        yield from a_class(server, USERS // 2, 60, sliders, alone)
    with serving() as server:
        yield from a_class(server, USERS, SECONDS, sliders, alone)
        yield "Then MB as the caches overflow", " ".join(overfilled(server))
