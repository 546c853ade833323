import os

import pytest
from playwright.sync_api import sync_playwright

from harness.driver import Analyst, find_browser, launch, serving


@pytest.fixture(scope="session")
def browser():
    if find_browser() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the browser tests need Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def dashboard(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as url:
        yield url


@pytest.fixture
def analyst(browser, dashboard):
    """A tab on the dashboard. A script error or a request to any other host fails the test."""
    tab = Analyst(browser, dashboard)
    yield tab
    tab.page.close()
    assert tab.faults == []
