"""A script as a Jupyter notebook, zipped with the table that it reads."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import sklearn

from explorer.export.rows import DATA_FILE, data_file
from explorer.export.script import Script
from explorer.panels.view import View
from explorer.tables.builtin import BUILTINS
from explorer.text import _


def notebook(script: Script, introduction: str) -> str:
    """`introduction` is Markdown, so it must hold no text of a user's."""
    cells: list[dict[str, Any]] = [
        {"cell_type": "markdown", "source": introduction},
        *(
            {"cell_type": "code", "source": cell, "execution_count": None, "outputs": []}
            for cell in script.cells
        ),
    ]
    document = {
        "cells": [cell | {"id": f"cell-{at}", "metadata": {}} for at, cell in enumerate(cells)],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, ensure_ascii=False, indent=1)


def version_note() -> str:
    return _(
        "Written for scikit-learn {version}. Other versions may give other numbers.",
        version=sklearn.__version__,
    )


def bundle(name: str, script: Script, view: View) -> bytes:
    paragraphs = [
        "# ML Explorer",
        _("Keep {file} in the same folder as this notebook, and run every cell.", file=DATA_FILE),
        version_note(),
        *([_(BUILTINS[view.table].about)] if view.table in BUILTINS else []),
    ]
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.ipynb", notebook(script, "\n\n".join(paragraphs)))
        archive.writestr(DATA_FILE, data_file(script.data))
    return packed.getvalue()
