"""The `ml-explorer` command."""

import argparse
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

# Lazy, so that --help and mistakes answer at once.
lazy import streamlit as st

lazy from explorer.errors import ExplorerError
lazy from explorer.learning.cluster import use_cluster
lazy from explorer.tables.reading import SUFFIXES
lazy from explorer.ui.server import app_arguments


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="ml-explorer", description="Open ML Explorer in the browser.")
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="tables and lectures to offer, or folders of them"
    )
    parser.add_argument(
        "--host", help="the address to listen on (default 127.0.0.1; 0.0.0.0 serves the room)"
    )
    parser.add_argument("--port", type=int, help="default 8501")
    parser.add_argument(
        "--dask", metavar="ADDRESS", help="run grid searches on the Dask scheduler at this address"
    )
    options = parser.parse_args(arguments)
    for path in options.paths:
        if not path.exists():
            parser.error(f"there is no file or folder {path}")
    if options.port is not None and not 0 < options.port < 2**16:
        parser.error("the port must be from 1 to 65535")

    for path in options.paths:
        if path.is_file() and path.suffix.lower() not in (*SUFFIXES, ".toml"):
            parser.error(f"{path} is neither a table ({', '.join(SUFFIXES)}) nor a lecture (.toml)")
    if options.dask:
        try:
            use_cluster(options.dask)
        except ExplorerError as error:
            parser.error(str(error))

    config = _flat(tomllib.loads(Path(__file__).with_name("config.toml").read_text(encoding="utf-8")))
    config |= {
        key: value
        for key, value in (("server.address", options.host), ("server.port", options.port))
        if value
    }
    with suppress(KeyboardInterrupt):  # the usual way to stop
        st.App(**app_arguments(path.resolve() for path in options.paths)).run(config=config)


def _flat(section: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in section.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat
