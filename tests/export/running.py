"""Downloads a page's notebook and runs it, as a student would."""

import json
from contextlib import chdir
from io import BytesIO
from zipfile import ZipFile

import sklearn

from explorer.export.notebook import bundle
from explorer.export.pages import SCRIPTS
from explorer.learning.steps import last
from explorer.panels.pages import PAGES


def run_bundle(content, folder):
    """The names that the notebook defines."""
    ZipFile(BytesIO(content)).extractall(folder)
    cells = json.loads(next(folder.glob("*.ipynb")).read_bytes())["cells"]
    assert f"scikit-learn {sklearn.__version__}" in cells[0]["source"]
    names = {}
    with chdir(folder):
        for cell in cells:
            assert "explorer" not in cell["source"]
            if cell["cell_type"] == "code":
                exec(cell["source"], names)
    return names


def run_page(page, view, folder):
    """What the notebook defines, and the facts on the screen."""
    names = run_bundle(bundle(page, SCRIPTS[page](view), view), folder / page)
    return names, last(PAGES[page].panels[0].draw(view)).facts
