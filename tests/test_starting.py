import signal
import subprocess
import sys
import tomllib
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from explorer.cli import main
from explorer.ui.share import room_hosts
from tests.driving import COMMAND, ROOT, Visitor, serving

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")


def test_both_ways_of_starting_have_the_same_settings():
    ours, theirs = (
        tomllib.loads((ROOT / each / "config.toml").read_text()) for each in ("explorer", ".streamlit")
    )
    assert ours == theirs and ours["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize("way", ["streamlit", "wheel"])
def test_it_starts_themed_and_on_loopback_alone(way, browser, tmp_path):
    command, folder = STREAMLIT, ROOT
    if way == "wheel":  # unpacked in the working folder, so that it is imported in place of the checkout
        build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
        subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
        zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
        command, folder = (*COMMAND, "--port"), tmp_path
    with serving(command, cwd=folder) as server:
        user = Visitor(browser, server.address).open(lang="zh-TW")
        expect(user.slider("學習率")).to_have_css("accent-color", "rgb(22, 104, 179)")
        sockets = psutil.Process(server.pid).net_connections()
        assert {address.ip for each in sockets for address in (each.laddr, each.raddr) if address} == {
            "127.0.0.1"
        }
        assert user.faults == []
        user.context.close()


def test_a_named_table_is_opened(browser, tmp_path):
    (tmp_path / "mine.csv").write_text("hours,mark\n" + "\n".join(f"{n},{3 * n + n % 4}" for n in range(20)))
    with serving((*COMMAND, "mine.csv", "--port"), cwd=tmp_path) as server:
        user = Visitor(browser, server.address).open().linked("table", "file:mine.csv")
        expect(user.page.locator(".stage")).to_contain_text("hours")
        user.context.close()


def test_ctrl_c_stops_it_quietly(capfd):
    # A program started in the background inherits a deaf ear for it.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    with serving((*COMMAND[:-1], heed + COMMAND[-1], "--port")) as server:
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize("arguments", [["absent.csv"], ["--port", "70000"], [str(ROOT / "Makefile")]])
def test_mistakes_on_the_command_line_are_explained(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert "ml-explorer: error:" in capsys.readouterr().err


def test_the_core_does_not_import_streamlit():
    check = "import sys, explorer.charts; from explorer import *; assert 'streamlit' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_help_waits_for_no_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    assert "--dask" in run.stdout and "argparse" in run.stderr
    assert "numpy" not in run.stderr and "streamlit" not in run.stderr


def test_the_room_gets_an_address_that_it_can_reach(monkeypatch):
    monkeypatch.setattr("explorer.ui.share.room_addresses", lambda: ["192.0.2.7"])
    assert room_hosts("localhost", "127.0.0.1") == []
    assert room_hosts("localhost", "0.0.0.0") == ["192.0.2.7"]
    assert room_hosts("ml.example.edu", "127.0.0.1") == ["ml.example.edu"]


def test_a_large_upload_is_not_written_to_disk(browser, tmp_path):
    (table := tmp_path / "large.csv").write_text(
        "x,y\n" + "".join(f"{n / 7},{n % 9}\n" for n in range(100_000))
    )
    no_files = "import tempfile; tempfile.TemporaryFile = None; from explorer.cli import main; main()"
    with serving((sys.executable, "-c", no_files, "--port")) as server:
        user = Visitor(browser, server.address).open("data").upload(table)
        expect(user.caption).to_contain_text("100,000")
        user.context.close()
