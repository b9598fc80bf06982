"""Lectures as data. The TOML files here are the built-in ones."""

from pathlib import Path

BUILT_IN = {name: Path(__file__).with_name(f"{name}.toml") for name in ("descent", "validation")}
