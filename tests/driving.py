"""Starts the app and drives it in Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-c", "from explorer.cli import main; main()"]
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command=(*COMMAND, "data", "--port"), port=None, cwd=ROOT):
    """Runs a command whose last argument is the port. The process gains an `address`."""
    port = port or free_port()
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    server = subprocess.Popen([*command, str(port)], cwd=cwd, env=environment, stdout=subprocess.DEVNULL)
    server.address = f"http://127.0.0.1:{port}"
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not _answers(server.address):
            assert server.poll() is None and time.monotonic() < deadline, "the server did not start"
            time.sleep(0.05)
        yield server
    finally:
        server.kill()
        server.wait()


def _answers(address):
    try:
        return build_opener(ProxyHandler({})).open(f"{address}/_stcore/health", timeout=5).status == 200
    except OSError:
        return False


@contextmanager
def chromium():
    """The system's Chromium where there is one, or else Playwright's own."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--font-render-hinting=none", "--disable-lcd-text"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


class Visitor:
    """One user's tab. `faults` collects script errors and requests to any other host."""

    def __init__(self, browser, address, width=1366, height=768, reduced_motion="reduce", **options):
        self.address, self.faults = address, []
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, reduced_motion=reduced_motion, **options
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        if not request.url.startswith((self.address, "data:", "blob:", "file:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, path="", wait=True, **settings):
        self.page.goto(f"{self.address}/{path}?{urlencode(settings)}")
        return self.ready() if wait else self

    def ready(self):
        """Until the stage is whole and Streamlit has finished its run."""
        whole = '.stage[data-state="ready"] .stage-grid:not([aria-busy])'
        self.page.wait_for_selector(f'[data-test-script-state="notRunning"] {whole}', state="attached")
        return self

    def ahead(self):
        """Until the states along every slider have arrived."""
        self.page.wait_for_selector('.stage[data-ahead="ready"]')
        return self

    @property
    def settings(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    def linked(self, key, value):
        """Until the address bar has this setting; None for its default."""
        self.page.wait_for_function(
            "([k, v]) => new URLSearchParams(location.search).get(k) === v", arg=[key, value]
        )
        return self.ready()

    @property
    def caption(self):
        return self.page.locator(".stage-caption")

    def slider(self, label):
        return self.page.get_by_role("slider", name=label, exact=True)

    def go_to(self, title, **how):
        self.page.get_by_role("link", name=title, exact=True).click(**how)

    def open_tab(self, title):
        self.page.get_by_test_id("stButtonGroup").get_by_text(title, exact=True).click()

    def pick(self, menu, option):
        self.page.get_by_role("combobox", name=menu).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def hold(self, label, share):
        """Moves the mouse, pressed, to a share of a slider's track. `release` lets go."""
        box = self.slider(label).bounding_box()
        self.page.mouse.move(box["x"] + 8 + (box["width"] - 16) * share, box["y"] + box["height"] / 2)
        if not getattr(self, "pressed", False):
            self.page.mouse.down()
        self.pressed = True

    def release(self):
        self.page.mouse.up()
        self.pressed = False
        return self.ready()

    def drawn(self):
        """What each chart's marks look like now."""
        return self.page.eval_on_selector_all(".stage-marks", "all => all.map(marks => marks.innerHTML)")

    def upload(self, path):
        self.page.locator("input[type=file]").first.set_input_files(path)
        self.page.wait_for_function(
            "new URLSearchParams(location.search).get('table')?.startsWith('upload:')"
        )
        return self.ready()
