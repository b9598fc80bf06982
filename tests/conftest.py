import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.driving import chromium
from tests.pictures import Camera

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_tables():
    """Real files from public courses and archives.

    Several have no licence, so they are not in the project.
    """
    folder = os.environ.get("ML_EXPLORER_REFERENCE_TABLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ML_EXPLORER_REFERENCE_TABLES names no folder")
    return Path(folder)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def camera(browser):
    return Camera(browser)


@pytest.fixture
def looks_right(camera, request):
    """Compares a chart with tests/screenshots/<test file>/<test name>.png."""
    area, name = request.path.stem.removeprefix("test_"), request.node.name.removeprefix("test_")
    return lambda picture: camera.compare(picture, f"{area}/{name}")
