import pytest

from tests.driving import Visitor, serving


@pytest.fixture(scope="session")
def server():
    with serving() as process:
        yield process


@pytest.fixture
def visit(browser, server):
    """Makes visitors, and fails the test if any met a script error or asked another host for something."""
    visitors = []

    def make(**options):
        visitors.append(Visitor(browser, server.address, **options))
        return visitors[-1]

    yield make
    for each in visitors:
        each.context.close()
    assert [fault for each in visitors for fault in each.faults] == []


@pytest.fixture
def user(visit):
    return visit()
