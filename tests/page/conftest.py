from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright
from support import serving
from support.browsing import Editor, launch

expect.set_options(timeout=12_000)


@pytest.fixture(scope="package")
def tabs(tmp_path_factory):
    """One for each device, since opening a tab costs more than most tests do."""
    downloads = tmp_path_factory.mktemp("downloads")
    with sync_playwright() as playwright:
        browser = cache(lambda is_firefox: launch(playwright, is_firefox, downloads))
        yield cache(lambda device: Editor(browser(device == "firefox"), device, downloads))


@pytest.fixture(scope="package")
def server_with_model(tmp_path_factory, model_server):
    with serving(tmp_path_factory.mktemp("with_model"), llm_url=model_server.url, llm_model="small") as server:
        yield server


@pytest.fixture
def device():
    return "laptop"


@pytest.fixture
def editor(tabs, server_with_model, mock, device):
    with tabs(device).visiting(server_with_model.url) as editor:
        yield editor
