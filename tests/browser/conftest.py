import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.player import Player
from tests.serving import Server
from wartable.server.app import STATIC

# The first game waits for the kernels to compile.
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def browser():
    missing = None
    if not chromium.find():
        missing = (
            "Browser tests did not run: install Chromium or Chrome, or set WARTABLE_BROWSER to its path."
        )
    elif not (STATIC / "index.html").exists():
        missing = "Browser tests did not run: build the client with `make client`."
    if missing:
        (pytest.fail if os.environ.get("WARTABLE_REQUIRE_BROWSER") else pytest.skip)(missing)
    expect.set_options(timeout=PATIENCE_MS / 4)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def _running(browser, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.kill()


@pytest.fixture
def server(_running):
    """Tests share one, as loading the games takes seconds. Each has a new browser, which finds it empty."""
    yield _running
    _running.revive()


def _player(browser, server, device):
    context = browser.new_context(base_url=server.url, **device)
    context.set_default_timeout(PATIENCE_MS)
    player = Player(context.new_page(), touch=device is chromium.PHONE)
    yield player
    context.close()
    assert player.faults == []


@pytest.fixture
def laptop(browser, server):
    yield from _player(browser, server, chromium.LAPTOP)


@pytest.fixture
def phone(browser, server):
    yield from _player(browser, server, chromium.PHONE)
