"""The Lectures page: choose one, then present it."""

from pathlib import Path
from typing import Any

import streamlit as st

from explorer.errors import ExplorerError
from explorer.lectures import BUILT_IN
from explorer.lectures.files import MOST_BYTES, read_lecture
from explorer.lectures.lecture import Lecture, said
from explorer.panels.shelf import TableFile, title
from explorer.panels.view import View
from explorer.settings.lecture import LECTURE, SCENE
from explorer.text import _
from explorer.ui import toolbar
from explorer.ui.link import current_view, write
from explorer.ui.stage import mount
from explorer.ui.widgets import file_field, heading, literal, message

ADDRESS = "lecture"
_read = st.cache_resource(max_entries=20, show_spinner=False)(read_lecture)


def show() -> None:
    view = current_view(ADDRESS)
    files, address = _files(view), view[LECTURE]
    if address in files:
        try:
            _present(view, _read(files[address]))
            return
        except ExplorerError:
            pass  # the list says what is wrong with it
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(
            _(
                "Page Down or → reveals and advances. Space plays. N: notes. R: reset. F: "
                "full screen. Esc: leave."
            )
        )
        st.space("stretch")
        toolbar.language_menu()
    if address and address not in files:
        message(
            _(
                "This link was made with the lecture “{name}”. Upload that file to open it.",
                name=title(address),
            )
        )
    columns = st.columns(2, gap="medium")
    for at, (address, content) in enumerate(files.items()):
        with columns[at % 2], st.container(border=True):
            _card(address, content)
    file_field(_("Open your own lecture"), [".toml"], MOST_BYTES, "lecture_file", _keep)


def _files(view: View) -> dict[str, bytes]:
    paths: dict[str, Path] = view.shelf.served([".toml"]) | BUILT_IN
    files = dict(st.session_state.get("lectures", {}))
    for address, path in paths.items():
        with path.open("rb") as file:
            files[address] = file.read(MOST_BYTES + 1)
    return files


def _keep() -> None:
    if upload := st.session_state["lecture_file"]:
        file = TableFile(upload.name, upload.getvalue())
        st.session_state["lectures"] = {file.address: file.content}
        write({LECTURE: file.address})


def _card(address: str, content: bytes) -> None:
    try:
        lecture = _read(content)
    except ExplorerError as error:
        message(f"{title(address)}: {error}", alert=True)
        return
    heading(said(lecture.title) or title(address))
    with st.container(horizontal=True):
        st.button(
            _("Present"),
            f"present_{address}",
            type="primary",
            on_click=write,
            args=({LECTURE: address, SCENE: 1},),
        )
        name = Path(title(address)).with_suffix(".toml").name
        st.download_button(_("Download to adapt"), content, name, key=f"file_{address}", on_click="ignore")
    with st.container(gap=None):
        for number, scene in enumerate(lecture.scenes, 1):
            st.button(
                f"{number}\\. {literal(said(scene.title) or said(scene.question) or scene.page)}",
                f"scene_{address}_{number}",
                type="tertiary",
                on_click=write,
                args=({LECTURE: address, SCENE: number},),
            )


def _present(view: View, lecture: Lecture) -> None:
    def sent(scene: Any) -> dict[str, Any]:
        words = {key: said(getattr(scene, key)) for key in ("title", "question", "answer", "notes")}
        return vars(scene) | words

    keys = {
        "previous": _("Previous"),
        "next": _("Next"),
        "notes": _("Notes"),
        "reset": _("Reset"),
        "fullscreen": _("Full screen"),
        "leave": _("Leave"),
        "unknown": _(
            "Scene {number}: the answer quotes {name}, which this view does not have. It has: {names}"
        ),
    }
    mount(
        "Presenter",
        view,
        scenes=list(map(sent, lecture.scenes)),
        at=min(view[SCENE], len(lecture.scenes)) - 1,
        keys=keys,
    )
