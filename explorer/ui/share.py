"""Passing the current view on: as a link, a QR code, or a scene of a lecture."""

import socket
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import psutil
import segno
import streamlit as st

from explorer.lectures.files import scene_text
from explorer.panels.shelf import UPLOADED
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE
from explorer.text import _, language
from explorer.ui.widgets import heading, message

MOST_IN_A_CODE = 1200  # characters; a denser code cannot be read from a seat


def room_addresses() -> list[str]:
    """This machine's addresses on its networks, from its own interfaces."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = (each for name, all_of in psutil.net_if_addrs().items() if name in up for each in all_of)
    addresses = (ip_address(each.address) for each in found if each.family == socket.AF_INET)
    return [str(each) for each in addresses if not each.is_loopback and not each.is_link_local]


def room_hosts(browsing: str, listening: str) -> list[str]:
    """The names by which others reach this server: none while it listens to this machine alone."""
    if not _is_local(browsing):
        return [browsing]
    if listening in ("0.0.0.0", "::"):
        return room_addresses()
    return [] if _is_local(listening) else [listening]


def share_menu(page: str, view: View) -> None:
    menu = st.popover(_("Share"), key="share", on_change="rerun")
    if menu.open:
        with menu, st.container(width=520):
            _link(view)
            heading(_("This view as a scene for a lecture file"))
            st.code(scene_text(page, view), "toml", wrap_lines=True)


def _link(view: View) -> None:
    here = urlsplit(st.context.url or "")
    hosts = room_hosts(here.hostname or "localhost", st.get_option("server.address") or "0.0.0.0")
    heading(_("Link to this view"))
    host = (
        st.selectbox(_("Network address"), hosts)
        if len(hosts) > 1
        else next(iter(hosts), here.hostname or "")
    )
    place = here.netloc if host == here.hostname else f"{host}:{here.port}"
    link = here._replace(netloc=place, query=urlencode(view.query | {LANGUAGE.key: language.get()})).geturl()
    st.code(link, None, wrap_lines=True)
    if view.table.startswith(UPLOADED):
        message(_("The link does not carry your file. Whoever opens it is asked for their own copy."))
    if not hosts:
        message(
            _(
                "Only this computer can open it. For a QR code that the room can scan, start the app with "
                "“ml-explorer --host 0.0.0.0” or “make run HOST=0.0.0.0”."
            )
        )
    elif len(link) <= MOST_IN_A_CODE:
        code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
        label = _("QR code of the link")
        st.html(f'<img alt="{label}" src="{code}" width="380">')


def _is_local(host: str) -> bool:
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")
