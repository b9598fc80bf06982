"""What runs in the second process. It needs no Streamlit."""

import os
from dataclasses import replace
from multiprocessing import parent_process
from threading import Thread
from time import monotonic

from joblib import parallel_config

from explorer.panels.messages import Message, finished, key_of, messages
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.sharing import MOST_BYTES, QUICK_SECONDS, keep_at_most
from explorer.panels.view import View
from explorer.text import speaking
from explorer.ui.process import tune_process


def settle_in() -> None:
    Thread(target=_end_with_the_server, daemon=True).start()
    keep_at_most(MOST_BYTES // 2)
    tune_process()


def _end_with_the_server() -> None:
    """Even when the server is killed."""
    if server := parent_process():
        server.join()
        os._exit(0)


def quick_message(name: str, view: View, with_frames: bool) -> Message | None:
    """None for long work, which has progress to show, and for whatever may be different next time."""
    page, again, started = PAGES[name], view.but({}), monotonic()
    with speaking(view.language), parallel_config("sequential"):
        key = key_of(page, view, with_frames)
        for each in messages(page, view, with_frames):
            if each.progress is not None and monotonic() - started > _worth_waiting(each.progress):
                return None
        message = finished(key, forget=True)  # the server keeps it
        if message and with_frames:
            return replace(message, tables=open_panel(page, again).tables(again))
        return message


def _worth_waiting(progress: float) -> float:
    """Seconds. Fixed work comes first, so early progress is judged leniently."""
    return QUICK_SECONDS * min(1, 0.25 + 2 * progress)
